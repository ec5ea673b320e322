// Numbers behave as on paper, in the vector engine, the scalar player and `exact` alike.
#include "oddsmith/story/precision.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "oddsmith/random/splitmix64.h"
#include "oddsmith/story/exact/exact.h"
#include "oddsmith/story/scalar/tallies.h"
#include "tests/story/worlds.h"

namespace oddsmith::story {
namespace {

// Runs the effects so many times, and then ends at `a` if the claim holds.
std::string world_that_counts(std::string_view variables, std::string_view effects, int times,
                              std::string_view claim) {
  return fmt::format(R"(max_events = 100000
[variables]
{}
[verbs.go]
effects = [{}]
roles = [{{ options = [{{ verb = "go", when = "events < {}" }}, {{ verb = "a", when = "{}" }}, {{ verb = "b" }}] }}]
)",
                     variables, effects, times, claim) +
         abc;
}

std::map<std::string, double> exact_odds_of(const Story& story) {
  std::map<std::string, double> odds;
  const auto solution = exact::solve(story, 1'000'000, {});
  for (const threads::Fate& fate : solution->fates)
    odds[outcome_name(story.world, fate.outcome)] = fate.probability;
  return odds;
}

void expect_always_a(const std::string& text, bool is_discrete = true) {
  SCOPED_TRACE(text);
  const Story story = story_of(text);
  const int a = *story.world.names.verbs.find("a");
  EXPECT_EQ(threadtest(story, 1, {0, 40}).events[a], 40);
  EXPECT_EQ(scalar::threadtest(story, 1, {0, 3}).events[a], 3);
  if (is_discrete) {
    EXPECT_THAT(exact_odds_of(story), testing::ElementsAre(testing::Key("a")));
  }
}

void expect_on_paper(std::string_view variables, std::string_view effects, int times,
                     std::string_view claim) {
  expect_always_a(world_that_counts(variables, effects, times, claim));
}

TEST(OnPaper, IntegersAreExactUpToTwoToThe53) {
  const auto gold = [](std::string_view start) {
    return fmt::format("gold = {{ type = 'integer', range = [-inf, inf], start = {} }}", start);
  };
  expect_on_paper(gold("20000000"), "'gold += 1'", 10,
                  "gold == 20000010 and gold > 20000009 and gold < 20000011");
  expect_on_paper(gold("9007199254740982"), "'gold += 1'", 9,
                  "gold == 9007199254740991 and gold != 9007199254740992");
  expect_on_paper(gold("-9007199254740982"), "'gold -= 1'", 9, "abs(gold) - 9007199254740990 == 1");
  expect_on_paper(gold("1"), "'gold = gold * 3'", 33, "gold == 5559060566555523 and gold == pow(3, 33)");
  expect_on_paper(gold("9007199254740991"), "'gold = floor(gold / 7)'", 1, "gold == 1286742750677284");
  expect_on_paper(gold("100000005"), "'gold = gold * 1.1'", 1, "gold == 110000006");
  expect_on_paper(gold("20000001"), "'gold = clamp(max(gold, 20000002), 0, 20000003)'", 1,
                  "gold == 20000002");
  expect_on_paper("gold = { type = 'integer', range = [0, 20000003], start = 20000000 }", "'gold += 1'", 9,
                  "gold == 20000003");
  expect_on_paper("n = { type = 'integer', range = [0, 9999], start = 4099 }", "", 1,
                  "n * n - 16801800 == 1");
}

TEST(OnPaper, DecimalsAddUp) {
  expect_on_paper("x = { range = [0, 10], start = 0 }", "'x += 0.1'", 30, "x == 3 and floor(x) == 3");
  expect_on_paper("x = { start = 1 }", "'x -= 0.1'", 10, "x == 0 and not x");
  expect_on_paper("x = { range = [0, inf], start = 0 }", "'x += 0.01'", 20000, "x == 200");
  expect_on_paper("x = { range = [0, 1e9], start = 123456789.01 }", "'x += 0.01'", 99, "x == 123456790");
  expect_on_paper("x = { range = [0, 10], start = 0 }", "'x += 1 / 3'", 9, "x == 3");
  expect_on_paper("x = { start = 0.1 }", "", 1,
                  "x + 0.2 == 0.3 and x * 7 >= 0.7 and 1.1 - x == 1 and not (x * 3 - 0.3)");
  expect_on_paper("x = { start = 0.29 }", "", 1, "floor(x * 100) == 29 and floor(x / 0.01) == 29");
  expect_on_paper("x = { range = [0, 1e9], start = 5e8 }", "", 1, "not ((0.15 + x) / 0.05 - 10000000003)");
  expect_on_paper("", "", 7, "0.1 * events == 0.7 and 0.1 * count(go) + 0.3 == 1");
  expect_on_paper("n = { type = 'integer', range = [0, 99], start = 45 }", "'n = n * 0.7'", 1, "n == 32");
  expect_on_paper("x = { start = 0.1 }", "", 1, "compensatory(x, 0.7) == 0.4 and blend(x, 0.3, 0) == 0.2");
}

TEST(OnPaper, SoDoValuesWithNoFixedStep) {
  expect_on_paper("x = { range = [0, 10], start = 1 }", "'x = x * 1.1'", 4,
                  "x == 1.4641 and x - 1.4641 == 0");
  expect_on_paper("x = { range = [0, 10], start = 0 }\nn = { type = 'integer', range = [0, 9], start = 7 }",
                  "'x += 1 / n'", 21, "x == 3 and floor(x) == 3");
  expect_on_paper("n = { type = 'integer', range = [1, 9999], start = 1000 }", "", 1,
                  "floor(log(n) / log(10)) == 3 and sqrt(n / 1e5) == 0.1");
}

TEST(OnPaper, AVariableThatMayHoldAnythingStillCountsInSteps) {
  const std::string effects = "'x += 0.1', 'x = if(events > 99, uniform(0, 1), x)'";
  expect_always_a(world_that_counts("x = { range = [0, 10], start = 0 }", effects, 30, "x == 3"), false);
  expect_always_a(world_that_counts("x = { range = [0, inf], start = 0 }", effects, 30, "x == 3"), false);
  expect_always_a(
      world_that_counts(
          "x = { range = [0, 1e9], start = 'uniform(2e7, 3e7)' }\nfirst = { range = [0, 1e9], start = 'x' }",
          "'x += 1'", 10, "x - first == 10"),
      false);
  expect_always_a(world_that_counts("x = { type = 'integer', range = [0, inf], start = 1e9 }",
                                    "'x += uniform(0.6, 1.4)'", 10, "x == 1000000010"),
                  false);
}

TEST(OnPaper, SoDoValuesThatAreStatedForAVariableWithNoStart) {
  const std::string cast =
      "x = { per = 'pair' }\nsum = { range = [0, 9], start = 0 }\n[actors]\nann = { x = { bob = 0.7 } }\nbob "
      "= { x = { ann = 0.1 } }";
  expect_on_paper(cast, "'sum += x[bob, ann]'", 30,
                  "sum == 3 and x[ann, bob] - x[bob, ann] == 0.6 and floor(x[ann, bob] * 10) == 7");
  expect_outcomes(world_that_counts("x = {}\ny = { range = [0, 1e6] }", "'y += 0.01'", 100,
                                    "floor(x * 100) == 53 and y == 500001"),
                  {{"a", 1}}, {.given = {"x = 0.53", "y = 500000"}});
  const Story near_one =
      story_of(world_that_counts("x = {}", "", 1, "chance(1 - x)"), {.given = {"x = 0.9999999"}});
  EXPECT_NEAR(exact_odds_of(near_one)["a"], 1e-7, 1e-15);
  expect_always_a(world_that_counts("x = { range = [0, 1e6], start = 600000 }", "'x += uniform(0.01, 0.02)'",
                                    100, "x > 600001"),
                  false);
}

TEST(OnPaper, RandomSumsOfCentsAgreeWithWholeNumbers) {
  SplitMix64 random(1);
  for (int trial = 0; trial < 40; ++trial) {
    const std::uint64_t most = 100ULL << random() % 36, start = random() % most;
    const std::uint64_t gain = random() % 500, loss = random() % (gain + 1), times = 1 + random() % 60;
    const auto money = [](std::uint64_t cents) { return fmt::format("{}.{:02}", cents / 100, cents % 100); };
    const std::uint64_t end = start + times * (gain - loss);
    expect_on_paper(
        fmt::format("x = {{ range = [0, {}], start = {} }}", most / 100 + 400, money(start)),
        fmt::format("'x += {}', 'x -= {}'", money(gain), money(loss)), static_cast<int>(times),
        fmt::format("x == {} and x < {} and floor(x * 100) == {}", money(end), money(end + 1), end));
  }
}

std::string world_that_chooses(std::string_view variables, std::string_view role, std::string_view a,
                               std::string_view b) {
  return fmt::format(R"([variables]
{}
[verbs.go]
roles = [{{ {} options = [{{ verb = "a", inclination = "{}" }}, {{ verb = "b", inclination = "{}" }}] }}]
)",
                     variables, role, a, b) +
         abc;
}

