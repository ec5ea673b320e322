#include "oddsmith/io/dice_log/cells.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "oddsmith/base/numbers.h"

namespace oddsmith::io {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

bool strip_prefix(std::string_view& text, std::string_view prefix) {
  return text.starts_with(prefix) && (text.remove_prefix(prefix.size()), true);
}

bool strip_suffix(std::string_view& text, std::string_view suffix) {
  return text.ends_with(suffix) && (text.remove_suffix(suffix.size()), true);
}

constexpr std::string_view no_break_space = "\u00A0";

}  // namespace

bool is_among(std::string_view word, LogWords words) {
  const auto same_letter = [](unsigned char a, char b) {
    return (a >= 'A' && a <= 'Z' ? a - 'A' + 'a' : a) == static_cast<unsigned char>(b);
  };
  return std::ranges::any_of(
      words, [&](std::string_view each) { return std::ranges::equal(word, each, same_letter); });
}

std::optional<std::int64_t> whole_number_in(std::string_view cell, bool signs_are_faces) {
  if (cell.size() == 1 && is_digit(cell[0])) return cell[0] - '0';
  strip_prefix(cell, no_break_space);
  strip_suffix(cell, no_break_space);
  // The ends of a list that commas have split. Accountants write -3 as "(3)", so that is no 3.
  if (!strip_prefix(cell, "(")) strip_suffix(cell, ")");
  strip_prefix(cell, "[");
  strip_suffix(cell, "]");
  const bool is_negative = strip_prefix(cell, "-") || strip_prefix(cell, "\u2212");
  const bool is_signed = is_negative || strip_prefix(cell, "+");
  std::int64_t value = 1;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  if (cell.empty() ? !(is_signed && signs_are_faces) : error != std::errc{} || cell.front() == '-')
    return std::nullopt;
  const std::string_view rest = cell.substr(end - cell.data());
  if (rest.starts_with(',')) {
    // "6,0" is a spreadsheet's 6, but "1,000" is no 1.
    if (rest.size() == 1 || rest.size() == 4 || rest.find_first_not_of('0', 1) != std::string_view::npos)
      return std::nullopt;
  } else if (!rest.empty()) {
    double real = 0.5;  // Stays so if the number is out of range.
    if (std::from_chars(cell.data(), cell.data() + cell.size(), real).ptr != cell.data() + cell.size() ||
        real != std::floor(real) || real > 0x1p53) {
      return std::nullopt;
    }
    value = static_cast<std::int64_t>(real);
  }
  return is_negative ? -value : value;
}

std::optional<std::int64_t> count_in(std::string_view cell) {
  if (cell.size() > 4 && cell[cell.size() - 4] == '.') return std::nullopt;  // 3.000 may be 3 or 3,000.
  if (const auto count = whole_number_in(cell)) return count;
  std::string digits;
  while (cell.size() > 3) {
    digits.insert(0, cell.substr(cell.size() - 3));
    cell.remove_suffix(3);
    const auto is_next = [&](std::string_view mark) { return strip_suffix(cell, mark); };
    if (std::ranges::none_of(std::initializer_list<std::string_view>{",", " ", "'", no_break_space, "\u202F"},
                             is_next))
      return std::nullopt;
  }
  return whole_number_in(digits.insert(0, cell));
}

std::optional<std::int64_t> open_end_in(std::string_view cell) {
  const bool is_open = strip_suffix(cell, "+") || strip_suffix(cell, " or more") ||
                       strip_prefix(cell, ">=") || strip_prefix(cell, "\u2265");
  return is_open ? whole_number_in(trim(cell)) : std::nullopt;
}

bool split_dice(std::string_view cell, std::vector<std::int64_t>& faces) {
  faces.clear();
  if (cell.find_first_not_of(decimal_digits) == std::string_view::npos) {
    for (const char digit : cell) faces.push_back(digit - '0');
    return faces.size() > 1;
  }
  cell = cell.substr(0, cell.find('='));
  if (cell.find_first_not_of("0123456789 ,;-+/&()[]") != std::string_view::npos) return false;
  for (std::size_t at = cell.find_first_of(decimal_digits); at != std::string_view::npos;
       at = cell.find_first_of(decimal_digits, at)) {
    std::uint8_t face = 0;
    const auto [end, error] = std::from_chars(cell.data() + at, cell.data() + cell.size(), face);
    if (error != std::errc{}) return false;
    const bool is_negative =
        at > 0 && cell[at - 1] == '-' && (at == 1 || cell.find_first_of(" ,;([", at - 2) == at - 2);
    faces.push_back(is_negative ? -face : face);
    at = end - cell.data();
  }
  return faces.size() > 1;
}

bool means_missing(std::string_view cell) {
  return cell.empty() || is_among(cell, {".", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-", "--",
                                         "\u2013", "\u2014"});
}

bool names_dice(std::string_view cell) {
  const std::string name = plain_name(cell);
  const std::size_t d = name.find_first_not_of(decimal_digits);
  if (d == std::string::npos || name[d] != 'd') return false;
  const std::string_view sides = std::string_view(name).substr(d + 1);
  return sides == "f" || sides == "%" || whole_number_in(sides).value_or(0) > 1;
}

std::string plain_name(std::string_view name) {
  std::string plain;
  for (const unsigned char c : name) {
    const bool is_gap = c == '_' || c == '.' || std::isspace(c) != 0;
    if (!is_gap || !plain.ends_with(' ')) plain += is_gap ? ' ' : static_cast<char>(std::tolower(c));
  }
  return std::string(trim(plain));
}

ColumnRole role_by_name(std::string_view name) {
  const std::string plain = plain_name(name);
  const std::string_view last_word = std::string_view(plain).substr(plain.rfind(' ') + 1);
  const std::string_view stem = std::string_view(plain).substr(0, plain.find_first_of(" 0123456789"));
  const LogWords counts = {"count",    "counts",      "freq",  "frequency",
                           "observed", "occurrences", "times", "tally"};
  if (is_among(last_word, counts) || is_among(stem, {"times", "frequency"}) ||
      plain.starts_with("number of "))
    return ColumnRole::count;
  if (is_among(last_word, {"total", "sum"}) || is_among(stem, {"total", "sum"})) return ColumnRole::total;
  const LogWords others = {"#",        "no",      "nr",    "id",         "index",   "idx",    "row",
                           "rownames", "turn",    "round", "move",       "trial",   "game",   "match",
                           "session",  "player",  "user",  "seat",       "team",    "date",   "day",
                           "month",    "year",    "time",  "timestamp",  "episode", "seed",   "modifier",
                           "mod",      "bonus",   "dc",    "damage",     "sides",   "double", "doubles",
                           "expected", "percent", "%",     "probability"};
  if (is_among(last_word, others) || plain.ends_with('#') ||
      is_among(plain, {"roll number", "throw number", "unnamed: 0"}))
    return ColumnRole::other;
  const LogWords rolls = {"d", "die", "dice", "roll", "rolls", "face", "result", "value", "natural"};
  return is_among(stem, rolls) || is_among(last_word, rolls) || names_dice(plain) ? ColumnRole::roll
                                                                                  : ColumnRole::unknown;
}

}  // namespace oddsmith::io
