// Makes a walker's unlikely draws more often than they are due, and keeps the odds that set this right.
// Copies alone would never pass one step of one in a billion.
#pragma once

#include <optional>
#include <span>

#include "oddsmith/random/splitmix64.h"

namespace oddsmith::threads {

class Lean {
 public:
  // A branch with less chance than this is unlikely.
  static constexpr double unlikely = 0.025;

  Lean(std::uint64_t seed, std::uint64_t number) : random_(stream(seed, number)) {}

  // The draws to come are those of this number.
  void follow(std::uint64_t seed, std::uint64_t number) { random_ = stream(seed, number); }
  // `strength` is shared among the step's draws.
  void begin_step(double strength);
  double odds() const { return odds_; }

  // Plain draws: in [0, 1), and below a count of at most 2^32.
  double unit() { return static_cast<double>(random_() >> 11) * 0x1p-53; }
  std::uint64_t below(std::uint64_t count);

  // Each takes the result of a true draw. The first gives an unlikely branch to take in its place, if any.
  std::optional<std::size_t> other_branch(std::span<const float> weights, std::size_t drawn);
  // Of an even draw below `count`: that, or a number near one end.
  std::uint64_t towards_ends(std::uint64_t count, std::uint64_t drawn);

 private:
  static SplitMix64 stream(std::uint64_t seed, std::uint64_t number) {
    return SplitMix64(SplitMix64(SplitMix64(seed)() ^ number)());
  }
  double next_share();

  SplitMix64 random_;
  double strength_ = 0, odds_ = 1;
  std::uint32_t draws_ = 0, most_draws_ = 2;  // that could lean, in one step
};

}  // namespace oddsmith::threads
