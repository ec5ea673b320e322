// What independent runs of one plan add up to.
#pragma once

#include "oddsmith/rare/crowd.h"
#include "oddsmith/stats/interval.h"

namespace oddsmith::rare {

struct Pool {
  std::vector<Haul> hauls;

  double count() const { return static_cast<double>(hauls.size()); }
  double chance() const;
  double work() const;
  std::uint64_t steps() const;
  // How many equal, independent successes they are worth.
  double lines() const;
  // Of trial runs: whether they all stopped at the same two ends of this sign, as at a wall, but for walkers
  // too light to matter. If not, a way to the goal may lie beyond.
  bool has_explored(std::size_t sign) const;
  // These need a chance above 0, and two runs or more.
  double relative_error() const;
  double largest_share() const;
  // 95%. A sum of rare lucky runs is more often too low than too high, so it reaches further up.
  stats::Interval interval() const;

 private:
  // Of the runs' relative differences from the mean.
  double moment(int power) const;
};

}  // namespace oddsmith::rare
