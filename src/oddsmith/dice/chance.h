// The exact chance that a count, or two counts of the same trials, fall within bounds.
//
//   // At most 16 sevens and at least 46 doubles in 200 throws: 1.664017e-5, not the product of the tails.
//   dice::chance({200, {.chance = 1.0 / 6, .at_most = 16}, {{.chance = 1.0 / 6, .at_least = 46}}});
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

namespace oddsmith::dice {

inline constexpr std::uint64_t max_trials = 1'000'000'000;  // Past this, doubles lose the seventh digit.
inline constexpr std::uint64_t max_joint_trials = 100'000'000;
inline constexpr std::uint64_t max_overlapping_trials = 100'000;

// How often something with this chance in each trial happens.
struct CountRange {
  double chance = 0;
  std::uint64_t at_least = 0;
  std::uint64_t at_most = std::numeric_limits<std::uint64_t>::max();
};

struct ChanceQuestion {
  std::uint64_t trials = 0;
  CountRange first;
  std::optional<CountRange> second = std::nullopt;
  double both = 0;  // that one trial counts for both: 0 for sevens and doubles, 1/36 for eights and doubles
};

struct ChanceAnswer {
  double probability = 0;  // of all that was asked
  double first = 0;
  double second = 1;
};

ChanceAnswer chance(const ChanceQuestion& question);

}  // namespace oddsmith::dice
