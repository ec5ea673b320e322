// Small worlds written in a test, and their shares by name.
#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "oddsmith/io/world_file.h"
#include "oddsmith/story/quicktest.h"
#include "oddsmith/story/threadtest.h"

namespace oddsmith::story {

using Shares = std::map<std::string, double>;

inline constexpr std::uint64_t test_samples = 100'000;

inline Story story_of(const std::string& text, const Setup& setup = {}) {
  return {io::parse_world(text, "test.toml"), setup};
}

// Endings a, b and c for the world's options to lead to, and a context that starts at `go`.
inline const std::string abc = R"(
[verbs.a]
ending = true
[verbs.b]
ending = true
[verbs.c]
ending = true
[contexts.start]
verb = "go"
)";

inline Shares outcome_shares(const Story& story) {
  Shares shares;
  for (const auto& [outcome, sighting] : threadtest(story, 1, {0, test_samples}).outcomes(story.world)) {
    shares[outcome_name(story.world, outcome)] = static_cast<double>(sighting.count) / test_samples;
  }
  return shares;
}

// Within five standard errors, so 0 and 1 must be exact, and a false alarm is rarer than one in a million.
inline void expect_share(double actual, double expected) {
  EXPECT_NEAR(actual, expected, 5 * std::sqrt(expected * (1 - expected) / test_samples));
}

inline void expect_outcomes(const std::string& text, const Shares& expected, const Setup& setup = {}) {
  SCOPED_TRACE(text);
  Shares actual = outcome_shares(story_of(text, setup));
  EXPECT_EQ(actual.size(), expected.size());
  for (const auto& [name, share] : expected) expect_share(actual[name], share);
}

}  // namespace oddsmith::story
