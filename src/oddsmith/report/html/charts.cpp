#include "oddsmith/report/html/charts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "oddsmith/report/html/blocks.h"

namespace oddsmith::report::html {
namespace {

// On a circle of radius 100, after so many turns from the top.
std::string rim_point(double turns) {
  const double angle = 2 * std::numbers::pi * turns;
  return coordinate_text(100 * std::sin(angle)) + " " + coordinate_text(-100 * std::cos(angle));
}

// What happens at all must show, even at the end of a full bar.
std::vector<Fields> bar_parts(const Bar& row) {
  const auto width_of = [](double fraction) { return fraction > 0 ? std::max(0.4, 100 * fraction) : 0; };
  double total = 0, start = 0;
  for (const Part& part : row.parts) total += width_of(part.fraction);
  std::vector<Fields> parts;
  for (const auto& [fraction, colour, tip] : row.parts) {
    const double width = width_of(fraction) * std::min(1.0, 100 / total);
    if (width == 0) continue;
    parts.push_back({{"x", start},
                     {"width", width},
                     {"colour", colour_class(colour)},
                     {"tip", tip.empty() ? row.name + " " + row.value : tip}});
    start += width;
  }
  return parts;
}

}  // namespace

Html bars(const std::vector<Bar>& rows) {
  std::vector<Fields> items;
  items.reserve(rows.size());
  for (const Bar& row : rows) {
    items.push_back(
        {{"name", wrappable(row.name)}, {"parts", bar_parts(row)}, {"value", row.value}, {"note", row.note}});
  }
  return rows.empty() ? Html() : render("bars", {{"rows", items}});
}

Html pie(const std::vector<Part>& slices) {
  std::vector<Fields> items;
  double start = 0;
  for (const auto& [fraction, colour, tip] : slices) {
    if (!(fraction > 0)) continue;
    // In two arcs, since one cannot make a full circle.
    const std::string path =
        fmt::format("M{}{}A100 100 0 0 1 {}A100 100 0 0 1 {}Z", fraction < 1 ? "0 0L" : "", rim_point(start),
                    rim_point(start + fraction / 2), rim_point(start + fraction));
    items.push_back({{"path", path}, {"colour", colour_class(colour)}, {"tip", tip}});
    start += fraction;
  }
  return render("pie", {{"slices", items}});
}

Html shaded_grid(const Grid& grid) {
  std::vector<Fields> columns, rows;
  columns.reserve(grid.columns.size());
  for (const std::string& name : grid.columns) columns.push_back({{"name", wrappable(name)}});
  for (const auto& [name, cells] : grid.rows) {
    std::vector<Fields> items;
    for (const Cell& cell : cells) {
      items.push_back({{"value", cell.value},
                       {"shade", std::clamp(cell.shade, 0.0, 1.0)},
                       {"colour", colour_class(cell.colour)},
                       {"note", cell.note},
                       {"tip", cell.tip},
                       {"is_marked", cell.is_marked}});
    }
    rows.push_back({{"name", wrappable(name)}, {"cells", items}});
  }
  if (rows.empty()) return {};
  return render("grid", {{"row_title", grid.row_title},
                         {"column_title", grid.column_title},
                         {"span", std::to_string(columns.size())},
                         {"columns", columns},
                         {"rows", rows}});
}

}  // namespace oddsmith::report::html
