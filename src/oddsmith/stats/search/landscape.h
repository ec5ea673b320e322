// A search's box, goals and scores, as its stages see them.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "oddsmith/stats/search.h"

namespace oddsmith::stats::searching {

inline constexpr std::uint64_t spread_samples = 4096, rough_samples = 16'384, slope_samples = 131'072;

inline double excess(double score, const Interval& goal) {
  return score - std::clamp(score, goal.low, goal.high);
}

struct Scored {
  Point point;
  Scores scores;
  double miss = std::numeric_limits<double>::infinity();  // the distance from the goals
};

inline Scored better(const Scored& a, const Scored& b) { return b.miss < a.miss ? b : a; }

inline Point halfway(Point a, const Point& b) {
  for (std::size_t axis = 0; axis < a.size(); ++axis) a[axis] = std::midpoint(a[axis], b[axis]);
  return a;
}

// Of the score that changes most.
inline double change(const Scored& a, const Scored& b) {
  double most = a.scores.size() == b.scores.size() ? 0 : 1;
  for (std::size_t k = 0; k < std::min(a.scores.size(), b.scores.size()); ++k)
    most = std::max(most, std::abs(a.scores[k] - b.scores[k]));
  return most;
}

struct Landscape {
  SearchRequest request;

  std::size_t axes() const { return request.box.size(); }
  double width(std::size_t axis) const { return request.box[axis].high - request.box[axis].low; }
  double inside(std::size_t axis, double x) const {
    return std::clamp(x, request.box[axis].low, request.box[axis].high);
  }
  Point moved(Point point, std::size_t axis, double x) const {
    point[axis] = inside(axis, x);
    return point;
  }

  Point middle() const {
    Point point;
    for (const Interval& range : request.box) point.push_back(std::midpoint(range.low, range.high));
    return point;
  }

  double standard_error(std::uint64_t samples) const {
    return 1 / std::sqrt(static_cast<double>(std::min(samples, request.samples)));
  }
  bool is_within(const Scored& scored, double errors, std::uint64_t samples) const {
    return scored.miss <= errors * standard_error(samples);
  }

  double miss_of(const Scores& scores) const {
    double squares = 0;
    for (std::size_t k = 0; k < scores.size(); ++k) {
      const double over = excess(scores[k], request.goals[k]);
      squares += over * over;
    }
    return scores.empty() ? Scored().miss : std::sqrt(squares);
  }

  std::vector<Scored> score_all(const std::vector<Point>& points, std::uint64_t samples) const {
    std::vector<Scored> all;
    for (const Scores& scores : request.score(points, std::min(samples, request.samples)))
      all.push_back({points[all.size()], scores, miss_of(scores)});
    return all;
  }
  Scored score_one(const Point& point, std::uint64_t samples) const { return score_all({point}, samples)[0]; }

  // Along the axis where it is longest, as a share of the box.
  double distance(const Point& a, const Point& b) const {
    double longest = 0;
    for (std::size_t axis = 0; axis < axes(); ++axis)
      longest = std::max(longest, std::abs(a[axis] - b[axis]) / width(axis));
    return longest;
  }

  // How far score k is above its goal, or if negative, below.
  double over(const Scored& scored, std::size_t k) const {
    return scored.scores.empty() ? 0 : excess(scored.scores[k], request.goals[k]);
  }
};

}  // namespace oddsmith::stats::searching
