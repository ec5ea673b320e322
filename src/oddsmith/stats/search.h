// Looks in a box for a point whose scores all fall in their goals. Scores are means of simulations that share
// their random numbers, scaled so that their standard error is 1/sqrt(samples). They may be flat or jump.
//
// A spread of points is scored cheaply, and widened if that leads nowhere. The best few descend towards the
// goals, on more samples as they come closer. The winner is rounded to as few digits as will do.
#pragma once

#include <functional>
#include <vector>

#include "oddsmith/stats/interval.h"

namespace oddsmith::stats {

using Point = std::vector<double>;
using Scores = std::vector<double>;  // empty for a point that cannot be scored

struct SearchRequest {
  std::vector<Interval> box = {};
  std::vector<Interval> goals = {};
  Point start = {};  // kept if it is in the box and good enough
  std::uint64_t samples = 0;
  std::function<std::vector<Scores>(const std::vector<Point>&, std::uint64_t samples)> score = {};
};

// The nearest to the goals that it finds. The same scores give the same point on any machine.
Point search(const SearchRequest& request);

}  // namespace oddsmith::stats
