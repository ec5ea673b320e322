// Points no closer than a radius, by Bridson's method ("Fast Poisson disk sampling in arbitrary dimensions",
// 2007): grow outward from one point, trying 30 places in the ring from r to 2r around each. O(points).
// The points lie on a lattice of 2^30 steps a side, so every distance test is exact.
//
//   const std::vector<Point> trees = *poisson_disk(random, /*radius=*/3, {/*width=*/200, /*height=*/100});
//   const std::vector<Point> camps = *poisson_disk_of(random, /*count=*/12, {200, 100});
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "oddsmith/random/strict.h"
#include "oddsmith/random/uniform.h"
#include "oddsmith/sampling/points.h"

namespace oddsmith {
namespace detail {

class DiskPacking {
 public:
  struct Spot {
    std::int32_t x;
    std::int32_t y;
  };

  // A cell is too small to hold two points, and the margin of two cells is wider than the radius.
  DiskPacking(std::int64_t width, std::int64_t height, std::int64_t radius)
      : width_(width),
        height_(height),
        radius_(radius),
        cell_(radius * 7 / 10),
        stride_(width / cell_ + 1 + 2 * margin),
        grid_(static_cast<std::size_t>(stride_ * (height / cell_ + 1 + 2 * margin)), Spot{vacant, vacant}) {}

  template <class Generator>
  std::vector<Spot> fill(Generator& generator) {
    const std::int64_t first_x = uniform_between(generator, 0, width_ - 1);
    std::vector<Spot> spots = {*claim(first_x, uniform_between(generator, 0, height_ - 1))};
    for (std::size_t parent = 0; parent < spots.size(); ++parent) {
      for (int tried = 0; tried < 30;) {
        const std::int64_t dx = uniform_between(generator, -2 * radius_, 2 * radius_);
        const std::int64_t dy = uniform_between(generator, -2 * radius_, 2 * radius_);
        if (is_within(dx, dy, radius_) || !is_within(dx, dy, 2 * radius_)) continue;
        ++tried;
        if (const auto spot = claim(spots[parent].x + dx, spots[parent].y + dy)) spots.push_back(*spot);
      }
    }
    return spots;
  }

 private:
  static constexpr std::int64_t margin = 2;
  static constexpr std::int32_t vacant = -(1 << 30) - 16;  // further than any radius from any point

  static bool is_within(std::int64_t dx, std::int64_t dy, std::int64_t distance) {
    const auto square = [](std::int64_t length) { return static_cast<std::uint64_t>(length * length); };
    return square(dx) + square(dy) < square(distance);
  }

  std::optional<Spot> claim(std::int64_t x, std::int64_t y) {
    if (x < 0 || x >= width_ || y < 0 || y >= height_) return std::nullopt;
    Spot* const own = &grid_[static_cast<std::size_t>((y / cell_ + margin) * stride_ + x / cell_ + margin)];
    // The nearest rows come first, because they most often hold the point that is too close.
    for (const std::int64_t row : {0, -1, 1, -2, 2}) {
      bool is_crowded = false;
      for (std::int64_t column = -margin; column <= margin; ++column) {
        const Spot other = own[row * stride_ + column];
        is_crowded |= is_within(other.x - x, other.y - y, radius_);
      }
      if (is_crowded) return std::nullopt;
    }
    return *own = {static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
  }

  std::int64_t width_;
  std::int64_t height_;
  std::int64_t radius_;
  std::int64_t cell_;
  std::int64_t stride_;
  std::vector<Spot> grid_;
};

}  // namespace detail

namespace sampling {

struct Area {
  double width = 1;
  double height = 1;
};

inline constexpr std::size_t max_disk_points = 2'000'000;

inline std::optional<Error> check_area(Area area) {
  for (const double side : {area.width, area.height}) {
    if (!(side >= 1e-100 && side <= 1e100)) return bad_value("side", side, "is not from 1e-100 to 1e100");
  }
  const double ratio = (std::max)(area.width, area.height) / (std::min)(area.width, area.height);
  if (ratio > 1000) return bad_value("ratio of the sides", ratio, "is over the limit of 1,000");
  return std::nullopt;
}

// Fills the area, which takes about 0.61 × area / radius² points, and returns them in random order.
template <class Generator>
Result<std::vector<Point>> poisson_disk(Generator& generator, double radius, Area area = {}) {
  if (auto error = check_area(area)) return *error;
  const double longer = (std::max)(area.width, area.height);
  if (!(radius > 0 && radius <= longer))
    return bad_value("radius", radius, "is not between 0 and the longer side");
  if (Strict(area.width) * area.height > Strict(radius) * radius * (2.0 * max_disk_points)) {
    return bad_value("radius", radius, "is so small that over 2,000,000 points would fit");
  }
  const Strict step = longer * 0x1p-30;
  const auto steps = [&](double length) { return static_cast<std::int64_t>((length / step).value()); };
  // Two steps more absorb the rounding on the way in and on the way out.
  const auto spots =
      detail::DiskPacking(steps(area.width), steps(area.height), steps(radius) + 2).fill(generator);

  std::vector<Point> points(spots.size());
  for (std::size_t i = 0; i < spots.size(); ++i) {
    const auto place = static_cast<std::size_t>(uniform_below(generator, i + 1));
    points[i] = points[place];
    points[place] = {(step * spots[i].x).value(), (step * spots[i].y).value()};
  }
  return points;
}

// Exactly `count` points, at about the largest radius that fits so many.
template <class Generator>
Result<std::vector<Point>> poisson_disk_of(Generator& generator, std::size_t count, Area area = {}) {
  if (auto error = check_area(area)) return *error;
  if (count > max_disk_points)
    return bad_value("count", static_cast<double>(count), "is over the limit of 2,000,000");
  // A fill holds a little over 0.61 w h / r² + 0.24 (w + h) / r points; solve that for r.
  const Strict wanted = static_cast<double>(std::max<std::size_t>(count, 1));
  const Strict edge = (Strict(area.width) + area.height) * 0.12;
  const Strict root = std::sqrt((edge * edge + wanted * area.width * area.height * 0.61).value());
  Strict radius = (std::min)(((edge + root) / wanted).value(), (std::max)(area.width, area.height));
  for (;; radius *= 0.99) {
    auto points = poisson_disk(generator, radius.value(), area);
    if (points && points->size() < count) continue;
    if (points) points->resize(count);
    return points;
  }
}

}  // namespace sampling
}  // namespace oddsmith
