#include "oddsmith/stats/search.h"

#include <limits>
#include <optional>

#include "oddsmith/random/splitmix64.h"
#include "oddsmith/random/uniform.h"

namespace oddsmith::stats {
namespace {

constexpr std::uint64_t spread_samples = 4096, rough_samples = 16'384, slope_samples = 131'072;
constexpr std::size_t spread_per_dimension = 40, most_descents = 6;

double excess(double score, const Interval& goal) { return score - std::clamp(score, goal.low, goal.high); }

struct Scored {
  Point point;
  Scores scores;
  double miss = std::numeric_limits<double>::infinity();  // the distance from the goals
  double rank = 0;                                        // among equal misses
};

class Searcher {
 public:
  explicit Searcher(const SearchRequest& request) : request_(request), box_(request.box) {}

  Point run() {
    const std::vector<Scored> spread = ranked_spread();
    Scored best = {spread[0].point, {}};
    std::vector<Scores> best_slopes;
    for (std::size_t i = 0; i < most_descents && !is_within(best, 2, rough_samples); ++i) {
      slopes_.clear();
      const Scored found = descend(spread[i].point, rough_samples, box_.size() == 1 ? 0.025 : 0.125, 24);
      if (found.miss < best.miss) best = found, best_slopes = slopes_;
    }
    slopes_ = best_slopes;
    // More samples cannot close a wide gap.
    std::uint64_t samples = rough_samples;
    for (const std::uint64_t more : {slope_samples, request_.samples}) {
      if (!is_within(best, 8, samples) || (more <= samples && samples > rough_samples)) break;
      samples = more;
      best = descend(best.point, samples, 0.03, 6);
    }
    return best.point == request_.start ? best.point : rounded(best, samples);
  }

 private:
  double width(std::size_t axis) const { return box_[axis].high - box_[axis].low; }
  double inside(std::size_t axis, double x) const { return std::clamp(x, box_[axis].low, box_[axis].high); }

  double standard_error(std::uint64_t samples) const {
    return 1 / std::sqrt(static_cast<double>(std::min(samples, request_.samples)));
  }
  bool is_within(const Scored& scored, double errors, std::uint64_t samples) const {
    return scored.miss <= errors * standard_error(samples);
  }

  std::vector<Scored> score_all(const std::vector<Point>& points, std::uint64_t samples) const {
    std::vector<Scored> all;
    for (const Scores& scores : request_.score(points, std::min(samples, request_.samples))) {
      Scored& scored = all.emplace_back(Scored{points[all.size()], scores});
      double squares = 0;
      for (std::size_t k = 0; k < scores.size(); ++k) {
        const double over = excess(scores[k], request_.goals[k]);
        squares += over * over;
      }
      if (!scores.empty()) scored.miss = std::sqrt(squares);
    }
    return all;
  }
  Scored score_one(const Point& point, std::uint64_t samples) const { return score_all({point}, samples)[0]; }

  // The start, then a Latin hypercube that reaches the box's faces.
  std::vector<Point> spread_points() const {
    const std::size_t count = spread_per_dimension * box_.size() + 1;
    std::vector<Point> points(count + 1);
    SplitMix64 generator(1);
    for (std::size_t axis = 0; axis < box_.size(); ++axis) {
      points[0].push_back(inside(axis, request_.start[axis]));
      for (std::size_t i = 0; i < count; ++i) {
        points[i + 1].push_back(box_[axis].low +
                                width(axis) * static_cast<double>(i) / static_cast<double>(count - 1));
        std::swap(points[i + 1][axis], points[1 + uniform_below(generator, i + 1)][axis]);
      }
    }
    return points;
  }

  // Best first. Of those that meet the goals the start leads, and then the most central, which has most room.
  std::vector<Scored> ranked_spread() const {
    std::vector<Scored> spread = score_all(spread_points(), spread_samples);
    const auto meets = [](const Scored& scored) { return scored.miss == 0; };
    const auto meeting = static_cast<double>(std::ranges::count_if(spread, meets));
    Point centre(box_.size());
    for (const Scored& scored : spread) {
      for (std::size_t axis = 0; meets(scored) && axis < box_.size(); ++axis)
        centre[axis] += scored.point[axis] / meeting;
    }
    const bool keeps_start = spread[0].point == request_.start && is_within(spread[0], 2, spread_samples) &&
                             is_within(score_one(request_.start, slope_samples), 2, slope_samples);
    for (Scored& scored : spread)
      scored.rank = meeting > 0 ? distance(scored.point, centre) : gap_to_edge(scored, spread);
    std::ranges::stable_sort(spread.begin() + (keeps_start ? 1 : 0), spread.end(), {},
                             [](const Scored& scored) { return std::pair(scored.miss, scored.rank); });
    return spread;
  }

