// Takes one point towards the goals: by Gauss-Newton steps in a trust region, and by bisection where there is
// no slope to follow.
#pragma once

#include "oddsmith/stats/search/spread.h"

namespace oddsmith::stats::searching {

class Descent {
 public:
  explicit Descent(const Landscape& land) : land_(land) {}

  // Follows the slopes only, at first those of the last call. `radius` is a share of the box.
  Scored descend(const Point& start, std::uint64_t samples, double radius, int most_steps);
  // Crosses plateaus too.
  Scored pursue(const Point& start, std::uint64_t samples, const Spread& spread);

 private:
  Scored measure_slopes(const Scored& at, double radius, std::uint64_t samples);
  double steepest(std::size_t axis) const;
  Point predicted_best(const Scored& from, double radius) const;
  std::vector<Scored> bisected(Scored low, Scored high, std::size_t k, std::uint64_t samples) const;
  Point scanned(const Point& start, std::uint64_t samples) const;
  Scored explore(const Point& start, std::uint64_t samples);
  Point where_crossings_meet(const Point& point, std::uint64_t samples, const Spread& spread);

  const Landscape& land_;
  std::vector<Scores> slopes_;  // by axis
};

}  // namespace oddsmith::stats::searching
