// The mean, spread and histogram of any number of values, in constant memory. Sums are exact and bins depend
// only on the lowest and highest value, so summaries merge to the same bits in any order.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <span>
#include <vector>

#include "oddsmith/stats/estimate.h"

namespace oddsmith::stats {

class Summary {
 public:
  static constexpr int most_bins = 32;

  struct Bin {
    double low;
    double high;  // not in the bin
    std::uint64_t count;
  };

  // All that a summary holds, to be stored.
  struct State {
    std::uint64_t count = 0;
    std::uint64_t not_finite = 0;
    std::uint64_t lowest = 0;  // the bits of a float or of a double
    std::uint64_t highest = 0;
    bool all_whole = true;
    // By exponent: values, then squares, each with its low half first.
    std::map<std::uint8_t, std::array<std::uint64_t, 4>> sums;
    std::array<std::uint64_t, most_bins> bins = {};
  };

  State state() const;
  // Throws Error for a state that no summary has.
  static Summary from_state(const State& state);

  // A value that is not finite is counted apart and changes nothing else.
  void add(double value);
  // The same as adding each, and faster for each full 64.
  void add(std::span<const float> values);
  void merge(const Summary& other);

  std::uint64_t count() const { return count_; }
  std::uint64_t not_finite() const { return not_finite_; }
  double lowest() const { return lowest_; }
  double highest() const { return highest_; }
  bool all_whole() const { return all_whole_; }
  double mean() const;
  double deviation() const;
  // Ten times as far from the mean as any value was: what a heavy tail may well hold.
  Interval extrapolated_range() const;
  // `possible` is what a value could have been. Where that is unlimited, extrapolated_range() stands in for
  // it; but if all values were equal, the interval is unlimited too.
  Estimate mean_estimate(Interval possible = any_number) const;
  Interval mean_interval(Interval possible = any_number) const { return mean_estimate(possible).interval(); }
  // From the lowest value to the highest. The width is a power of two; at least 1 if all values are whole.
  std::vector<Bin> histogram() const;

  bool operator==(const Summary&) const = default;

 private:
  // The significands of all floats with one exponent. Any other value is the sum of three floats.
  struct Sums {
    __int128 values = 0;
    unsigned __int128 squares = 0;
    bool operator==(const Sums&) const = default;
  };

  struct Totals;

  // Of a fixed size, so that loops over it vectorise.
  using Block = std::span<const float, 64>;

  Sums& sums_at(int field);
  bool add_block(Block values);
  void add_in_three_parts(double value);
  void widen_to(double lowest, double highest);
  void add_bins(const Summary& narrower);

  std::uint64_t count_ = 0;
  std::uint64_t not_finite_ = 0;
  double lowest_ = std::numeric_limits<double>::infinity();
  double highest_ = -std::numeric_limits<double>::infinity();
  bool all_whole_ = true;
  int first_field_ = 0;
  std::vector<Sums> sums_;  // from the lowest exponent field so far to the highest
  int width_exponent_ = 0;
  double bins_per_unit_ = 1;
  std::int64_t first_bin_ = 0;
  std::array<std::uint64_t, most_bins> bins_ = {};
};

}  // namespace oddsmith::stats
