#include <gmock/gmock.h>

#include "oddsmith/base/error.h"
#include "oddsmith/story/exact/exact.h"
#include "tests/story/generated_world.h"
#include "tests/story/worlds.h"

namespace oddsmith::story {
namespace {

threads::Solution measured(const std::string& text, const std::vector<std::string>& measures) {
  return *exact::solve(story_of(text, {.measures = measures}), 5000);
}

// Each event is the last with a chance of 1/4, and no decision reads the score.
const std::string streak = R"([variables]
score = { type = 'integer', range = [0, 30], start = 0 }
luck = {}
[verbs.go]
effects = ['score += 1']
roles = [{ options = [{ verb = 'a', when = 'chance(0.25)' }, { verb = 'go' }] }])" +
                           abc;

TEST(ExactMeasures, AVariableThatOnlyAMeasureReadsIsKept) {
  const threads::Solution solution = measured(streak, {"score", "score / 10 + roll(1, 6)"});
  const stats::ExactDistribution& score = solution.measures[0].values;
  ASSERT_EQ(score.masses().size(), 30U);
  EXPECT_NEAR(score.masses()[4].chance, std::pow(0.75, 4) / 4, 1e-15);
  EXPECT_NEAR(score.mean(), 4 * (1 - std::pow(0.75, 30)), 1e-13);
  EXPECT_NEAR(solution.measures[1].values.mean(), score.mean() / 10 + 3.5, 1e-13);
  EXPECT_FALSE(solution.is_tail_cut);
  ASSERT_EQ(solution.fates.size(), 1U);
  EXPECT_NEAR(*solution.fates[0].mean_length, 5, 1e-13);
}

TEST(ExactMeasures, ACountWithoutEndIsFollowedUntilTheRestCannotShow) {
  const threads::Solution solution = measured(streak, {"count(go)"});
  EXPECT_TRUE(solution.is_tail_cut);
  EXPECT_NEAR(solution.measures[0].values.mean(), 4, 1e-13);
  EXPECT_NEAR(solution.measures[0].values.deviation(), std::sqrt(12), 1e-12);
  EXPECT_EQ(solution.measures[0].values.quantile(0.99), std::ceil(std::log(0.01) / std::log(0.75)));

  std::string slow = streak;
  slow.replace(slow.find("0.25"), 4, "0.001");
  EXPECT_THAT([&] { measured(slow, {"count(go)"}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("count(go) (at least")));
}

TEST(ExactMeasures, LeavesOutEndlessThreadsAndWhatIsNoNumber) {
  const threads::Solution solution = measured(R"([verbs.go]
roles = [{ choose = 'uniform', options = [{ verb = 'a' }, { verb = 'b' }, { verb = 'sulk' }, { verb = 'spin' }] }]
[verbs.sulk]
[verbs.spin]
roles = [{ options = [{ verb = 'spin' }] }])" + abc,
                                              {"(events + happened(sulk)) / (1 - happened(b))"});
  const threads::ExactMeasure& measure = solution.measures[0];
  EXPECT_EQ(measure.finite, 0.5);
  EXPECT_EQ(measure.not_finite, 0.25);
  EXPECT_EQ(measure.values.mean(), 2.5);
  EXPECT_EQ(solution.loops.at(0).probability, 0.25);
}

TEST(ExactMeasures, RefusesOneThatIsContinuous) {
  EXPECT_THAT([&] { measured(streak, {"luck"}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("luck, which has no start")));
}

TEST(ExactMeasures, AgreeWithThreadtestOnGeneratedWorlds) {
  constexpr std::uint64_t threads = 10'000;
  const auto worlds = static_cast<int>(test::world_count(30));
  int compared = 0;
  for (int seed = 0; seed < worlds && !HasFailure(); ++seed) {
    const std::string text = test::generated_world(seed, {.actors = seed % 3, .discrete = true});
    SCOPED_TRACE(text);
    const Story story =
        story_of(text, {.measures = {"min(since(v0), 3) + min(count(v1), 2)", "happened(v1, subject, any)"},
                        .max_events = 10'000});
    std::optional<threads::Solution> solution;
    try {
      solution = exact::solve(story, 3000);
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr("too large"));
    }
    if (!solution || !solution->loops.empty() || solution->mean_length > 20) continue;
    const ThreadTally tally = threadtest(story, 1, {0, threads});
    for (std::size_t i = 0; i < tally.measures.size(); ++i) {
      const stats::ExactDistribution& values = solution->measures[i].values;
      EXPECT_NEAR(tally.measures[i].mean(), values.mean(),
                  6 * values.deviation() / std::sqrt(threads) + 1e-3);
    }
    ++compared;
  }
  EXPECT_GT(compared, worlds / 4);
}

}  // namespace
}  // namespace oddsmith::story
