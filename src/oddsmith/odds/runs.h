// The words in which odds are told. For one item, every draw is a hit or a miss. A drought is the misses
// between two hits, so it may be 0 long; a streak is one or more hits between two misses.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace oddsmith::odds {

enum class Run : std::uint32_t { drought, streak };

// Both are kept, because 1 - hit loses a miss of 1e-20.
struct Rate {
  double hit = 0;
  double miss = 1;

  bool is_uncertain() const { return hit > 0 && miss > 0; }
};

inline constexpr std::array<double, 4> percentile_levels = {50, 90, 99, 99.9};
// A percentile that falls on a step of the distribution must not move with the rounding.
inline constexpr double percentile_slack = 1e-9;

inline constexpr std::size_t max_listed_lengths = 2000;
inline constexpr double least_listed_tail = 1e-12;

struct RunLengths {
  double mean = 0;
  double variance = 0;
  std::uint64_t mode = 0;
  // The least length that so many percent of runs stay within: whole numbers, which may pass 2^64.
  std::array<double, percentile_levels.size()> percentiles = {};
  std::vector<double> chances = {};  // of each length from 0, until one of the two limits above
  double beyond = 0;                 // the chance of a longer run than those

  double median() const { return percentiles[0]; }
  double percentile_90() const { return percentiles[1]; }
  double percentile_99() const { return percentiles[2]; }
};

struct RunOdds {
  RunLengths drought;  // in the long run
  RunLengths streak;
  RunLengths first_drought;  // the misses before a new player's first hit
};

// Does a new player meet a run of at least `length` in the first `tries` draws?
struct RunQuestion {
  Run run = Run::drought;
  std::uint64_t length = 1;
  std::uint64_t tries = 1;
};

// What bounds the time of an answer: a count of steps, never the clock.
class Budget {
 public:
  explicit Budget(std::uint64_t steps) : left_(steps) {}

  bool allows(double steps) const { return steps <= static_cast<double>(left_); }
  [[nodiscard]] bool spend(std::uint64_t steps) {
    if (steps > left_) return false;
    left_ -= steps;
    return true;
  }

 private:
  std::uint64_t left_;
};

}  // namespace oddsmith::odds