  // Of points on one plateau, those beside a jump are worth a closer look.
  double gap_to_edge(const Scored& scored, const std::vector<Scored>& all) const {
    double gap = 2;
    for (const Scored& other : all) {
      if (other.scores != scored.scores) gap = std::min(gap, distance(scored.point, other.point));
    }
    return gap;
  }

  // Along the axis where it is longest, as a share of the box.
  double distance(const Point& a, const Point& b) const {
    double longest = 0;
    for (std::size_t axis = 0; axis < box_.size(); ++axis)
      longest = std::max(longest, std::abs(a[axis] - b[axis]) / width(axis));
    return longest;
  }

  // Central differences. Returns the best of the points that it scored.
  Scored measure_slopes(const Point& point, double radius, std::uint64_t samples) {
    std::vector<Point> probes(2 * box_.size(), point);
    for (std::size_t i = 0; i < probes.size(); ++i)
      probes[i][i / 2] = inside(i / 2, point[i / 2] + (i % 2 == 0 ? -radius : radius) * width(i / 2));
    const std::vector<Scored> scored = score_all(probes, samples);
    slopes_.assign(box_.size(), Scores(request_.goals.size()));
    for (std::size_t axis = 0; axis < box_.size(); ++axis) {
      const Scored &low = scored[2 * axis], &high = scored[2 * axis + 1];
      const double span = high.point[axis] - low.point[axis];
      for (std::size_t k = 0; span > 0 && k < std::min(low.scores.size(), high.scores.size()); ++k)
        slopes_[axis][k] = (high.scores[k] - low.scores[k]) / span;
    }
    return std::ranges::min(scored, {}, &Scored::miss);
  }

  // Solves the linear model one axis at a time, which takes the box and one-sided goals in its stride.
  Point predicted_best(const Scored& from, double radius) const {
    constexpr int sweeps = 400;
    Point point = from.point;
    Scores scores = from.scores;
    for (std::size_t turn = 0; turn < sweeps * box_.size(); ++turn) {
      const std::size_t axis = turn % box_.size();
      double gradient = 0, curvature = 0;
      for (std::size_t k = 0; k < scores.size(); ++k) {
        gradient += slopes_[axis][k] * excess(scores[k], request_.goals[k]);
        curvature += slopes_[axis][k] * slopes_[axis][k];
      }
      if (curvature == 0) continue;
      const double reach = radius * width(axis);
      // Half steps share a change among the axes that can make it.
      const double moved = inside(axis, std::clamp(point[axis] - gradient / curvature / 2,
                                                   from.point[axis] - reach, from.point[axis] + reach));
      for (std::size_t k = 0; k < scores.size(); ++k) scores[k] += slopes_[axis][k] * (moved - point[axis]);
      point[axis] = moved;
    }
    return point;
  }

  Scored descend(const Point& start, std::uint64_t samples, double radius, int most_steps) {
    Scored best = score_one(start, samples);
    bool slopes_work = !slopes_.empty();
    for (int step = 0; step < most_steps && !best.scores.empty() && !is_within(best, 0.5, samples); ++step) {
      std::optional<Scored> probe;
      if (!slopes_work) probe = measure_slopes(best.point, radius, std::min(samples, slope_samples));
      Scored next = score_one(predicted_best(best, 2 * radius), samples);
      if (probe && samples <= slope_samples && probe->miss < std::min(next.miss, best.miss)) next = *probe;
      const double length = distance(next.point, best.point);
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

  // To a tenth of the width or so at first, then to one more digit at a time.
  Point rounded(const Scored& best, std::uint64_t samples) const {
    constexpr int most_digits = 6;
    const double rough_limit = score_one(best.point, rough_samples).miss + 3 * standard_error(rough_samples);
    for (int digits = 0; digits < most_digits; ++digits) {
      Point point = best.point;
      for (std::size_t axis = 0; axis < box_.size(); ++axis) {
        double unit = 1;
        while (unit * 50 <= width(axis)) unit *= 10;
        while (unit * 5 > width(axis)) unit /= 10;
        for (int i = 0; i < digits; ++i) unit /= 10;
        point[axis] = inside(axis, std::round(point[axis] / unit) * unit + 0.0);
      }
      if (score_one(point, rough_samples).miss > rough_limit) continue;
      const double allowance = best.miss == 0 ? 0 : standard_error(samples);
      if (score_one(point, samples).miss <= best.miss + allowance) return point;
    }
    return best.point;
  }

  const SearchRequest& request_;
  const std::vector<Interval>& box_;
  std::vector<Scores> slopes_;  // by axis
};

}  // namespace

Point search(const SearchRequest& request) { return Searcher(request).run(); }

}  // namespace oddsmith::stats
