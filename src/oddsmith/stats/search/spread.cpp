#include "oddsmith/stats/search/spread.h"

#include <ranges>
#include <tuple>

#include "oddsmith/random/splitmix64.h"
#include "oddsmith/random/uniform.h"

namespace oddsmith::stats::searching {

Spread::Spread(const Landscape& land, std::size_t per_axis) : land_(land), per_axis_(per_axis) {
  Point start = land.request.start;
  for (std::size_t axis = 0; axis < land.axes(); ++axis) start[axis] = land.inside(axis, start[axis]);
  add({start});
  add(hypercube(per_axis));
}

void Spread::add(const std::vector<Point>& points) {
  std::ranges::move(land_.score_all(points, spread_samples), std::back_inserter(all_));
}

// A Latin hypercube that reaches the box's faces.
std::vector<Point> Spread::hypercube(std::size_t per_axis) const {
  std::vector<Point> points(per_axis * land_.axes() + 1);
  SplitMix64 generator(per_axis);
  for (std::size_t axis = 0; axis < land_.axes(); ++axis) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      points[i].push_back(land_.request.box[axis].low + land_.width(axis) * static_cast<double>(i) /
                                                            static_cast<double>(points.size() - 1));
      std::swap(points[i][axis], points[uniform_below(generator, i + 1)][axis]);
    }
  }
  return points;
}

template <class Test>
const Scored* Spread::nearest_that(const Point& point, Test test) const {
  auto fit = all_ | std::views::filter(test);
  const auto nearest = std::ranges::min_element(
      fit, {}, [&](const Scored& other) { return land_.distance(point, other.point); });
  return nearest == fit.end() ? nullptr : &*nearest;
}

const Scored* Spread::nearest_unlike(const Scored& scored) const {
  return nearest_that(scored.point, [&](const Scored& other) { return other.scores != scored.scores; });
}

const Scored* Spread::beyond(const Scored& from, std::size_t k) const {
  return nearest_that(from.point,
                      [&](const Scored& other) { return land_.over(other, k) * land_.over(from, k) < 0; });
}

void Spread::widen() {
  constexpr int most_jumps = 4, halvings = 8;
  std::vector<Point> points = hypercube(3 * per_axis_ - 1);
  for (Point point : hypercube(2 * per_axis_)) {
    for (std::size_t axis = 0; axis < land_.axes(); ++axis) {
      const double origin = land_.inside(axis, 0), offset = point[axis] - origin;
      const double share =
          offset / std::max(land_.request.box[axis].high - origin, origin - land_.request.box[axis].low);
      point[axis] = origin + offset * share * share * share * share;
    }
    points.push_back(point);
  }
  add(points);

  std::vector<std::pair<Scored, Scored>> jumps;
  for (const Scored& scored : all_) {
    if (const Scored* other = nearest_unlike(scored)) jumps.emplace_back(scored, *other);
  }
  std::ranges::stable_sort(jumps, std::greater(), [&](const auto& jump) {
    return change(jump.first, jump.second) / land_.distance(jump.first.point, jump.second.point);
  });
  for (auto& [a, b] : jumps | std::views::take(most_jumps)) {
    for (int i = 0; i < halvings; ++i) {
      const Scored& middle = all_.emplace_back(land_.score_one(halfway(a.point, b.point), spread_samples));
      (change(a, middle) < change(middle, b) ? a : b) = middle;
    }
  }
}

std::vector<Point> Spread::best_first() const {
  const auto meets = [](const Scored& scored) { return scored.miss == 0; };
  const auto meeting = static_cast<double>(std::ranges::count_if(all_, meets));
  Point centre(land_.axes());
  for (const Scored& scored : all_ | std::views::filter(meets)) {
    for (std::size_t axis = 0; axis < land_.axes(); ++axis) centre[axis] += scored.point[axis] / meeting;
  }
  std::vector<std::tuple<double, double, const Scored*>> ranks;
  for (const Scored& scored : all_) {
    const Scored* edge = nearest_unlike(scored);
    const Point& lure = meeting > 0 ? centre : edge != nullptr ? edge->point : scored.point;
    ranks.emplace_back(scored.miss, land_.distance(scored.point, lure), &scored);
  }
  std::ranges::sort(ranks);
  std::vector<Point> points;
  points.reserve(ranks.size());
  for (const auto& [miss, gap, scored] : ranks) points.push_back(scored->point);
  return points;
}

bool Spread::passes_goals() const {
  for (std::size_t k = 0; k < land_.request.goals.size(); ++k) {
    const auto has_one = [&](double side) {
      return std::ranges::any_of(all_, [&](const Scored& scored) {
        return !scored.scores.empty() && side * land_.over(scored, k) >= 0;
      });
    };
    if (!has_one(-1) || !has_one(1)) return false;
  }
  return true;
}

}  // namespace oddsmith::stats::searching
