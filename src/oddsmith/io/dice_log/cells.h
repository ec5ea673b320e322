// The values in the cells of a dice log, as people and bots type them.
#pragma once

#include <vector>

#include "oddsmith/io/dice_log/words.h"
#include "oddsmith/io/sheet/sheet.h"

namespace oddsmith::io::logs {

using Values = std::vector<std::int64_t>;

enum class Notation : std::uint8_t {
  number,  // "17", "-1", "4.0", "4e+00" or "nat 20"
  packed,  // "6-5", "6+5=11", "(6, 5)" or, as in backgammon, "65"
  fate,    // "+", "-1" or "+-0+"
  coins,   // "Heads" or "HTTH"; heads is 1 and tails is 2
};

// Replaces `values` with those of a cell. Returns whether the whole cell is in that notation.
bool read_cell(Notation notation, std::string_view cell, Values& values);
bool is_in(Notation notation, std::string_view cell);

// A whole number, in which "3,246" and "3 246" are thousands.
std::optional<std::int64_t> count_in(std::string_view cell);
// The 10 of "10+", ">=10" or "10 or more".
std::optional<std::int64_t> open_end_in(std::string_view cell);
// One of those, or a spoken roll.
std::optional<std::int64_t> number_in(std::string_view cell);
inline bool holds_number(std::string_view cell) { return number_in(cell).has_value(); }
// Empty, "NA", "?", "-" and the like.
bool is_gap(std::string_view cell);

// Dice as a bot shows them, with their name and then their faces: "Ann rolls 2d20 (6, 4) + 3 = 9".
struct Announcement {
  std::size_t count = 1, sides = 100;
  Values faces = {};  // fewer than `count` if the bot shows only a total
};
std::vector<Announcement> announcements_in(std::string_view text);

// A row that outlives the call that gave it.
struct KeptRow {
  std::uint64_t line = 0;
  std::vector<std::string> cells = {};
  char separator = 0;
  mutable std::vector<std::string_view> views = {};

  operator Row() const {
    views.assign(cells.begin(), cells.end());
    return {line, views, separator};
  }
};

inline KeptRow keep(const Row& row) {
  return {row.line, {row.cells.begin(), row.cells.end()}, row.separator};
}

std::string_view cell_at(const auto& row, std::size_t column) {
  return column < row.cells.size() ? std::string_view(row.cells[column]) : "";
}

// The first `most` at most.
auto first_of(const auto& items, std::size_t most) {
  return std::span(items).first(std::min(items.size(), most));
}

// Where blanks have split one cell in two, as `are_one` tells, joins them again.
KeptRow rejoined(KeptRow row, bool (*are_one)(const std::string& left, const std::string& right));

// Throws an Error whose advice ends with how to skip the line.
[[noreturn]] void refuse_line(std::uint64_t line, std::string_view cause_and_advice);

// The cells from `first` on, much as they were typed.
std::string text_of(const auto& row, std::size_t first = 0) {
  std::string text;
  for (std::size_t i = first; i < row.cells.size(); ++i)
    text.append(text.empty() ? "" : row.separator == ' ' ? " " : ", ").append(row.cells[i]);
  return text;
}

}  // namespace oddsmith::io::logs
