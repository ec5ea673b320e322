#include "oddsmith/io/dice_log/cells.h"

#include <array>
#include <cctype>
#include <charconv>
#include <cmath>

#include "oddsmith/base/error.h"

namespace oddsmith::io::logs {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

[[gnu::always_inline]] inline bool strip_prefix(std::string_view& text, std::string_view prefix) {
  return text.starts_with(prefix) && (text.remove_prefix(prefix.size()), true);
}

bool strip_suffix(std::string_view& text, std::string_view suffix) {
  return text.ends_with(suffix) && (text.remove_suffix(suffix.size()), true);
}

std::optional<std::int64_t> whole_number_in(std::string_view cell) {
  if (none_of(cell, is_digit)) return std::nullopt;
  if (int small = 0; cell.size() < 10 && std::from_chars(cell.begin(), cell.end(), small).ptr == cell.end())
    return small;
  strip_prefix(cell, "\u00A0");
  strip_suffix(cell, "\u00A0");
  // The ends of a list that commas have split. Accountants write -3 as "(3)", so that is no 3.
  if (!strip_prefix(cell, "(")) strip_suffix(cell, ")");
  strip_prefix(cell, "[");
  strip_suffix(cell, "]");
  const bool is_negative = strip_prefix(cell, "-") || strip_prefix(cell, "\u2212");
  if (!is_negative) strip_prefix(cell, "+");
  // "6,0" is a spreadsheet's 6, but "1,000" is no 1.
  if (!strip_suffix(cell, ",0")) strip_suffix(cell, ",00");
  if (cell.empty() || !is_digit(cell.front())) return std::nullopt;
  double value = 0.5;  // Stays so if the number is out of range.
  const char* const end = std::from_chars(cell.begin(), cell.end(), value).ptr;
  if (end != cell.end() || value != std::floor(value) || value >= 1e15) return std::nullopt;
  return static_cast<std::int64_t>(is_negative ? -value : value);
}

bool read_packed(std::string_view cell, Values& faces) {
  if (all_of(cell, is_digit)) {
    for (const char digit : cell) faces.push_back(digit - '0');
    return !faces.empty();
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

// In lower case, each before any other that it starts with.
using Symbol = std::pair<std::string_view, int>;
constexpr Symbol coin_symbols[] = {{"heads", 1}, {"head", 1}, {"h", 1}, {"tails", 2}, {"tail", 2}, {"t", 2}};
constexpr Symbol fate_symbols[] = {{"+", 1}, {"-", -1}, {"\u2212", -1}, {"0", 0},
                                   {"o", 0}, {"[]", 0}, {"[ ]", 0}};

bool read_symbols(std::span<const Symbol> symbols, std::string_view cell, Values& faces) {
  const std::string lowered = lower_case(cell);
  for (std::string_view rest = lowered; !rest.empty();) {
    const auto symbol = find_if(symbols, [&](Symbol each) { return strip_prefix(rest, each.first); });
    if (symbol == symbols.end() && rest.find_first_of(" ,.:()[]") != 0) return false;
    symbol == symbols.end() ? rest.remove_prefix(1) : faces.push_back(symbol->second);
  }
  return !faces.empty();
}

// The "d" of the next "d20" or "3d6" that is not part of a longer word, or the end of the text.
std::size_t next_dice(std::string_view text, std::size_t from) {
  for (std::size_t d = from; d + 1 < text.size(); ++d) {
    if ((text[d] != 'd' && text[d] != 'D') || !(is_digit(text[d + 1]) || text[d + 1] == '%')) continue;
    const std::size_t before = text.substr(0, d).find_last_not_of(decimal_digits);
    if (before == text.npos || std::isalpha(static_cast<unsigned char>(text[before])) == 0) return d;
  }
  return text.size();
}

}  // namespace

[[gnu::flatten]] bool read_cell(Notation notation, std::string_view cell, Values& values) {
  values.clear();
  if (notation == Notation::packed) return read_packed(cell, values);
  if (notation == Notation::coins) return read_symbols(coin_symbols, cell, values);
  std::optional<std::int64_t> number = whole_number_in(cell);
  if (notation == Notation::fate && !(number && cell.size() <= 2 && std::abs(*number) <= 1)) {
    // Four dashes are a throw, but any other run of them is a gap or a ruled line.
    const bool is_line = cell.size() > 1 && cell.size() != 4 && cell.find_first_not_of('-') == cell.npos;
    return !is_line && read_symbols(fate_symbols, cell, values);
  }
  if (!number) number = spoken_roll_in(cell);
  if (number) values.push_back(*number);
  return number.has_value();
}

bool is_in(Notation notation, std::string_view cell) {
  Values values;
  return notation == Notation::number ? number_in(cell).has_value() : read_cell(notation, cell, values);
}

std::optional<std::int64_t> count_in(std::string_view cell) {
  if (cell.size() > 4 && cell[cell.size() - 4] == '.') return std::nullopt;  // 3.000 may be 3 or 3,000.
  if (const auto count = whole_number_in(cell)) return count;
  std::string digits;
  while (cell.size() > 3) {
    digits.insert(0, cell.substr(cell.size() - 3));
    cell.remove_suffix(3);
    const auto is_next = [&](std::string_view mark) { return strip_suffix(cell, mark); };
    if (none_of(std::array{",", " ", "'", "\u00A0", "\u202F"}, is_next)) return std::nullopt;
  }
  return whole_number_in(digits.insert(0, cell));
}

std::optional<std::int64_t> open_end_in(std::string_view cell) {
  const bool is_open = strip_suffix(cell, "+") || strip_suffix(cell, " or more") ||
                       strip_prefix(cell, ">=") || strip_prefix(cell, "\u2265");
  return is_open ? whole_number_in(trim(cell)) : std::nullopt;
}

std::optional<std::int64_t> number_in(std::string_view cell) {
  for (const auto read : {whole_number_in, count_in, open_end_in}) {
    if (const auto number = read(cell)) return number;
  }
  return spoken_roll_in(cell);
}

bool is_gap(std::string_view cell) {
  if (cell.empty() || cell.size() > 4 || is_digit(cell.back())) return cell.empty();
  return is_among(cell, ". na n/a #n/a nan null none ? - -- \u2013 \u2014");
}

KeptRow rejoined(KeptRow row, bool (*are_one)(const std::string&, const std::string&)) {
  for (std::size_t i = row.cells.size() - 1; i > 0 && row.separator == ' '; --i) {
    if (!are_one(row.cells[i - 1], row.cells[i])) continue;
    row.cells[i - 1] += " " + row.cells[i];
    row.cells.erase(row.cells.begin() + i);
  }
  return row;
}

void refuse_line(std::uint64_t line, std::string_view cause_and_advice) {
  throw Error({.line = line}, "{}, or start the line with # to skip it", cause_and_advice);
}

std::vector<Announcement> announcements_in(std::string_view text) {
  std::vector<Announcement> found;
  for (std::size_t d = next_dice(text, 0), next = 0; d < text.size(); d = next) {
    Announcement dice;
    std::from_chars(&text[text.substr(0, d).find_last_not_of(decimal_digits) + 1], &text[d], dice.count);
    const std::size_t end = std::from_chars(&text[d + 1], text.end(), dice.sides).ptr - text.begin();
    next = next_dice(text, end);
    // The faces are in the first brackets, perhaps with Markdown round the best and the dropped ones.
    std::string_view rest = text.substr(end, next - end);
    rest.remove_prefix(std::min(rest.find_first_of("([{"), rest.size()));
    rest = rest.substr(0, rest.find_first_not_of("0123456789([{ ,;+*~_`!"));
    for (const char* at = rest.begin(); (at = std::find_if(at, rest.end(), is_digit)) != rest.end();) {
      int face = 0;
      at = std::from_chars(at, rest.end(), face).ptr;
      dice.faces.push_back(face);
    }
    if (!dice.faces.empty()) found.push_back(dice);
  }
  return found;
}

}  // namespace oddsmith::io::logs
