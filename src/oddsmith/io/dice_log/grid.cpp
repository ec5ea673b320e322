#include "oddsmith/io/dice_log/grid.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "oddsmith/base/error.h"

namespace oddsmith::io {
namespace {

constexpr std::size_t least_grid_sides = 4;

struct PairGrid {
  std::size_t first_row = 0;
  std::size_t sides = 0;
  bool is_labelled = false;
  std::size_t margin = 0;  // empty columns to its left
};

bool is_face_label(std::string_view cell, std::size_t face) {
  return whole_number_in(cell) == static_cast<std::int64_t>(face + 1);
}

// A row that counts 1, 2, 3 ... from its first or second cell, over just as many rows that start so.
std::optional<PairGrid> labelled_grid(const std::vector<KeptRow>& rows) {
  for (std::size_t top = 0; top + 1 < rows.size(); ++top) {
    const auto& below = rows[top + 1].cells;
    const std::size_t margin = std::ranges::find_if_not(below, &std::string::empty) - below.begin();
    const std::size_t corner = margin + (is_face_label(rows[top].at(margin), 0) ? 0 : 1);
    std::size_t across = 0;
    while (is_face_label(rows[top].at(corner + across), across)) ++across;
    if (across < least_grid_sides) continue;
    std::size_t down = 0;
    while (top + 1 + down < rows.size() && is_face_label(rows[top + 1 + down].at(margin), down)) ++down;
    if (down != across) continue;
    // Notes and a row of totals may follow, but no more of a log.
    const auto has_count = [&](const KeptRow& row) { return count_in(row.at(margin + 1)).has_value(); };
    if (std::ranges::count_if(std::span(rows).subspan(top + 1 + down), has_count) <= 1)
      return PairGrid{top + 1, across, true, margin};
  }
  return std::nullopt;
}

// The last rows make a square of counts, whose first column is no list of faces.
std::optional<PairGrid> bare_grid(const std::vector<KeptRow>& rows) {
  const std::size_t sides = rows.empty() ? 0 : rows.back().cells.size();
  const auto is_counts = [&](const KeptRow& row) {
    return row.cells.size() == sides &&
           std::ranges::all_of(row.cells, [](const std::string& cell) { return count_in(cell).has_value(); });
  };
  const auto first = std::ranges::find_if(rows, is_counts);
  if (sides < least_grid_sides || std::cmp_not_equal(rows.end() - first, sides) ||
      !std::all_of(first, rows.end(), is_counts)) {
    return std::nullopt;
  }
  const auto is_no_step = [](const KeptRow& row, const KeptRow& next) {
    return std::abs(static_cast<double>(count_in(row.at(0)).value_or(0)) -
                    static_cast<double>(count_in(next.at(0)).value_or(0))) != 1;
  };
  if (std::adjacent_find(first, rows.end(), is_no_step) == rows.end()) return std::nullopt;
  return PairGrid{rows.size() - sides, sides, false};
}

// As numbers they would pass for a first row of counts.
void name_dice_along_top(KeptRow& top, const PairGrid& grid) {
  top.cells.assign(grid.margin, "");
  top.cells.emplace_back("face");
  for (std::size_t die = 1; die <= grid.sides; ++die) top.cells.push_back(fmt::format("set {}", die));
}

}  // namespace

bool unfold_grid(std::vector<KeptRow>& rows, const std::optional<dice::Dice>& named, bool is_table) {
  std::optional<PairGrid> grid = labelled_grid(rows);
  if (named && named->count == 1 && is_table && grid) name_dice_along_top(rows[grid->first_row - 1], *grid);
  if (named && named->count != 2) return false;
  if (!grid && is_table) grid = bare_grid(rows);
  if (!grid) return false;
  const auto [first_row, sides, is_labelled, margin] = *grid;
  if (!named || named->sides != sides) {
    const std::string other =
        is_labelled ? fmt::format("pass --counts --dice d{}", sides) : "add a column of faces";
    throw Error({.line = rows[first_row].line},
                "this is a square of counts; pass --dice 2d{} if it "
                "counts pairs, or {} if each column counts one die",
                sides, other);
  }
  const auto begin = rows.begin() + static_cast<std::ptrdiff_t>(first_row);
  for (KeptRow& row : std::span(rows).subspan(first_row)) {
    for (std::size_t i = 0; i < margin && row.cells.size() > 1 && row.cells.front().empty(); ++i)
      row.cells.erase(row.cells.begin());
  }
  std::vector<KeptRow> table(rows.begin(), begin - (is_labelled ? 1 : 0));
  table.push_back({begin->line, {"the die down the side", "the die along the top", "their count"}});
  for (std::size_t down = 0; down < sides; ++down) {
    const KeptRow& row = rows[first_row + down];
    for (std::size_t across = 0; across < sides; ++across) {
      table.push_back({row.line,
                       {std::to_string(down + 1), std::to_string(across + 1),
                        std::string(row.at(across + (is_labelled ? 1 : 0)))}});
    }
  }
  table.insert(table.end(), begin + static_cast<std::ptrdiff_t>(sides), rows.end());
  rows = std::move(table);
  return true;
}

}  // namespace oddsmith::io
