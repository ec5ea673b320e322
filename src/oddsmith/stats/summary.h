// The mean, spread and histogram of any number of floats, in constant memory. Sums are exact and bins depend
// only on the lowest and highest value, so summaries merge to the same bits in any order.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <vector>

#include "oddsmith/stats/interval.h"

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
    float lowest = 0;
    float highest = 0;
    bool all_whole = true;
    // By exponent: values, then squares, each with its low half first.
    std::map<std::uint8_t, std::array<std::uint64_t, 4>> sums;
    std::array<std::uint64_t, most_bins> bins = {};
  };

  State state() const;
  // Throws Error for a state that no summary has.
  static Summary from_state(const State& state);

  // A value that is not finite is counted apart and changes nothing else.
  void add(float value);
  void merge(const Summary& other);

  std::uint64_t count() const { return count_; }
  std::uint64_t not_finite() const { return not_finite_; }
  float lowest() const { return lowest_; }
  float highest() const { return highest_; }
  bool all_whole() const { return all_whole_; }
  double mean() const;
  double deviation() const;
  Interval mean_interval() const;
  // From the lowest value to the highest. The width is a power of two; at least 1 if all values are whole.
  std::vector<Bin> histogram() const;

  bool operator==(const Summary&) const = default;

 private:
  // The significands of all values with one exponent.
  struct Sums {
    __int128 values = 0;
    unsigned __int128 squares = 0;
    bool operator==(const Sums&) const = default;
  };

  Sums& sums_at(int field);
  void widen_to(float lowest, float highest);
  void add_bins(const Summary& narrower);

  std::uint64_t count_ = 0;
  std::uint64_t not_finite_ = 0;
  float lowest_ = std::numeric_limits<float>::infinity();
  float highest_ = -std::numeric_limits<float>::infinity();
  bool all_whole_ = true;
  int first_field_ = 0;
  std::vector<Sums> sums_;  // from the lowest exponent field so far to the highest
  int width_exponent_ = 0;
  double bins_per_unit_ = 1;
  std::int64_t first_bin_ = 0;
  std::array<std::uint64_t, most_bins> bins_ = {};
};

}  // namespace oddsmith::stats
