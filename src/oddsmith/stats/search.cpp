#include "oddsmith/stats/search.h"

#include <limits>
#include <numeric>
#include <optional>
#include <utility>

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
      const Scored found = explore(spread[i].point, rough_samples, box_.size() == 1 ? 0.025 : 0.125, 24);
      if (found.miss < best.miss) best = found, best_slopes = slopes_;
    }
    slopes_ = best_slopes;
    // More samples cannot close a wide gap.
    std::uint64_t samples = rough_samples;
    for (const std::uint64_t more : {slope_samples, request_.samples}) {
      if (!is_within(best, 8, samples) || (more <= samples && samples > rough_samples)) break;
      samples = more;
      // A scan would cost too much at the full count.
      best = samples <= slope_samples ? explore(best.point, samples, 0.03, 6)
                                      : descend(best.point, samples, 0.03, 6);
    }
    return best.point == request_.start ? best.point : rounded(best, samples);
  }

 private:
  double width(std::size_t axis) const { return box_[axis].high - box_[axis].low; }
  double inside(std::size_t axis, double x) const { return std::clamp(x, box_[axis].low, box_[axis].high); }
  Point moved(Point point, std::size_t axis, double x) const {
    point[axis] = inside(axis, x);
    return point;
  }

  double standard_error(std::uint64_t samples) const {
    return 1 / std::sqrt(static_cast<double>(std::min(samples, request_.samples)));
  }
  bool is_within(const Scored& scored, double errors, std::uint64_t samples) const {
    return scored.miss <= errors * standard_error(samples);
  }

  double miss_of(const Scores& scores) const {
    double squares = 0;
    for (std::size_t k = 0; k < scores.size(); ++k) {
      const double over = excess(scores[k], request_.goals[k]);
      squares += over * over;
    }
    return scores.empty() ? Scored().miss : std::sqrt(squares);
  }

  std::vector<Scored> score_all(const std::vector<Point>& points, std::uint64_t samples) const {
    std::vector<Scored> all;
    for (const Scores& scores : request_.score(points, std::min(samples, request_.samples)))
      all.push_back({points[all.size()], scores, miss_of(scores)});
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

  // Central differences, over a span that changes the scores by about as much as they have yet to move: a
  // wider one may reach past all the action. Returns the best of the points that it scored.
  Scored measure_slopes(const Scored& at, double radius, std::uint64_t samples) {
    constexpr int most_narrowings = 6;
    const double wanted_change = 2 * std::max(at.miss, 4 * standard_error(rough_samples));
    slopes_.resize(box_.size(), Scores(request_.goals.size()));
    Scored best;
    for (std::size_t axis = 0; axis < box_.size(); ++axis) {
      double reach = radius * width(axis);
      for (int i = 0; i < most_narrowings && (i == 0 || reach * steepest(axis) > wanted_change); ++i) {
        if (steepest(axis) > 0) reach = std::min(reach, wanted_change / steepest(axis) / 2);
        const std::vector<Scored> ends = score_all(
            {moved(at.point, axis, at.point[axis] - reach), moved(at.point, axis, at.point[axis] + reach)},
            samples);
        const Scored &low = ends[0].scores.empty() ? at : ends[0],
                     &high = ends[1].scores.empty() ? at : ends[1];
        const double span = high.point[axis] - low.point[axis];
        for (std::size_t k = 0; k < at.scores.size(); ++k)
          slopes_[axis][k] = span > 0 ? (high.scores[k] - low.scores[k]) / span : 0;
        best = std::ranges::min({best, low, high}, {}, &Scored::miss);
      }
    }
    return best;
  }

  double steepest(std::size_t axis) const {
    return std::abs(std::ranges::max(slopes_[axis], {}, [](double slope) { return std::abs(slope); }));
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
      const double next = inside(axis, std::clamp(point[axis] - gradient / curvature / 2,
                                                  from.point[axis] - reach, from.point[axis] + reach));
      for (std::size_t k = 0; k < scores.size(); ++k) scores[k] += slopes_[axis][k] * (next - point[axis]);
      point[axis] = next;
    }
    return point;
  }

  Scored descend(const Point& start, std::uint64_t samples, double radius, int most_steps) {
    Scored best = score_one(start, samples);
    bool slopes_work = !slopes_.empty();
    for (int step = 0; step < most_steps && !best.scores.empty() && !is_within(best, 0.5, samples); ++step) {
      std::optional<Scored> probe;
      if (!slopes_work) probe = measure_slopes(best, radius, std::min(samples, slope_samples));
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

  // The best point met while halving the gap between two on either side of goal k.
  Scored bisected(Scored low, Scored high, std::size_t axis, std::size_t k, std::uint64_t samples) const {
    constexpr int most_halvings = 30;
    const auto over = [&](const Scored& scored) { return excess(scored.scores[k], request_.goals[k]); };
    Scored best;
    if (low.scores.empty() || high.scores.empty() || over(low) * over(high) >= 0) return best;
    for (int i = 0; i < most_halvings; ++i) {
      const Scored middle =
          score_one(moved(low.point, axis, std::midpoint(low.point[axis], high.point[axis])), samples);
      if (middle.miss < best.miss) best = middle;
      if (middle.scores.empty() || std::abs(over(middle)) <= standard_error(samples) / 4) break;
      (over(middle) * over(low) > 0 ? low : high) = middle;
    }
    return best;
  }

  // A plateau has no slope to follow. This looks along the whole of each axis in turn, and closes in wherever
  // a score passes its goal, however steeply.
  Point scanned(const Point& start, std::uint64_t samples) const {
    constexpr int strides = 8;
    Point point = start;
    for (std::size_t axis = 0; axis < box_.size(); ++axis) {
      std::vector<Point> points = {point};
      for (int i = 0; i <= strides; ++i)
        points.push_back(moved(point, axis, box_[axis].low + width(axis) * i / strides));
      std::vector<Scored> line = score_all(points, samples);
      Scored best = std::ranges::min(line, {}, &Scored::miss);
      std::ranges::stable_sort(line, {}, &Scored::point);
      for (std::size_t i = 0; i + 1 < line.size(); ++i) {
        for (std::size_t k = 0; k < request_.goals.size(); ++k)
          best = std::ranges::min(best, bisected(line[i], line[i + 1], axis, k, samples), {}, &Scored::miss);
      }
      point = best.point;
    }
    return point;
  }

  // Descends, and scans for a way on where that stalls. Leaves the slopes of the point that it returns.
  Scored explore(const Point& start, std::uint64_t samples, double radius, int most_steps) {
    constexpr int most_scans = 4;
    Scored best = descend(start, samples, radius, most_steps);
    for (int scans = 0; scans < most_scans && !is_within(best, 1, samples); ++scans) {
      const Point point = scanned(best.point, std::max(samples / 4, spread_samples));
      if (point == best.point) break;
      const std::vector<Scores> best_slopes = std::exchange(slopes_, {});
      const Scored found = descend(point, samples, radius, most_steps);
      if (found.miss >= 0.9 * best.miss) {
        slopes_ = best_slopes;
        break;
      }
      best = found;
    }
    return best;
  }

  // A count or a threshold acts alike from one whole number to the next, and the whole one is what to type.
  Point made_whole(const Scored& rough) const {
    Point point = rough.point;
    for (std::size_t axis = 0; axis < box_.size(); ++axis) {
      const double nearest = std::round(point[axis]);
      if (width(axis) < 2 || nearest == point[axis]) continue;
      for (const double whole : {nearest, nearest + (nearest < point[axis] ? 1 : -1)}) {
        if (inside(axis, whole) != whole) continue;
        if (score_one(moved(point, axis, whole), rough_samples).scores != rough.scores) continue;
        point[axis] = whole + 0.0;
        break;
      }
    }
    return point;
  }

  // To a tenth of the width or so at first, then to one more digit at a time.
  Point rounded(const Scored& best, std::uint64_t samples) const {
    constexpr int most_digits = 10;
    const Scored rough = score_one(best.point, rough_samples);
    if (best.scores.empty() || rough.scores.empty()) return best.point;
    const Point whole = made_whole(rough);
    Point tried;
    for (int digits = 0; digits < most_digits; ++digits) {
      Point point = whole;
      for (std::size_t axis = 0; axis < box_.size(); ++axis) {
        double unit = 1;
        while (unit * 50 <= width(axis)) unit *= 10;
        while (unit * 5 > width(axis)) unit /= 10;
        for (int i = 0; i < digits; ++i) unit /= 10;
        point[axis] = inside(axis, std::round(point[axis] / unit) * unit + 0.0);
      }
      if (std::exchange(tried, point) == point) continue;
      // With common random numbers, few samples tell how far the scores move.
      Scores expected = score_one(point, rough_samples).scores;
      for (std::size_t k = 0; k < expected.size(); ++k) expected[k] += best.scores[k] - rough.scores[k];
      if (miss_of(expected) > best.miss + standard_error(samples)) continue;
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
