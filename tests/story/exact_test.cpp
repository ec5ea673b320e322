#include "oddsmith/story/exact/exact.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "oddsmith/story/exact/odds.h"
#include "tests/story/generated_world.h"
#include "tests/story/worlds.h"

namespace oddsmith::story {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

threads::Solution expect_exactly(const std::string& text, const Shares& expected, const Setup& setup = {}) {
  SCOPED_TRACE(text);
  const Story story = story_of(text, setup);
  const threads::Solution solution = *exact::solve(story, 10'000);
  Shares actual;
  for (const threads::Fate& fate : solution.fates)
    actual[outcome_name(story.world, fate.outcome)] = fate.probability;
  EXPECT_EQ(actual.size(), expected.size());
  for (const auto& [name, share] : expected) EXPECT_NEAR(actual[name], share, 1e-13) << name;
  return solution;
}

std::string exact_refusal(const std::string& text, std::uint64_t max_states = 1000) {
  try {
    exact::solve(story_of(text), max_states);
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "no refusal";
}

// Ends at `a` if the condition holds after the effects, else at `b`.
std::string gate(const std::string& condition, const std::string& effects = "") {
  return fmt::format(
             "[verbs.go]\neffects = [{}]\nroles = [{{ options = [{{ verb = 'a', when = '{}' }}, {{ verb = "
             "'b' }}] }}]\n",
             effects, condition) +
         abc;
}

void expect_chance(const std::string& world, double chance) {
  expect_exactly(world, {{"a", chance}, {"b", 1 - chance}});
}

TEST(Exact, ReadsAFloatAsTheNumberThatWasMeant) {
  for (int denominator = 1; denominator <= 1000; denominator += 37) {
    for (int numerator = -denominator; numerator <= denominator; ++numerator) {
      ASSERT_EQ(exact::as_meant(static_cast<float>(numerator) / static_cast<float>(denominator)),
                1.0 * numerator / denominator);
    }
  }
  for (int i = 1; i < 10'000; ++i) ASSERT_EQ(exact::as_meant(static_cast<float>(i / 1e4)), i / 1e4);
  EXPECT_EQ(exact::as_meant(1e-30F), 1e-30);
  EXPECT_EQ(exact::as_meant(123.45F), 123.45);
}

TEST(Exact, FollowsChanceDiceAndBags) {
  expect_chance(gate("chance(0.3) and chance(1/3)"), 0.1);
  expect_chance(gate("roll(3, 6) >= 16"), 10.0 / 216);
  expect_chance(gate("roll(roll(1, 2), 4) == 2"), (1.0 / 4 + 1.0 / 16) / 2);
  expect_exactly(gate("roll(-1, 6) < 99 or chance(0) or roll(0, 6) > 0"), {{"b", 1}});
  const std::string hand =
      "[bags]\ndeck = [1, 1, 0, 0, 0]\n[variables]\nx = { start = 0 }\ny = { start = 0 }\n";
  expect_chance(hand + gate("x and y", "'x = draw(deck)', 'y = draw(deck)'"), 0.1);
  // Draws that nobody looks at still empty the bag, so the sixth is from a full one.
  const std::string unseen = "'y = draw(deck)', 'y = draw(deck)', ";
  expect_chance(hand + gate("x and y", "'x = draw(deck)', " + unseen + unseen + "'y = draw(deck)'"), 0.16);
}

TEST(Exact, DrawsWholeStartsAndConditionsOnTheContext) {
  const std::string dice =
      "[variables]\nx = { type = 'integer', range = [1, 6] }\ny = { type = 'integer', range = [1, 6] }\n";
  expect_chance(dice + gate("x == y"), 1.0 / 6);
  expect_chance(dice + gate("x == 6") + "require = 'x + y >= 10'\n", 0.5);
  EXPECT_THAT(exact_refusal(dice + gate("x") + "require = 'x + y == 7 and x == y'\n"),
              HasSubstr("can never be met"));

  // Of 2^100 starting states, only the cells that are read are drawn.
  std::string cast = "[variables]\nkin = { per = 'pair', type = 'flag' }\n";
  for (int i = 0; i < 10; ++i) cast += fmt::format("[actors.p{}]\n", i);
  expect_chance(cast + gate("kin[subject, object] and kin[object, subject] and subject == p3"), 0.025);
}

TEST(Exact, WeighsEachWayOfChoosing) {
  const auto world = [](const std::string& choose) {
    return "[verbs.go]\n[[verbs.go.roles]]\n" + choose + R"(
options = [{ verb = 'a', inclination = 0.7 }, { verb = 'b', inclination = 0.3 }, { verb = 'c', inclination = -1 }])" +
           abc;
  };
  expect_exactly(world(""), {{"a", 1}});
  expect_exactly(world("choose = 'uniform'"), {{"a", 1.0 / 3}, {"b", 1.0 / 3}, {"c", 1.0 / 3}});
  expect_exactly(world("choose = 'weighted'"), {{"a", 0.7}, {"b", 0.3}});
  expect_exactly(world("choose = 'weighted'\ntemperature = 0.5"), {{"a", 49.0 / 58}, {"b", 9.0 / 58}});
  expect_exactly(world("choose = 'softmax'\ntemperature = 0"), {{"a", 1}});
  const double total = std::exp(3.5) + std::exp(1.5) + std::exp(-5);
  expect_exactly(world("choose = 'softmax'\ntemperature = 0.2"),
                 {{"a", std::exp(3.5) / total}, {"b", std::exp(1.5) / total}, {"c", std::exp(-5) / total}});
}

TEST(Exact, CastsRolesAndTargets) {
  const std::string cast =
      "[actors.x]\n[actors.y]\n[actors.z]\n[verbs.go]\n[[verbs.go.roles]]\nwho = 'true'\n";
  expect_chance(
      cast + "choose = 'uniform'\noptions = [{ verb = 'a', among = 'target != x' }, { verb = 'b' }]" + abc,
      (2.0 / 3 + 0.5 + 0.5) / 3);
  // The draw that made an actor the keenest also decides what they do.
  expect_chance(
      cast + "pick = 'keenest'\noptions = [{ verb = 'b' }, { verb = 'a', inclination = 'chance(0.5)' }]" +
          abc,
      7.0 / 8);
}

TEST(Exact, CapsEachCounterWhereItStopsMattering) {
  const auto coin_until = [](const std::string& condition) {
    return fmt::format(R"([verbs.go]
roles = [{{ choose = 'uniform', options = [{{ verb = 'go' }}, {{ verb = 'judge' }}] }}]
[verbs.judge]
roles = [{{ options = [{{ verb = 'a', when = '{}' }}, {{ verb = 'b' }}] }}])",
                       condition) +
           abc;
  };
  for (const char* condition : {"count(go) >= 4", "count(go) > 3", "0.25 * count(go) + 1 >= 2", "events > 4",
                                "min(count(go), 4) == 4", "not count(go, subject, any) < 4"}) {
    const threads::Solution solution = expect_exactly(coin_until(condition), {{"a", 0.125}, {"b", 0.875}});
    EXPECT_LE(solution.states, 9U);
    EXPECT_NEAR(*solution.mean_length, 4, 1e-13);
  }
  expect_chance(coin_until("count(go) == 3"), 0.125);
  expect_chance(coin_until("chance(count(go) / 2)"), 0.75);
  expect_chance(coin_until("since(c) > 2") + "history = [['c', 'subject', 'object']]\n", 0.5);
  EXPECT_THAT(exact_refusal(coin_until("count(go) - 2 * floor(count(go) / 2)")),
              testing::AllOf(HasSubstr("over 1000 states"), HasSubstr("count(go) (at least")));
}

TEST(Exact, FindsLoopsThatAreNeverLeftAndWhatIsNeverReached) {
  const threads::Solution solution =
      expect_exactly(R"([verbs.go]
[[verbs.go.roles]]
choose = 'uniform'
options = [{ verb = 'go' }, { verb = 'ping' }, { verb = 'a' }, { verb = 'sulk' }, { verb = 'b', when = 'count(go) < 0' }]
[verbs.ping]
roles = [{ options = [{ verb = 'pong' }, { verb = 'c' }] }]
[verbs.pong]
roles = [{ options = [{ verb = 'ping' }] }]
[verbs.sulk])" + abc,
                     {{"a", 1.0 / 3}, {"sulk", 1.0 / 3}, {"loopybooby", 1.0 / 3}});
  ASSERT_EQ(solution.loops.size(), 1U);
  EXPECT_THAT(solution.loops[0].verbs, ElementsAre(1, 2));
  EXPECT_EQ(solution.loops[0].route->at(1).verb, 1);
  EXPECT_NEAR(*solution.mean_length, 4.0 / 3 + 1, 1e-13);
  EXPECT_THAT(solution.coverage.verbs.never_offered, ElementsAre("b"));
  EXPECT_THAT(solution.coverage.verbs.never_chosen, ElementsAre("c"));
}

TEST(Exact, RefusesContinuousChanceOnlyWhereItMatters) {
  const std::string state = "[constants]\nnoise = 0\n[variables]\nmood = {}\ncopy = { start = 0 }\n";
  EXPECT_THAT(
      exact_refusal(state + gate("copy > 0", "'copy = mood'")),
      testing::AllOf(HasSubstr("test.toml:8: in go/reactor/a.when"), HasSubstr("mood, which has no start")));
  EXPECT_THAT(exact_refusal(state + gate("copy > 0", "'copy = normal(0, 1)'")),
              HasSubstr("\"copy = normal(0, 1)\" (test.toml:7"));
  expect_chance(state + gate("chance(0.25)", "'copy = copy + mood * uniform(0, 1)'"), 0.25);
  expect_chance(state + gate("mood > 0", "'mood = chance(0.25)'"), 0.25);
  expect_chance(state + gate("chance(0.25) + noise * (mood + normal(0, 1)) + normal(0, noise) > 0"), 0.25);
  expect_chance(state + gate("if(copy, mood, chance(0.25))"), 0.25);
  expect_exactly(state + gate("mood > 0"), {{"a", 1}}, {.given = {"mood = 0.5"}});
}

TEST(Exact, RefusesAStepWithTooManyWays) {
  EXPECT_THAT(exact_refusal(gate("roll(2, 10000000) > 9")),
              HasSubstr("too many totals for roll(2, 10000000) at test.toml:3"));
  EXPECT_THAT(exact_refusal(gate("roll(1, 5000) * roll(1, 5000) > 9")), HasSubstr("too many ways"));
}

TEST(Exact, FollowsAFormulasDrawsByTheirResults) {
  std::string sum = "0";
  double tie = 1;
  for (int i = 1; i <= 60; ++i) {
    sum += " + chance(0.5)";
    tie *= (i <= 30 ? (30.0 + i) / i : 1) / 2;
  }
  expect_chance(gate(sum + " > 30"), (1 - tie) / 2);
  // A start that is yet to be drawn is one value wherever it is read.
  expect_chance("[variables]\nx = { type = 'integer', range = [1, 2] }\n" +
                    gate("(roll(1, 4) <= x) and (roll(1, 4) <= x)"),
                (1.0 / 16 + 4.0 / 16) / 2);
  // So is a draw that a definition uses twice.
  expect_chance(
      "[define]\n'twin(x, y)' = '(x > y) + (x > 3) * 2'\n" + gate("twin(roll(1, 6), roll(1, 6)) == 3"),
      12.0 / 36);

  // A temporary keeps to its range, and has the value that was drawn when it was set.
  const std::string temporaries =
      "[variables]\nd = { type = 'integer', range = [0, 4], start = 0 }\nx = { type = 'integer', range = [0, "
      "9], start = 0 }\n";
  expect_chance(temporaries + gate("x == 8", "'d = roll(1, 6)', 'x = d + d'"), 0.5);
  expect_chance(temporaries + gate("x == 4", "'d = roll(1, 3) + x', 'x = 3', 'x += d'"), 1.0 / 3);
  expect_chance(temporaries + gate("x == 2", "'d = roll(1, 3)', 'x = d', 'x += d'"), 1.0 / 3);

  const threads::Solution faulty =
      expect_exactly(gate("roll(1, 4) + sqrt(roll(1, 4) - 2) > 0"), {{"a", 0.75}, {"b", 0.25}});
  EXPECT_EQ(std::ranges::count_if(faulty.faults, [](const Sighting& fault) { return fault.count > 0; }), 1);
}

TEST(Exact, GivesTheSameBitsOnAnyNumberOfCores) {
  const Story story = story_of(R"([variables]
x = { type = 'integer', range = [0, 400], start = 200 }
[verbs.go]
effects = ['x += roll(1, 201) - 101']
roles = [{ options = [{ verb = 'a', when = 'x == 0' }, { verb = 'b', when = 'x == 400' }, { verb = 'go' }] }])" +
                               abc);
  const threads::Solution one = *exact::solve(story, 1000, {.jobs = 1}),
                          two = *exact::solve(story, 1000, {.jobs = 2});
  EXPECT_NEAR(one.fates[0].probability, 0.5, 1e-13);
  EXPECT_EQ(one.fates[0].probability, two.fates[0].probability);
  EXPECT_EQ(one.mean_length, two.mean_length);
}

