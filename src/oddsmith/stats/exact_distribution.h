// A distribution that is known exactly: a finite number of values, each with its chance.
//
//   const ExactDistribution coin({{0, 0.5}, {1, 0.5}});
//   coin.quantile(0.5);  // 0
#pragma once

#include <vector>

namespace oddsmith::stats {

struct Mass {
  double value = 0;
  double chance = 0;
};

// Sorts by value, and adds up the chances of equal values. All that are not finite become one NaN, last.
void gather(std::vector<Mass>& masses);

class ExactDistribution {
 public:
  struct Bin {
    double low;
    double high;  // not in the bin
    double chance;
  };

  ExactDistribution() = default;
  // The values must be finite and the chances positive. They are scaled to add up to 1.
  explicit ExactDistribution(std::vector<Mass> masses);

  // By rising value.
  const std::vector<Mass>& masses() const { return masses_; }
  bool empty() const { return masses_.empty(); }
  bool all_whole() const;

  // These are NaN if it is empty.
  double lowest() const;
  double highest() const;
  double mean() const;
  double deviation() const;
  // The least value v with P(X <= v) >= share. A sum that misses the share only by rounding has reached it.
  double quantile(double share) const;

  // Drops the values that are too rare to move the mean or the deviation.
  void trim();

  // At most 32 bins, over all but the last millionth at either end. Their width is a power of two; at least 1
  // if all values are whole.
  std::vector<Bin> histogram() const;

 private:
  std::vector<Mass> masses_;
};

}  // namespace oddsmith::stats
