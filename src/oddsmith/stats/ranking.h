// Counted values in order, from which percentiles and their intervals are read.
#pragma once

#include "oddsmith/stats/percentile.h"
#include "oddsmith/stats/summary.h"
#include "oddsmith/stats/value_counts.h"

namespace oddsmith::stats {

class Ranking {
 public:
  // Both are of the same values, of which there is one at least.
  Ranking(const ValueCounts& counts, const Summary& summary);

  std::uint64_t count() const { return count_; }
  bool all_whole() const { return all_whole_; }
  // Whether the values come in steps, as whole numbers or tenths do, so that a percentile is one of a few.
  bool has_steps() const { return all_whole_ || (dropped_bits_ == 0 && steps_.size() <= count_ / 2); }

  // What the value at a rank could be: one number, unless bits were dropped. Any number, past either end.
  Interval at(std::uint64_t rank) const;
  // Where bits were dropped, the number with the fewest digits that it could be.
  double value(Percentile percentile) const;
  // Where the true percentile lies, if these are samples.
  Interval interval(Percentile percentile, double errors = normal_95) const;
  // The percentile as if it were a mean that is as uncertain, for a search to follow.
  Estimate estimate(Percentile percentile) const;
  PercentileTable table() const;

 private:
  std::vector<ValueCounts::Entry> steps_;  // lowest first; a count includes all that are lower
  std::uint64_t count_;
  Interval seen_;
  int dropped_bits_;
  bool all_whole_;
};

}  // namespace oddsmith::stats
