// How a share or a mean changed, when each sample was taken both before and after.
#pragma once

#include <array>

#include "oddsmith/stats/summary.h"

namespace oddsmith::stats {

// Of `total` samples, `gained` count only after and `lost` only before. The others add no error.
Estimate share_change(std::uint64_t gained, std::uint64_t lost, std::uint64_t total);

// What the summaries of the values before and after leave out: which went with which. It merges exactly.
class PairedValues {
 public:
  using State = std::array<Summary, 3>;

  PairedValues() = default;
  explicit PairedValues(const State& state)
      : half_steps_(state[0]), only_before_(state[1]), only_after_(state[2]) {}
  State state() const { return {half_steps_, only_before_, only_after_}; }

  // Returns whether they differ. Values that are not finite are all alike.
  bool add(double before, double after);
  void merge(const PairedValues& other);

  // The change in the mean of the finite values. The summaries are of all that were added, and each needs a
  // finite one. The intervals are what a value could have been.
  Estimate change(const Summary& before, Interval possible_before, const Summary& after,
                  Interval possible_after) const;

 private:
  Summary half_steps_;                // those that are not 0; a whole one may be too large for a summary
  Summary only_before_, only_after_;  // the other of the pair is not finite
};

}  // namespace oddsmith::stats
