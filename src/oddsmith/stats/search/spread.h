// Points all over the box, scored cheaply: where a descent may start, and what lies beyond a goal.
#pragma once

#include "oddsmith/stats/search/landscape.h"

namespace oddsmith::stats::searching {

class Spread {
 public:
  // The start, then so many points for each axis. `land` must outlive it.
  Spread(const Landscape& land, std::size_t per_axis);

  // Adds five times as many, where a narrow peak may hide: between the first points; close to 0, as a range
  // may be far too wide; and within the steepest jumps.
  void widen();

  const Scored& start() const { return all_[0]; }
  // Of points that meet the goals the most central leads, as it has most room. Of others on one plateau,
  // those beside a jump do.
  std::vector<Point> best_first() const;
  // Whether each goal is met by a point, or lies between two.
  bool passes_goals() const;
  // The nearest on the other side of goal k, if any.
  const Scored* beyond(const Scored& from, std::size_t k) const;

 private:
  std::vector<Point> hypercube(std::size_t per_axis) const;
  void add(const std::vector<Point>& points);
  template <class Test>
  const Scored* nearest_that(const Point& point, Test test) const;
  const Scored* nearest_unlike(const Scored& scored) const;

  const Landscape& land_;
  std::size_t per_axis_;
  std::vector<Scored> all_;
};

}  // namespace oddsmith::stats::searching
