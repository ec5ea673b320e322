// The points of a kind for a seed.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "oddsmith/odds/any_generator.h"
#include "oddsmith/sampling/poisson_disk.h"

namespace oddsmith::odds {

enum class PointKind { plain, jittered, poisson, r2 };

inline constexpr std::array<std::string_view, 4> point_kind_names = {"plain", "jittered", "poisson", "r2"};
inline constexpr std::uint64_t default_points = 256;
inline constexpr std::uint64_t max_points = sampling::max_disk_points;

struct Grid {
  std::uint64_t columns = 1;
  std::uint64_t rows = 1;
};

struct ScatterRequest {
  PointKind kind = PointKind::plain;
  // Without it: all that fit for a radius, `per_cell` in each cell for a grid, and otherwise default_points.
  std::optional<std::uint64_t> samples = std::nullopt;
  std::uint64_t seed = 1;
  std::string generator{default_generator};
  sampling::Area area = {};
  std::optional<Grid> grid = std::nullopt;  // jittered; without it, near-square cells of `per_cell` points
  std::uint64_t per_cell = 4;
  std::optional<double> radius = std::nullopt;  // poisson; without it, about the largest that fits
};

// Throws Error for bad settings.
std::vector<sampling::Point> scatter(const ScatterRequest& request);

// The distance between the closest two of two or more points.
double least_distance(std::vector<sampling::Point> points);

}  // namespace oddsmith::odds
