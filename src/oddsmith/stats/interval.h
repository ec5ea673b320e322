// 95% confidence intervals.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace oddsmith::stats {

struct Interval {
  double low = 0;
  double high = 0;
};

inline constexpr double normal_95 = 1.959963984540054;

// Wilson's score interval (1927) for `count` of `total`. Unlike the textbook p ± z·sqrt(pq/n) it keeps a
// width at 0 and at `total`, which is where rare endings lie.
inline Interval share_interval(std::uint64_t count, std::uint64_t total) {
  if (total == 0) return {0, 1};
  const auto n = static_cast<double>(total);
  const auto hits = static_cast<double>(count);
  const double z2 = normal_95 * normal_95;
  const double centre = (hits + z2 / 2) / (n + z2);
  const double reach = normal_95 * std::sqrt(hits * (n - hits) / n + z2 / 4) / (n + z2);
  return {count == 0 ? 0 : std::max(0.0, centre - reach), count == total ? 1 : std::min(1.0, centre + reach)};
}

// How many samples in all this share needs for its interval to be at most `width` wide: `total` if it is.
inline double samples_for_width(std::uint64_t count, std::uint64_t total, double width) {
  const auto [low, high] = share_interval(count, total);
  const double ratio = (high - low) / width;
  // An interval narrows with the root of the samples, but faster while the share is nearly 0 or 1.
  const bool is_extreme = std::min(count, total - count) < 10;
  return static_cast<double>(total) * std::max(1.0, is_extreme ? ratio : ratio * ratio);
}

}  // namespace oddsmith::stats
