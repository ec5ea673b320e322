// A percentile is the least value that at least its share of all values do not exceed.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace oddsmith::stats {

// Which percentile: a whole number of parts, so that no rounding moves a rank.
struct Percentile {
  static constexpr int decimals = 9;
  static constexpr std::uint64_t parts_in_percent = 1'000'000'000;
  static constexpr std::uint64_t all_parts = 100 * parts_in_percent;

  // Counted from 1 for the lowest. 0, or one past the count, means that the samples set no limit.
  struct Ranks {
    std::uint64_t low = 0;
    std::uint64_t high = 0;
  };

  std::uint64_t parts = 0;

  static constexpr Percentile of(std::uint64_t percent) { return {percent * parts_in_percent}; }
  // "90" or "99.9". Nothing unless it is above 0 and below 100, with at most `decimals` decimals.
  static std::optional<Percentile> parse(std::string_view percent);

  // "99.9"
  std::string name() const;
  double share() const { return static_cast<double>(parts) / all_parts; }
  // Where it stands among `count` sorted values.
  std::uint64_t rank(std::uint64_t count) const;
  // The samples between which the true percentile lies, whatever their distribution. Each end is wrong no
  // more often than a normal value is over `errors` deviations too high.
  Ranks ranks_around(std::uint64_t count, double errors) const;

  bool operator==(const Percentile&) const = default;
};

// Those that reports give.
inline constexpr std::array usual_percentiles = {Percentile::of(1),  Percentile::of(5),  Percentile::of(10),
                                                 Percentile::of(25), Percentile::of(50), Percentile::of(75),
                                                 Percentile::of(90), Percentile::of(95), Percentile::of(99)};

struct PercentileTable {
  std::array<double, usual_percentiles.size()> values = {};
  double error = 0;  // the most that any is off by, as a share of itself
};

}  // namespace oddsmith::stats
