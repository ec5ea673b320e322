// A share or a mean as samples give it, and how far from it the truth may lie.
#pragma once

#include <limits>

#include "oddsmith/stats/interval.h"

namespace oddsmith::stats {

inline constexpr Interval any_number = {-std::numeric_limits<double>::infinity(),
                                        std::numeric_limits<double>::infinity()};

struct Estimate {
  double value = 0;
  double variance = 0;  // of one sample
  double samples = 0;
  Interval possible = {0, 1};  // what one sample could be, seen or not
  double spread = 0;           // of a mean: its highest sample less its lowest

  static Estimate of_share(std::uint64_t count, std::uint64_t total);

  // Wilson's score interval, carried over to any bounded value: each end is as far as the mean could be
  // pulled by samples at that end of `possible` and still be within this many standard errors. So it allows
  // for a jackpot that was never seen, and for a share it is share_interval().
  Interval interval(double errors = normal_95) const;
};

}  // namespace oddsmith::stats
