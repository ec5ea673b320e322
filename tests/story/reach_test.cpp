#include "oddsmith/story/reach.h"

#include <fmt/format.h>

#include "tests/story/worlds.h"

namespace oddsmith::story {
namespace {

// The effect runs again for as long as `again` holds, and x is measured.
Story looping_story(std::string_view range, std::string_view effect, std::string_view again = "false") {
  return story_of(
      fmt::format(R"(variables.x = {{ range = {}, start = 1 }}
[verbs.go]
effects = ["{}"]
roles = [{{ options = [{}{{ verb = "a" }}] }}])",
                  range, effect,
                  again == "false" ? "" : fmt::format("{{ verb = 'go', when = '{}' }}, ", again)) +
          abc,
      {.measures = {"x"}});
}

Interval interval_of(const Story& story, const ThreadTally& tally) {
  return tally.measures[0].mean_interval(story.measure_extremes(tally)[0]);
}

void expect_covered(const Story& story, double truth) {
  int covered = 0;
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    const auto [low, high] = interval_of(story, threadtest(story, seed, {0, 50'000}));
    covered += low <= truth && truth <= high && std::isfinite(high - low) ? 1 : 0;
  }
  EXPECT_GE(covered, 93) << "of the mean " << truth;
}

TEST(Reach, MakesAMeansIntervalHonest) {
  expect_covered(looping_story("[0, 1000000]", "x = if(chance(0.00001), 1000000, 10)"), 19.9999);
  expect_covered(looping_story("[0, inf]", "x = if(chance(0.0001), 1000000, roll(1, 19))"), 109.999);
  expect_covered(looping_story("[-inf, inf]", "x = if(uniform(0, 1) < 0.00002, -1000000, normal(0, 3))"),
                 -20);
  expect_covered(looping_story("[0, inf]", "x += 1000000 * chance(0.000001)", "count(go) < 10"), 11);
  expect_covered(looping_story("[0, inf]", "x = exp(normal(0, 2))"), std::exp(2));
  expect_covered(looping_story("[0, inf]", "x = 2 * x", "chance(0.4)"), 2 * 0.6 / (1 - 2 * 0.4));
  expect_covered(looping_story("[0, inf]", "x += 1", "chance(0.00001) or count(go) > 1 and count(go) < 900"),
                 2.00899);
}

TEST(Reach, KeepsAnOrdinaryIntervalTightInAGenerousRange) {
  for (const auto& [effect, again] :
       {std::pair("x = roll(2, 6)", "false"), std::pair("x = -10 * log(uniform(0, 1))", "false"),
        std::pair("x += roll(1, 6)", "count(go) < 10"), std::pair("x += roll(1, 6)", "chance(0.9)"),
        std::pair("x = x * uniform(0.9, 1.2)", "count(go) < 100")}) {
    const Story story = looping_story("[0, 1e9]", effect, again);
    const ThreadTally tally = threadtest(story, 1, {0, test_samples});
    const auto [low, high] = interval_of(story, tally);
    const double textbook = 2 * 1.96 * tally.measures[0].deviation() / std::sqrt(test_samples);
    EXPECT_LT(high - low, 2 * textbook) << effect;
    EXPECT_GT(high - low, 0.99 * textbook) << effect;
  }
}

TEST(Reach, SeesARareMultiplierInALoopThatIsNeverTaken) {
  const Story story = story_of(R"(variables.gold = { range = [0, inf], start = 100 }
[verbs.go]
effects = ['gold += roll(1, 6)', 'gold = if(chance(0.00001), gold * 10000, gold)']
roles = [{ options = [{ verb = 'go', when = 'count(go) < 1' }, { verb = 'a' }] }]
)" + abc,
                               {.measures = {"gold"}});
  const ThreadTally tally = threadtest(story, 1, {0, 1000});
  ASSERT_LT(tally.measures[0].highest(), 107);
  EXPECT_GT(tally.measures[0].mean_interval(story.measure_extremes(tally)[0]).high, 103.5 * 1.09999);
}

TEST(Reach, HasTheExtremesThatPlayComesNear) {
  for (const char* formula :
       {"a * b", "abs(a) - b", "a / (b + 2)", "pow(a, 2)", "pow(b + 1, 3)", "exp(a)", "log(a + 2)", "sqrt(a)",
        "bsum(a, b)", "nudge(a, b)", "blend(a, b, 0.5)", "crucial(a, b)", "clamp(3 * a, 0, 2)",
        "floor(2.5 * a)", "max(a, b, 0.5)", "if(a > 2, 100, b)", "if(a > 0 and not b > 0, 5, 2)",
        "roll(2, 4)", "(a == 3) + (b != 3)"}) {
    const Story story =
        story_of("variables = { a.range = [-1, 1], b.range = [-1, 1] }\nverbs.go.ending = true" + abc,
                 {.measures = {formula}});
    const ThreadTally tally = threadtest(story, 1, {0, test_samples});
    const auto [low, high] = story.measure_extremes(tally)[0];
    EXPECT_LE(low, tally.measures[0].lowest()) << formula;
    EXPECT_GE(high, tally.measures[0].highest()) << formula;
    EXPECT_NEAR(high - low, tally.measures[0].highest() - tally.measures[0].lowest(), 0.1) << formula;
  }
}

}  // namespace
}  // namespace oddsmith::story
