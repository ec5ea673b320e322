#include "oddsmith/io/dice_log/shapes.h"

#include <algorithm>
#include <set>

#include "oddsmith/dice/dice.h"

namespace oddsmith::io {
namespace {

std::size_t steps_of(const LogColumn& column, std::int64_t least, std::int64_t most) {
  std::size_t steps = 0;
  for (std::size_t i = 1; i < column.numbers.size(); ++i) {
    const double step =
        static_cast<double>(column.numbers[i].value) - static_cast<double>(column.numbers[i - 1].value);
    steps += step >= static_cast<double>(least) && step <= static_cast<double>(most);
  }
  return steps;
}

}  // namespace

bool counts_up(const LogColumn& column) {
  return column.numbers.size() > 1 && steps_of(column, 1, 1) + 1 == column.numbers.size();
}

bool looks_like_index(const LogColumn& column) {
  const std::size_t steps = column.numbers.size() - 1;
  if (column.numbers.front().value > 1'000'000 || (counts_up(column) && (column.place == 0 || steps > 4)))
    return true;
  if (steps < 12 || steps_of(column, 0, 0) == steps) return false;
  return steps_of(column, 0, INT64_MAX) == steps || steps_of(column, INT64_MIN, 0) == steps ||
         10 * steps_of(column, 1, 1) >= 8 * steps;
}

bool is_constant_and_no_face(const LogColumn& column) {
  const std::int64_t value = column.numbers.front().value;
  return column.numbers.size() > 12 && steps_of(column, 0, 0) + 1 == column.numbers.size() &&
         (value == 0 || std::cmp_greater(value, dice::max_column_sides));
}

bool counts_up_or_down(const LogColumn& column) {
  return counts_up(column) ||
         (column.numbers.size() > 3 && steps_of(column, -1, -1) + 1 == column.numbers.size());
}

bool lists_values(const LogColumn& column) {
  return (column.role == ColumnRole::total ||
          is_among(column.name, {"face", "side", "value", "result", "outcome"})) &&
         counts_up_or_down(column);
}

bool is_packed_text(const LogColumn& column) {
  return !column.is_numeric() && 2 * column.packed > column.filled;
}

std::vector<std::int64_t> packed_faces(const LogHead& head, const LogColumn& column) {
  std::vector<std::int64_t> all;
  std::vector<std::int64_t> faces;
  for (const KeptRow& row : head.rows) {
    if (split_dice(row.at(column.place), faces)) all.insert(all.end(), faces.begin(), faces.end());
  }
  return all;
}

bool often_outside(const std::vector<std::int64_t>& faces, std::int64_t low, std::int64_t high) {
  const auto outside =
      std::ranges::count_if(faces, [=](std::int64_t face) { return face < low || face > high; });
  return outside > 4 + std::ssize(faces) / 12;
}

bool span_differently(const std::vector<std::int64_t>& a, const std::vector<std::int64_t>& b) {
  const auto leaves = [](const auto& faces, const auto& others) {
    return others.size() >= 40 && often_outside(faces, std::ranges::min(others), std::ranges::max(others));
  };
  return leaves(a, b) || leaves(b, a);
}

bool has_no_repeats(const LogColumn& column) {
  std::set<std::int64_t> seen;
  return std::ranges::all_of(column.numbers,
                             [&](const LogValue& cell) { return seen.insert(cell.value).second; });
}

}  // namespace oddsmith::io
