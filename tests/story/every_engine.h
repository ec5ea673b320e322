// Holds exact odds and a threadtest to the same known shares.
#pragma once

#include "oddsmith/story/exact/exact.h"
#include "oddsmith/story/scalar/tallies.h"
#include "tests/story/worlds.h"

namespace oddsmith::story {

inline void expect_odds(const std::string& text, const Shares& expected, const Setup& setup = {}) {
  expect_outcomes(text, expected, setup);
  SCOPED_TRACE(text);
  const Story story = story_of(text, setup);
  EXPECT_TRUE(threadtest(story, 1, {0, 100}) == scalar::threadtest(story, 1, {0, 100}));
  const threads::Solution solution = exact::solve(story).value();
  Shares actual;
  for (const threads::Fate& fate : solution.fates)
    actual[outcome_name(story.world, fate.outcome)] = fate.probability;
  EXPECT_EQ(actual.size(), expected.size());
  for (const auto& [name, share] : expected) EXPECT_NEAR(actual[name], share, 1e-12) << name;
}

}  // namespace oddsmith::story