TEST(OnPaper, ChoicesTieAndDiffer) {
  const std::string gold = "gold = { type = 'integer', range = [0, inf], start = 20000000 }",
                    x = "x = { start = 0.1 }";
  expect_always_a(world_that_chooses(x, "", "0.8", "x * 7 + x + 0"));
  expect_always_a(world_that_chooses(x, "", "0.9", "x * 9"));
  expect_always_a(world_that_chooses(gold, "choose = 'weighted', temperature = 0,", "gold + 1", "gold"));
  expect_always_a(world_that_chooses(gold, "pick = 'keenest',", "gold + 1 - 1", "gold"));
  expect_always_a(world_that_chooses(x, "choose = 'weighted',", "1e-9", "x * 9 - 0.9"));
  expect_outcomes(world_that_chooses(gold, "", "gold", "gold + 1"), {{"b", 1}});
  expect_outcomes(world_that_chooses(gold, "choose = 'softmax',", "gold", "gold + 1"),
                  {{"a", 1 / (1 + std::exp(1))}, {"b", 1 / (1 + std::exp(-1))}});
}

TEST(OnPaper, AWideIntegerStartsAtAnyValue) {
  expect_outcomes(world_that_counts("n = { type = 'integer', range = [1, 1000000000000000] }", "", 1,
                                    "n - 2 * floor(n / 2) == 1 and n > 5e14"),
                  {{"a", 0.25}, {"b", 0.75}});
}