// Bernstein's inequality puts a false alarm under 1e-8 for each count.
void expect_count_near(std::uint64_t count, double expected) {
  EXPECT_NEAR(static_cast<double>(count), expected, expected == 0 ? 0 : 13 + 6.2 * std::sqrt(expected));
}

void expect_threads_agree(const Story& story, const threads::Solution& solution) {
  constexpr std::uint64_t threads = 10'000;
  const ThreadTally tally = threadtest(story, 1, {0, threads});
  Shares expected;
  for (const threads::Fate& fate : solution.fates)
    expected[outcome_name(story.world, fate.outcome)] = fate.probability * threads;
  std::map<std::string, std::uint64_t> counts;
  for (const auto& [outcome, sighting] : tally.outcomes(story.world))
    counts[outcome_name(story.world, outcome)] = sighting.count;
  for (const auto& [name, count] : counts) expected.try_emplace(name, 0);
  for (const auto& [name, count] : expected) expect_count_near(counts[name], count);
  if (solution.loops.empty()) {
    EXPECT_NEAR(tally.mean_length(), *solution.mean_length, 0.1 * *solution.mean_length + 0.01);
  }
  for (const threads::Unreached* verbs = &solution.coverage.verbs;
       const auto* names : {&verbs->never_offered, &verbs->never_chosen}) {
    for (const std::string& name : *names)
      EXPECT_EQ(tally.events[*story.world.names.verbs.find(name)], 0U) << name;
  }
}

TEST(Exact, AgreesWithThreadtestOnGeneratedWorlds) {
  const auto worlds = static_cast<int>(test::world_count(80));
  int compared = 0;
  for (int seed = 0; seed < worlds && !HasFailure(); ++seed) {
    const std::string text =
        test::generated_world(seed, {.actors = seed % 4, .discrete = true, .storylets = seed >= 40});
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, text));
    Story story = story_of(text, {.from = seed % 5 == 0 ? "" : "v0"});
    std::optional<threads::Solution> solution;
    try {
      solution = exact::solve(story, 3000);
    } catch (const std::invalid_argument& error) {
      EXPECT_THAT(error.what(), HasSubstr("too large"));
      continue;
    }
    // A threadtest takes a thread that ends late for one that never does.
    if (std::ranges::any_of(solution->fates, [](const threads::Fate& fate) { return fate.mean_length > 20; }))
      continue;
    story.max_events = solution->loops.empty() ? 100'000 : 300;
    expect_threads_agree(story, *solution);
    ++compared;
  }
  EXPECT_GT(compared, worlds / 3);
}

}  // namespace
}  // namespace oddsmith::story
