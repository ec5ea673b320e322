// Points scattered over an area.
#pragma once

#include "oddsmith/odds/scatter.h"
#include "oddsmith/run/host.h"
#include "oddsmith/run/odds/kinds.h"

namespace oddsmith::run {

struct PointsRequest : KindOptions {
  odds::ScatterRequest scatter;

  Options options() {
    // "8" is 8x8.
    const auto parse_grid = [](const std::string& given) {
      const std::size_t by = given.find_first_of("xX");
      return odds::Grid{parse_count(given.substr(0, by)), parse_count(given.substr(by + 1))};
    };
    return {kind_option(scatter.kind, odds::point_kind_names),
            count("--samples", scatter.samples, "How many points")
                .by_default("256, or what --grid or --radius holds"),
            value("--width", "X", scatter.area.width, parse_number, "Of the area").by_default("1"),
            value("--height", "X", scatter.area.height, parse_number, "Of the area").by_default("1"),
            only_for({"jittered"}, value("--grid", "CxR", scatter.grid, parse_grid,
                                         "columns and rows of cells, such as 8x8")),
            only_for({"jittered"}, count("--per-cell", scatter.per_cell, "points in each cell", 1)),
            only_for({"poisson"}, value("--radius", "X", scatter.radius, parse_number,
                                        "the least distance between points")),
            stream_options(scatter.seed, scatter.generator)};
  }
};

inline std::vector<sampling::Point> perform(const PointsRequest& request, const Host& /*host*/) {
  request.check(odds::point_kind_names.at(static_cast<std::size_t>(request.scatter.kind)));
  return odds::scatter(request.scatter);
}

}  // namespace oddsmith::run
