#include "oddsmith/stats/search/descent.h"

#include <optional>

namespace oddsmith::stats::searching {

// Central differences, over a span that changes the scores by about as much as they have yet to move: a
// wider one may reach past all the action. Returns the best of the points that it scored.
Scored Descent::measure_slopes(const Scored& at, double radius, std::uint64_t samples) {
  constexpr int most_narrowings = 6;
  const double wanted_change = 2 * std::max(at.miss, 4 * land_.standard_error(rough_samples));
  slopes_.resize(land_.axes(), Scores(land_.request.goals.size()));
  Scored best;
  for (std::size_t axis = 0; axis < land_.axes(); ++axis) {
    double reach = radius * land_.width(axis);
    if (steepest(axis) > 0) reach = std::min(reach, wanted_change / steepest(axis) / 2);
    for (int i = 0; i < most_narrowings; ++i) {
      const std::vector<Scored> ends = land_.score_all({land_.moved(at.point, axis, at.point[axis] - reach),
                                                        land_.moved(at.point, axis, at.point[axis] + reach)},
                                                       samples);
      const Scored &low = ends[0].scores.empty() ? at : ends[0],
                   &high = ends[1].scores.empty() ? at : ends[1];
      const double span = high.point[axis] - low.point[axis];
      for (std::size_t k = 0; k < at.scores.size(); ++k)
        slopes_[axis][k] = span > 0 ? (high.scores[k] - low.scores[k]) / span : 0;
      best = better(best, better(low, high));
      const double changed = std::max(change(low, at), change(at, high));
      if (changed <= 1.5 * wanted_change) break;
      reach *= wanted_change / changed / 2;
    }
  }
  return best;
}

double Descent::steepest(std::size_t axis) const {
  return std::abs(std::ranges::max(slopes_[axis], {}, [](double slope) { return std::abs(slope); }));
}

// Solves the linear model one axis at a time, which takes the box and one-sided goals in its stride.
Point Descent::predicted_best(const Scored& from, double radius) const {
  constexpr int sweeps = 400;
  Point point = from.point;
  Scores scores = from.scores;
  for (std::size_t turn = 0; turn < sweeps * land_.axes(); ++turn) {
    const std::size_t axis = turn % land_.axes();
    double gradient = 0, curvature = 0;
    for (std::size_t k = 0; k < scores.size(); ++k) {
      gradient += slopes_[axis][k] * excess(scores[k], land_.request.goals[k]);
      curvature += slopes_[axis][k] * slopes_[axis][k];
    }
    if (curvature == 0) continue;
    const double reach = radius * land_.width(axis);
    // Half steps share a change among the axes that can make it.
    const double next = land_.inside(axis, std::clamp(point[axis] - gradient / curvature / 2,
                                                      from.point[axis] - reach, from.point[axis] + reach));
    for (std::size_t k = 0; k < scores.size(); ++k) scores[k] += slopes_[axis][k] * (next - point[axis]);
    point[axis] = next;
  }
  return point;
}

Scored Descent::descend(const Point& start, std::uint64_t samples, double radius, int most_steps) {
  Scored best = land_.score_one(start, samples);
  bool slopes_work = !slopes_.empty();
  for (int step = 0; step < most_steps && !best.scores.empty() && !land_.is_within(best, 0.5, samples);
       ++step) {
    std::optional<Scored> probe;
    if (!slopes_work) probe = measure_slopes(best, radius, std::min(samples, slope_samples));
    Scored next = land_.score_one(predicted_best(best, 2 * radius), samples);
    if (probe && samples <= slope_samples && probe->miss < std::min(next.miss, best.miss)) next = *probe;
    const double length = land_.distance(next.point, best.point);
    slopes_work = next.miss < best.miss / 3;
    // A tie is a step along a plateau, towards the jump that the slopes saw.
    if (next.miss <= best.miss && length > 0) {
      radius = next.miss < best.miss ? std::clamp(length, radius / 2, 0.25) : radius;
      best = next;
    } else if (probe) {
      if (length == 0) break;
      radius = std::min(0.7 * radius, std::max(length, radius / 4));
    }
  }
  return best;
}

// The points met while halving the gap between two on either side of goal k. The last is on the goal.
std::vector<Scored> Descent::bisected(Scored low, Scored high, std::size_t k, std::uint64_t samples) const {
  constexpr std::size_t most_halvings = 30;
  std::vector<Scored> met;
  while (met.size() < most_halvings && land_.over(low, k) * land_.over(high, k) < 0) {
    const Scored& middle = met.emplace_back(land_.score_one(halfway(low.point, high.point), samples));
    if (std::abs(land_.over(middle, k)) <= land_.standard_error(samples) / 4) break;
    (land_.over(middle, k) * land_.over(low, k) > 0 ? low : high) = middle;
  }
  return met;
}

// A plateau has no slope to follow. This looks along the whole of each axis in turn, and closes in wherever
// a score passes its goal, however steeply.
Point Descent::scanned(const Point& start, std::uint64_t samples) const {
  constexpr int strides = 8;
  Point point = start;
  for (std::size_t axis = 0; axis < land_.axes(); ++axis) {
    std::vector<Point> points = {point};
    for (int i = 0; i <= strides; ++i)
      points.push_back(
          land_.moved(point, axis, land_.request.box[axis].low + land_.width(axis) * i / strides));
    std::vector<Scored> line = land_.score_all(points, samples);
    Scored best = std::ranges::min(line, {}, &Scored::miss);
    std::ranges::stable_sort(line, {}, &Scored::point);
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
      for (std::size_t k = 0; k < land_.request.goals.size(); ++k) {
        for (const Scored& met : bisected(line[i], line[i + 1], k, samples)) best = better(best, met);
      }
    }
    point = best.point;
  }
  return point;
}

