#include <gmock/gmock.h>

#include <cmath>

#include "oddsmith/base/error.h"
#include "tests/ink/generated_story.h"
#include "tests/ink/reading.h"

namespace oddsmith::ink {
namespace {

using Odds = std::map<std::string, double>;

Odds odds_of(const Story& story, std::uint64_t max_states = 10'000) {
  const threads::Solution solution = *story.solve(max_states, {.jobs = 1});
  Odds odds;
  for (const threads::Fate& fate : solution.fates) odds[label_of(story, fate.outcome)] += fate.probability;
  return odds;
}

double chance_to_win(const std::string& source) {
  return odds_of(story_of(source + "\n== win\n-> END\n== lose\n-> END\n"))["ending:win"];
}

TEST(InkSolve, GivesTheGamblersRuin) {
  EXPECT_NEAR(chance_to_win("VAR coins = 2\n- (bet)\n{coins == 0: -> lose}\n{coins == 5: -> win}\n"
                            "~ coins += (RANDOM(1, 3) == 1) * 2 - 1\n+ [Again] -> bet"),
              (4.0 - 1) / (32 - 1), 1e-12);
}

TEST(InkSolve, FollowsADivertThatIsSetFromOutside) {
  const Story story = story_of(R"(VAR way = -> lose
VAR key = false
* [Take it]
  ~ key = true
* [Leave it]
- * [Go] -> way
== gate
{key: -> win}
-> lose
== win
-> END
== lose
-> END
)");
  EXPECT_EQ(odds_of(story.with_setup({.constants = {{"way", NAN, "gate"}}}))["ending:win"], 0.5);
}

TEST(InkSolve, TakesUpAThreadThatWaitedBelowATunnelsChoices) {
  const Story story = story_of(
      "<- hall\n-> DONE\n== hall\n-> ask ->\n-> END\n== ask\n* a\n* b {one()}\n- ->->\n"
      "== function one()\n~ return 1\n");
  EXPECT_EQ(odds_of(story), (Odds{{"ending:hall", 1}}));
  EXPECT_EQ(outcome_counts(story, story.play(1, {0, 20}, {.jobs = 1}))["ending:hall"], 20);
}

TEST(InkSolve, FollowsEachKindOfDraw) {
  EXPECT_NEAR(chance_to_win("{RANDOM(1, 6) + RANDOM(1, 6) == 8: -> win | -> lose}"), 5.0 / 36, 1e-12);
  EXPECT_NEAR(chance_to_win("LIST L = a, b, c\n{LIST_RANDOM(LIST_ALL(L)) == b: -> win | -> lose}"), 1.0 / 3,
              1e-12);
  // Two cards of five, which are not put back.
  EXPECT_NEAR(chance_to_win("VAR n = 0\n- (deal)\n{~a|b|c|d|-> win}\n~ n++\n{n < 2: -> deal}\n-> lose"), 0.4,
              1e-12);
  EXPECT_NEAR(chance_to_win("- (top)\n* [a] -> top\n* [b] -> lose\n* {top > 1} [c] -> win"), 0.25, 1e-12);
}

TEST(InkSolve, GivesTheMeanOfAGeometricLength) {
  const Story story = story_of("- (top)\n+ [a] -> top\n+ [b] -> top\n+ [c] -> top\n+ [d] -> END");
  EXPECT_NEAR(story.solve(100, {})->mean_length.value(), 4, 1e-9);
}

TEST(InkSolve, MeasuresWhatTheStoryItselfNeverReads) {
  const Story story = story_of("VAR gold = 0\n~ gold = RANDOM(1, 4)\n- (top)\n+ [a] -> top\n+ [b] -> END")
                          .with_setup({.measures = {"gold + RANDOM(0, 2)", "top", "6 / (gold - 1)"}});
  const threads::Solution solution = *story.solve(10'000, {});
  EXPECT_NEAR(solution.measures[0].values.mean(), 3.5, 1e-12);
  EXPECT_NEAR(solution.measures[0].values.masses().back().chance, 1.0 / 12, 1e-12);
  EXPECT_NEAR(solution.measures[1].values.mean(), 2, 1e-12);
  EXPECT_EQ(solution.measures[1].values.quantile(0.75), 2);
  EXPECT_NEAR(solution.measures[2].not_finite, 0.25, 1e-12);
  EXPECT_NEAR(solution.measures[2].values.mean(), 11.0 / 3, 1e-12);
}

TEST(InkSolve, RefusesAMeasureThatTakesTooLong) {
  const Story story =
      story_of("-> END\n== function spin(n)\n{n == 0:\n~ return 1\n}\n~ return spin(n - 1) + spin(n - 1)")
          .with_setup({.measures = {"spin(60)"}});
  EXPECT_THAT([&] { story.solve(100, {}); }, testing::ThrowsMessage<Error>(testing::HasSubstr("'spin(60)'")));
}

TEST(InkSolve, FindsDeadEndsAndBothKindsOfLoop) {
  Odds odds =
      odds_of(story_of("* [a] -> pit\n* [b] -> maze\n* [c] -> spin\n* [d] -> END\n"
                       "== pit\nOuch\n== maze\n+ [On] -> maze\n== spin\n-> spin"));
  EXPECT_NEAR(odds["threadkiller:pit"], 0.25, 1e-12);
  EXPECT_NEAR(odds["loopybooby"], 0.5, 1e-12);
}

TEST(InkSolve, FollowsALoopPastTheStepsOfAThreadtest) {
  EXPECT_NEAR(chance_to_win("VAR n = 0\n- (top)\n~ n++\n{n < 30000: -> top}\n-> win"), 1, 1e-12);
}

TEST(InkSolve, NamesTunnelsThatPileUp) {
  const Story story = story_of("-> hub\n== hub\n+ [Shop] -> shop ->\n- -> hub\n== shop\n+ [Leave] -> hub");
  EXPECT_THAT([&] { story.solve(10'000, {}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("tunnels pile up")));
}

TEST(InkSolve, RefusesStatesWithoutEnd) {
  const Story story = story_of("VAR n = 1\n- (top)\n~ n++\n+ {n * n != 2} [On] -> top");
  EXPECT_THAT([&] { story.solve(500, {}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("more than 500 states")));
}

TEST(InkSolve, AgreesWithThreadtestsOfGeneratedStories) {
  constexpr double threads = 1'000;
  int compared = 0;
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    const Story story = story_of(generated_story(seed, StorySize::small).source)
                            .with_setup({.max_choices = 60, .max_steps = 500});
    Odds odds;
    try {
      odds = odds_of(story, 2'000);
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::ContainsRegex("--max-states|tunnels pile up"));
      continue;
    }
    const threads::ThreadTally tally = story.play(1, {0, static_cast<std::uint64_t>(threads)}, {.jobs = 1});
    auto counts = outcome_counts(story, tally);
    for (const auto& [name, count] : counts) {
      EXPECT_TRUE(name == "loopybooby" || odds.contains(name)) << name;
    }
    // A thread that was cut short might still have ended anywhere.
    const double undecided = std::max(0.0, counts["loopybooby"] / threads - odds["loopybooby"]);
    for (const auto& [name, chance] : odds) {
      const double error = std::sqrt(std::abs(chance * (1 - chance)) / threads);
      EXPECT_NEAR(counts[name] / threads, chance,
                  4.5 * error + 2 / threads + std::min(undecided, tally.cut_short() / threads))
          << name;
    }
    ++compared;
  }
  EXPECT_GE(compared, 15);
}

}  // namespace
}  // namespace oddsmith::ink
