#include "oddsmith/stats/search.h"

#include <utility>

#include "oddsmith/stats/search/descent.h"

namespace oddsmith::stats {
namespace searching {
namespace {

constexpr std::size_t spread_per_axis = 40;

Scored rough_best(const Landscape& land) {
  Spread spread(land, spread_per_axis);
  const Point start = spread.start().point;
  Scored best;
  const auto is_done = [&] { return land.is_within(best, 2, rough_samples); };
  const auto try_from = [&](std::initializer_list<Point> points) {
    for (const Point& point : points) {
      if (!is_done()) best = better(best, Descent(land).pursue(point, rough_samples, spread));
    }
  };
  if (start == land.request.start && land.is_within(spread.start(), 2, spread_samples) &&
      land.is_within(land.score_one(start, slope_samples), 2, slope_samples)) {
    try_from({start});
  }
  std::vector<Point> ranked = spread.best_first();
  try_from({ranked[0], ranked[1]});
  if (is_done()) return best;

  spread.widen();
  ranked = spread.best_first();
  try_from({ranked[0]});
  // The best of the spread may all lie in one blind valley.
  if (spread.passes_goals()) try_from({start, land.middle(), ranked[1], ranked[2]});
  return best.scores.empty() ? spread.start() : best;
}

// A plateau that seemed to meet the goals may not, on more samples. To leave it on that many would cost too
// much, so this takes few, with the goals moved by the error that those have on the plateau.
Point way_off_plateau(const Landscape& land, const Scored& stalled, std::uint64_t samples) {
  Landscape cheap = land;
  cheap.request.score = [&land](const std::vector<Point>& points, std::uint64_t /*samples*/) {
    return land.request.score(points, std::min(land.request.samples, rough_samples));
  };
  const Scores seen = cheap.score_one(stalled.point, samples).scores;
  for (std::size_t k = 0; k < seen.size(); ++k) {
    cheap.request.goals[k].low += seen[k] - stalled.scores[k];
    cheap.request.goals[k].high += seen[k] - stalled.scores[k];
  }
  return Descent(cheap).pursue(stalled.point, samples, Spread(cheap, spread_per_axis / 4)).point;
}

// A count or a threshold acts alike from one whole number to the next, and the whole one is what to type.
Point made_whole(const Landscape& land, const Scored& rough) {
  Point point = rough.point;
  for (std::size_t axis = 0; axis < land.axes(); ++axis) {
    const double nearest = std::round(point[axis]);
    if (land.width(axis) < 2 || nearest == point[axis]) continue;
    for (const double whole : {nearest, nearest + (nearest < point[axis] ? 1 : -1)}) {
      if (land.inside(axis, whole) != whole) continue;
      if (land.score_one(land.moved(point, axis, whole), rough_samples).scores != rough.scores) continue;
      point[axis] = whole + 0.0;
      break;
    }
  }
  return point;
}

// To a tenth of the width or so at first, then to one more digit at a time.
Point rounded(const Landscape& land, const Scored& best, std::uint64_t samples) {
  constexpr int most_digits = 10;
  const Scored rough = land.score_one(best.point, rough_samples);
  if (best.scores.empty() || rough.scores.empty()) return best.point;
  const Point whole = made_whole(land, rough);
  Point tried;
  for (int digits = 0; digits < most_digits; ++digits) {
    Point point = whole;
    for (std::size_t axis = 0; axis < land.axes(); ++axis) {
      double unit = 1;
      while (unit * 50 <= land.width(axis)) unit *= 10;
      while (unit * 5 > land.width(axis)) unit /= 10;
      for (int i = 0; i < digits; ++i) unit /= 10;
      point[axis] = land.inside(axis, std::round(point[axis] / unit) * unit + 0.0);
    }
    if (std::exchange(tried, point) == point) continue;
    // With common random numbers, few samples tell how far the scores move.
    Scores expected = land.score_one(point, rough_samples).scores;
    for (std::size_t k = 0; k < expected.size(); ++k) expected[k] += best.scores[k] - rough.scores[k];
    if (land.miss_of(expected) > best.miss + land.standard_error(samples)) continue;
    const double allowance = best.miss == 0 ? 0 : land.standard_error(samples);
    if (land.score_one(point, samples).miss <= best.miss + allowance) return point;
  }
  return best.point;
}

// Nobody wants to edit a value that makes no difference.
Point with_idle_axes_at_start(const Landscape& land, const Point& found, std::uint64_t samples) {
  const Scores rough = land.score_one(found, rough_samples).scores;
  Point point = found;
  for (std::size_t axis = 0; axis < land.axes(); ++axis) {
    const Point back = land.moved(point, axis, land.request.start[axis]);
    if (back != point && back[axis] == land.request.start[axis] &&
        land.score_one(back, rough_samples).scores == rough)
      point = back;
  }
  return point == found || land.score_one(point, samples).miss <= land.score_one(found, samples).miss ? point
                                                                                                      : found;
}

Point best_in(const Landscape& land) {
  constexpr double radius = 0.03;
  Scored best = rough_best(land);
  Descent descent(land);
  std::uint64_t samples = rough_samples;
  for (const std::uint64_t more : {slope_samples, land.request.samples}) {
    // More samples cannot close a wide gap.
    if (!land.is_within(best, 8, samples) || (more <= samples && samples > rough_samples)) break;
    samples = more;
    best = descent.descend(best.point, samples, radius, 3);
    if (best.scores.empty() || land.is_within(best, 1, samples)) continue;
    if (const Point point = way_off_plateau(land, best, samples); point != best.point)
      best = better(best, Descent(land).descend(point, samples, radius, 4));
  }
  if (best.point == land.request.start) return best.point;
  return with_idle_axes_at_start(land, rounded(land, best, samples), samples);
}

}  // namespace
}  // namespace searching

Point search(const SearchRequest& request) { return searching::best_in({request}); }

}  // namespace oddsmith::stats