// Descends, and scans for a way on where that stalls.
Scored Descent::explore(const Point& start, std::uint64_t samples) {
  constexpr int most_scans = 4, most_steps = 24;
  const auto descend_afresh = [&](const Point& point) {
    slopes_.clear();
    return descend(point, samples, land_.axes() == 1 ? 0.025 : 0.125, most_steps);
  };
  Scored best = descend_afresh(start);
  for (int scans = 0; scans < most_scans && !land_.is_within(best, 1, samples); ++scans) {
    const Point point = scanned(best.point, std::max(samples / 4, spread_samples));
    if (point == best.point) break;
    const Scored found = descend_afresh(point);
    if (found.miss >= 0.9 * best.miss) break;
    best = found;
  }
  return best;
}

// Where one score has a slope, another may be flat. This takes each score's slopes from a place where it
// passes its goal, and predicts where all do.
Point Descent::where_crossings_meet(const Point& point, std::uint64_t samples, const Spread& spread) {
  const Scored from = land_.score_one(point, samples);
  Scored model = from;
  std::vector<Scores> slopes(land_.axes(), Scores(from.scores.size()));
  for (std::size_t k = 0; k < from.scores.size(); ++k) {
    const Scored* beyond = spread.beyond(from, k);
    const Scored crossing = beyond == nullptr ? from : bisected(from, *beyond, k, samples).back();
    // One goal is met already, and a point without scores leads nowhere.
    if (crossing.scores.size() <= 1) return crossing.point;
    slopes_.clear();
    measure_slopes({crossing.point, crossing.scores, 0}, 0.03, samples);
    model.scores[k] = crossing.scores[k];
    for (std::size_t axis = 0; axis < land_.axes(); ++axis) {
      slopes[axis][k] = slopes_[axis][k];
      model.scores[k] += slopes_[axis][k] * (point[axis] - crossing.point[axis]);
    }
  }
  slopes_ = slopes;
  return predicted_best(model, 1);
}

Scored Descent::pursue(const Point& start, std::uint64_t samples, const Spread& spread) {
  Scored found = explore(start, samples);
  if (land_.is_within(found, 2, samples) || !spread.passes_goals()) return found;
  const Point guess = where_crossings_meet(found.point, std::max(samples / 4, spread_samples), spread);
  return guess == found.point ? found : better(found, explore(guess, samples));
}

}  // namespace oddsmith::stats::searching
