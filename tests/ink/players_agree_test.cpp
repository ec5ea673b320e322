// The fast player against the plain one, on generated stories.
#include <gtest/gtest.h>

#include "tests/ink/generated_story.h"
#include "tests/ink/plain_tally.h"
#include "tests/ink/reading.h"

namespace oddsmith::ink {
namespace {

// Measures make the fast player count more, so some stories have none.
Story story_number(std::uint32_t seed, bool is_shipped) {
  GeneratedStory made = generated_story(seed, seed % 4 == 0 ? StorySize::small : StorySize::large);
  if (seed % 3 == 0) made.measures.clear();
  return story_of(made.source)
      .with_setup({.measures = made.measures, .max_choices = 25, .max_steps = 300, .is_shipped = is_shipped});
}

void expect_players_agree(bool is_shipped) {
  std::uint64_t choices = 0, guessed = 0, deaths = 0, stalls = 0, cut_short = 0;
  const std::uint32_t first = is_shipped ? 150 : 0;
  for (std::uint32_t seed = first; seed < first + 150; ++seed) {
    SCOPED_TRACE(seed);
    const Story story = story_number(seed, is_shipped);
    const threads::ThreadTally fast = story.play(seed, {3, 27}, {.jobs = 1}),
                               plain = plain_tally(story, seed, {3, 27});
    EXPECT_EQ(outcome_counts(story, fast), outcome_counts(story, plain));
    EXPECT_EQ(fast.chosen, plain.chosen);
    EXPECT_EQ(fast.script.reached, plain.script.reached);
    EXPECT_TRUE(fast.measures == plain.measures);
    ASSERT_TRUE(fast == plain);
    for (const std::uint64_t count : plain.chosen) choices += count;
    guessed += plain.script.guessed;
    deaths += plain.script.deaths.size();
    stalls += plain.script.stalls.size();
    cut_short += plain.cut_short();
  }
  // The stories go far, and stop in every way.
  EXPECT_GT(choices, 10'000U);
  for (const std::uint64_t count : {guessed, deaths, stalls, cut_short}) EXPECT_GT(count, 10U);
}

TEST(InkPlayers, AgreeWithIndependentChance) { expect_players_agree(false); }
TEST(InkPlayers, AgreeWithChanceAsShipped) { expect_players_agree(true); }

TEST(InkPlayers, GiveTalliesThatMergeInAnyOrder) {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    const Story story = story_number(seed, seed % 2 == 1);
    threads::ThreadTally merged = story.play(5, {101, 600}, {.jobs = 2});
    merged.merge(story.play(5, {0, 1}, {.jobs = 1}));
    merged.merge(story.play(5, {1, 101}, {.jobs = 1}));
    EXPECT_TRUE(merged == story.play(5, {0, 600}, {.jobs = 1})) << seed;
  }
}

}  // namespace
}  // namespace oddsmith::ink
