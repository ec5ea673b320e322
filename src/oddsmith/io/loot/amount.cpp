#include "oddsmith/io/loot/amount.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"

namespace oddsmith::io::loot {
namespace {

using Form = Amount::Form;
using Spellings = std::initializer_list<std::string_view>;

bool is_any(std::string_view text, Spellings spellings) { return std::ranges::count(spellings, text) > 0; }

bool starts_with_three_digits(std::string_view text) {
  return std::min(text.find_first_not_of("0123456789"), text.size()) == 3;
}

// The decimal mark that a number shows by itself: none for "12", and '?' for "1,500".
char own_decimal_mark(std::string_view text) {
  const std::size_t first = text.find_first_of(".,"), last = text.find_last_of(".,");
  if (first == text.npos) return 0;
  if (first != last) return text[first] != text[last] ? text[last] : text[last] == '.' ? ',' : '.';
  const bool may_group = first >= 1 && first <= 3 && text[0] != '0' && text.size() == last + 4 &&
                         std::ranges::all_of(text.substr(0, first), is_digit);
  return may_group && starts_with_three_digits(text.substr(last + 1)) ? '?' : text[last];
}

// `exponent` is added as text, so that "0.6%" is the same double as "0.006".
std::optional<Amount> number_in(std::string_view text, Decimals decimals, std::string_view exponent = "") {
  text = trim(text);
  if (text.empty() || !is_digit(text.back() == '.' ? text.front() : text.back())) return std::nullopt;
  char mark = own_decimal_mark(text);
  if (mark == '?') {
    const char written = text[text.size() - 4];
    if (exponent.empty() &&
        (decimals == Decimals::unknown || (decimals == Decimals::point_unless_comma && written == ',')))
      throw Error("'{}' may hold decimals or thousands; leave out a thousands mark, or add a 0 to decimals",
                  text);
    mark = !exponent.empty() ? written : decimals == Decimals::comma ? ',' : '.';
  }
  std::string digits;
  for (std::size_t at = text.starts_with('+') ? 1 : 0; at < text.size(); ++at) {
    const bool groups = text[at] != mark && std::string_view(".,' ").find(text[at]) != text.npos;
    if (groups && !starts_with_three_digits(text.substr(at + 1))) return std::nullopt;
    if (!groups) digits += text[at] == mark ? '.' : text[at];
  }
  const bool is_scientific = digits.find('e') != digits.npos;
  const std::size_t places = digits.size() - 1 - std::min(digits.find('.'), digits.size() - 1);
  if (!is_scientific) digits += exponent;
  Amount amount{.step = is_scientific ? 0 : std::pow(10.0, -static_cast<double>(places))};
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), amount.value);
  if (error != std::errc{} || end != digits.data() + digits.size()) return std::nullopt;
  if (is_scientific && !exponent.empty()) amount.value /= 100;
  return amount;
}

// Two numbers with one of the joints between them.
std::optional<std::pair<double, double>> pair_in(std::string_view text, Spellings joints, Decimals decimals) {
  for (const std::string_view joint : joints) {
    const std::size_t at = text.find(joint);
    if (at == text.npos) continue;
    const auto first = number_in(text.substr(0, at), decimals);
    const auto second = number_in(text.substr(at + joint.size()), decimals);
    if (first && second) return std::pair(first->value, second->value);
  }
  return std::nullopt;
}

// In lower case, with the blanks and dashes of typesetting made plain.
std::string plain_text(std::string_view cell) {
  std::string text = lower_case(cell);
  if (std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; })) return text;
  using Swap = std::pair<std::string_view, std::string_view>;
  for (const auto& [from, to] : {Swap("\u00A0", " "),
                                 {"\u202F", " "},
                                 {"\u2013", "-"},
                                 {"\u2014", "-"},
                                 {"\u2212", "-"},
                                 {"\u2019", "'"}}) {
    for (std::size_t at = 0; (at = text.find(from, at)) != text.npos;) text.replace(at, from.size(), to);
  }
  return std::string(trim(text));
}

}  // namespace

Decimals decimals_in(std::span<const std::string_view> cells, char separator) {
  const auto shown = [&](char mark) {
    return std::ranges::any_of(cells, [&](std::string_view cell) {
      return cell.find(mark) != cell.npos && own_decimal_mark(cell) == mark &&
             cell.find_first_of("/n") == cell.npos && amount_in(cell);
    });
  };
  const bool point = shown('.'), comma = shown(',');
  if (point != comma) return point ? Decimals::point : Decimals::comma;
  return comma || separator == ';' ? Decimals::unknown : Decimals::point_unless_comma;
}

std::optional<Amount> amount_in(std::string_view cell, Decimals decimals) {
  constexpr std::size_t longest = 400;
  if (cell.empty() || cell.size() > longest) return std::nullopt;
  // Most cells of a long table are whole numbers.
  std::uint32_t whole = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), whole);
  if (error == std::errc{} && end == cell.data() + cell.size())
    return Amount{Form::number, static_cast<double>(whole), 0, 1};
  const std::string plain = plain_text(cell);
  const std::string_view text = plain;
  if (const auto number = number_in(text, decimals)) return number;
  if (text.ends_with('%')) {
    const auto share = number_in(text.substr(0, text.size() - 1), decimals, "e-2");
    return share ? std::optional(Amount{Form::percent, share->value, 0, share->step / 100}) : share;
  }
  // Nobody writes 1 in 5,000 for a fifth.
  if (decimals == Decimals::point_unless_comma || text.ends_with(",000")) decimals = Decimals::point;
  if (const auto parts = pair_in(text, {"/", "in", "out of"}, decimals)) {
    if (parts->second == 0) return Amount{Form::failed};
    return Amount{text.find('/') == text.npos ? Form::chance : Form::fraction, parts->first / parts->second};
  }
  if (const auto ends = pair_in(text, {"-", "to", ".."}, decimals))
    return Amount{Form::range, ends->first, ends->second};
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  if (const auto face = number_in(text.substr(0, digits), decimals)) {
    const std::string_view rest = trim(text.substr(digits));
    if (is_any(rest, {"+", "or more", "or higher"})) return Amount{Form::range, face->value, HUGE_VAL};
    if (is_any(rest, {"or less", "or lower"})) return Amount{Form::range, -HUGE_VAL, face->value};
  }
  if (is_any(text, {"always", "guaranteed"})) return Amount{Form::chance, 1};
  if (text == "never") return Amount{Form::chance, 0};
  if (is_any(text, {"nan", "-nan", "inf", "-inf", "infinity", "n/a", "#n/a", "null"}) ||
      (text.starts_with('#') && text.ends_with('!')))
    return Amount{Form::failed};
  return std::nullopt;
}

}  // namespace oddsmith::io::loot
