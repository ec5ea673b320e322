#include "oddsmith/io/dice_log/asides.h"

#include <algorithm>

#include "oddsmith/io/dice_log/cells.h"

namespace oddsmith::io {
namespace {

bool has_numeral(std::string_view text) { return std::ranges::any_of(text, is_digit); }

// "2024-03-01" or "1/3/2024", but not the dice "1-3-2" or "10-12-20".
bool is_full_date(std::string_view cell) {
  if (cell.size() < 8 || cell.size() > 10 ||
      cell.find_first_not_of("0123456789-/.") != std::string_view::npos)
    return false;
  return cell.find_first_of("-/.") == 4 || cell.find_last_of("-/.") == cell.size() - 5;
}

// A mistyped roll ("x", "six", "about 5") is none of these, and neither is a throw with a label.
bool is_heading_or_remark(std::span<const std::string_view> cells) {
  const std::string_view first = cells.front();
  if (is_digit(first.front())) return cells.size() == 1 && is_full_date(first);
  if (first.starts_with("//")) return true;
  if (first.size() >= 3 && first.find_first_not_of("-=*_`") >= 3) return true;
  const std::string_view word = {first.begin(),
                                 std::ranges::find_if(first, [](char c) { return c == ' ' || c == ':'; })};
  if (is_among(word, {"game", "session", "match", "round", "set", "part", "day", "night", "week", "note",
                      "notes", "source"}))
    return std::ranges::count_if(cells, has_numeral) <= 1 && (cells.size() == 1 || !has_numeral(first));
  // A sentence, whether or not blanks have split it.
  if (std::ranges::any_of(cells, has_numeral)) return false;
  return cells.size() == 1 ? std::ranges::count(first, ' ') >= 2
                           : cells.size() > 3 && std::ranges::none_of(cells, means_missing) &&
                                 std::ranges::count(cells, "+") == 0;
}

}  // namespace

std::string_view LogAsides::kind_of(std::span<const std::string_view> cells) const {
  if (is_surely_none(cells)) return "";
  std::string_view label = cells.front();
  if (label.ends_with(':')) label.remove_suffix(1);
  if (is_among(label, {"total", "totals", "grand total", "sum", "mean", "average", "avg"}) ||
      (has_statistics &&
       is_among(label, {"count", "min", "max", "median", "mode", "sd", "stdev", "std dev", "variance"}))) {
    return "summary row";
  }
  return has_headings && is_heading_or_remark(cells) ? "heading" : "";
}

}  // namespace oddsmith::io