TEST(OnPaper, AMeasureKeepsEveryDigit) {
  const Story story =
      story_of(world_that_counts("n = { type = 'integer', range = [0, inf], start = 9007199254740000 }",
                                 "'n += chance(0.5)'", 1, "n > 9007199254740000"),
               {.measures = {"n", "0.1 * 3"}});
  const ThreadTally tally = threadtest(story, 1, {0, 10'000});
  EXPECT_EQ(tally.measures[0].lowest(), 9007199254740000);
  EXPECT_EQ(tally.measures[0].highest(), 9007199254740001);
  EXPECT_EQ(tally.measures[0].histogram().size(), 2);
  EXPECT_NEAR(tally.measures[0].deviation(), 0.5, 0.001);
  EXPECT_EQ(tally.measures[1].mean(), 0.3);
}

TEST(OnPaper, OnlyAWorldThatNeedsWidthPaysForIt) {
  const Story story = story_of(
      world_that_counts(R"(tenths = { range = [0, 10], start = 0 }
small = { type = 'integer', range = [0, 16777216], start = 0 }
mood = {}
unread = { start = 0.5 }
gold = { type = 'integer', range = [0, inf], start = 0 })",
                        "'tenths += 0.1', 'small += 1', 'mood += 0.1', 'unread = 0.9 * unread', 'gold += 1'",
                        1, "tenths + mood > small + gold"));
  std::vector<bool> wide;
  wide.reserve(story.world.variables.size());
  for (const Variable& variable : story.world.variables) wide.push_back(variable.is_wide);
  EXPECT_EQ(wide, (std::vector{false, false, false, false, true}));
}

TEST(TinyChances, AreExactNearBothEnds) {
  for (const std::string_view claim : {"chance(1e-12)", "not chance(0.999999999999)", "not chance(1 - 1e-12)",
                                       "chance(1 - 0.999999999999)", "chance(pow(0.1, 12))"}) {
    EXPECT_NEAR(exact_odds_of(story_of(world_that_counts("", "", 1, claim)))["a"] * 1e12, 1, 1e-6) << claim;
  }
  EXPECT_NEAR(
      exact_odds_of(story_of(world_that_chooses("", "choose = 'softmax',", "-27", "0")))["a"] * std::exp(27),
      1, 1e-9);
  expect_on_paper("x = { start = 0.1 }", "", 1, "chance(x * 7 + 0.3) and not chance(x * 9 - 0.9)");
}

// Each rare option is expected 13 times, and the failure of the near certainty 8 times.
TEST(TinyChances, AreSampledWhereverTheOptionStands) {
  const Story story = story_of(R"([[verbs.go.roles]]
choose = 'weighted'
options = [{ verb = 'a', inclination = 1 }, { verb = 'b', inclination = 2e7 }, { verb = 'c', inclination = 1 }]
[[verbs.go.roles]]
name = 'luck'
options = [{ verb = 'a', when = 'not chance(0.99999997)' }, { verb = 'c', when = 'chance(1e-12)' }, { verb = 'b' }]
)" + abc,
                               {.theoretical = true});
  const auto pies = quicktest(story, {{0, 0}, {0, 1}}, false, 1, {0, 1U << 28});
  const auto about = [](int low, int high) { return testing::AllOf(testing::Ge(low), testing::Le(high)); };
  EXPECT_THAT(pies[0].counts[0], about(4, 28));
  EXPECT_THAT(pies[0].counts[2], about(4, 28));
  EXPECT_THAT(pies[1].counts[0], about(2, 20));
  EXPECT_EQ(pies[1].counts[1], 0);
}

}  // namespace
}  // namespace oddsmith::story
