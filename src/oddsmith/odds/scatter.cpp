#include "oddsmith/odds/scatter.h"

#include <algorithm>
#include <cmath>

#include "oddsmith/base/error.h"
#include "oddsmith/odds/sampler.h"

namespace oddsmith::odds {
namespace {

using sampling::Point;

Grid grid_for(const ScatterRequest& request, std::uint64_t count) {
  const std::uint64_t cells = std::max<std::uint64_t>(1, count / request.per_cell);
  const double across = std::sqrt(static_cast<double>(cells) * request.area.width / request.area.height);
  const std::uint64_t most = std::min(cells, sampling::JitteredPoints::max_side);
  const std::uint64_t columns = std::clamp<std::uint64_t>(static_cast<std::uint64_t>(across), 1, most);
  return {columns, std::min(cells / columns, most)};
}

template <class Generator>
std::vector<Point> disk_points(const ScatterRequest& request, std::uint64_t count, Generator& generator) {
  if (!request.radius) return value_or_throw(sampling::poisson_disk_of(generator, count, request.area));
  auto points = value_or_throw(sampling::poisson_disk(generator, *request.radius, request.area));
  if (request.samples > points.size())
    throw Error("only {} points fit at a radius of {}, not {}", points.size(), *request.radius, count);
  points.resize(request.samples.value_or(points.size()));
  return points;
}

template <class Generator>
std::vector<Point> points_from(const ScatterRequest& request, std::uint64_t count, Generator& generator) {
  if (request.kind == PointKind::poisson) return disk_points(request, count, generator);
  std::vector<Point> points(count);
  if (request.kind == PointKind::jittered) {
    const Grid grid = request.grid.value_or(grid_for(request, count));
    auto cells = value_or_throw(sampling::JitteredPoints::make(grid.columns, grid.rows));
    for (Point& point : points) point = cells.draw(generator);
  } else if (request.kind == PointKind::r2) {
    auto sequence = sampling::R2Points::shifted(generator);
    for (Point& point : points) point = sequence.next();
  } else {
    for (Point& point : points) point = sampling::PlainPoints::draw(generator);
  }
  for (Point& point : points) point = {point.x * request.area.width, point.y * request.area.height};
  return points;
}

}  // namespace

std::vector<Point> scatter(const ScatterRequest& request) {
  if (const auto error = sampling::check_area(request.area)) throw Error(error->message());
  if (request.per_cell == 0) throw Error("a cell needs at least one point");
  double count = default_points;
  if (request.grid) count = 1.0 * request.grid->columns * request.grid->rows * request.per_cell;
  if (request.samples) count = static_cast<double>(*request.samples);
  if (count > max_points) throw Error("{} points are over the limit of 2,000,000", count);
  AnyGenerator any_generator = make_generator(request.generator, request.seed);
  return std::visit(
      [&](auto& generator) { return points_from(request, static_cast<std::uint64_t>(count), generator); },
      any_generator);
}

double least_distance(std::vector<Point> points) {
  std::ranges::sort(points, {}, &Point::x);
  double least_square = HUGE_VAL;
  for (auto left = points.begin(); left != points.end(); ++left) {
    for (auto right = left + 1; right != points.end(); ++right) {
      const double dx = right->x - left->x;
      const double dy = right->y - left->y;
      if (dx * dx >= least_square) break;
      least_square = std::min(least_square, dx * dx + dy * dy);
    }
  }
  return std::sqrt(least_square);
}

}  // namespace oddsmith::odds
