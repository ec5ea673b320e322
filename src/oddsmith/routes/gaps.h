// How far a condition is from holding, on one scale for every kind of story.
#pragma once

#include <algorithm>
#include <cmath>

namespace oddsmith::routes {

// A verb or a line on the way counts for so little that it only settles ties.
inline constexpr double hop_cost = 1e-7;
// For a state from which nothing leads to the target.
inline constexpr double astray = 1e9;

// Of a comparison that fails by this much. The root keeps a large counter from hiding a small flag.
inline double gap_cost(double difference) {
  const double size = std::abs(difference);
  return 0.25 + (size < 1e12 ? std::sqrt(size) : 1e6);
}

}  // namespace oddsmith::routes
