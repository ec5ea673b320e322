#include "oddsmith/base/numbers.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <optional>

#include "oddsmith/base/error.h"
#include "oddsmith/base/from_chars.h"

namespace oddsmith {
namespace {

template <class Number, class... Base>
std::optional<Number> whole_text_as(std::string_view text, Base... base) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  const auto [end, error] = from_chars(text.data(), text.data() + text.size(), value, base...);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<std::uint64_t> scaled_count(std::string_view text, double thousand) {
  if (text.starts_with("0x")) return whole_text_as<std::uint64_t>(text.substr(2), 16);
  if (const auto exact = whole_text_as<std::uint64_t>(text)) return exact;
  double scale = 1;
  if (const auto power = std::string_view("kmgt").find(text.empty() ? ' ' : text.back()); power < 4) {
    for (std::size_t i = 0; i <= power; ++i) scale *= thousand;
    text.remove_suffix(1);
  }
  const double value = whole_text_as<double>(text).value_or(-1) * scale;
  // 1.1 * 1000 is not quite whole in binary.
  const double nearest = std::round(value);
  if (!(value >= 0 && value < 0x1p64 && std::abs(value - nearest) <= value * 0x1p-51)) return std::nullopt;
  return static_cast<std::uint64_t>(nearest);
}

}  // namespace

double as_typed(float number) { return whole_text_as<double>(fmt::format("{}", number)).value_or(number); }

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string_view text, std::string_view dropped) {
  std::string result;
  for (const char c : text) {
    if (dropped.find(c) != std::string_view::npos) continue;
    result += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return result;
}

double parse_number(std::string_view text) {
  const auto part = [](std::string_view digits) { return whole_text_as<double>(digits).value_or(NAN); };
  const std::string_view body = trim(text);
  double value = part(body);
  if (body.ends_with('%')) {
    // Moving the exponent rounds once, so "0.6%" is the same double as "0.006".
    const std::string_view digits = trim(body.substr(0, body.size() - 1));
    value = whole_text_as<double>(std::string(digits) + "e-2").value_or(part(digits) / 100);
  } else if (const auto slash = body.find('/'); slash != std::string_view::npos) {
    const double divisor = part(body.substr(slash + 1));
    value = divisor == 0 ? NAN : part(body.substr(0, slash)) / divisor;
  }
  if (std::isnan(value)) throw Error("'{}' is not a number; write it like 0.25, 25% or 1/4", text);
  return value;
}

double parse_probability(std::string_view text) {
  const double value = parse_number(text);
  if (!(value >= 0 && value <= 1)) throw Error("'{}' is not a probability from 0 to 1 (0% to 100%)", text);
  return value;
}

std::uint64_t parse_count(std::string_view text) {
  if (const auto count = scaled_count(lower_case(trim(text), "_"), 1000)) return *count;
  throw Error("'{}' is not a whole number from 0 to 2^64 - 1; write it like 1000000, 1e9 or 10M", text);
}

std::uint64_t parse_bytes(std::string_view text) {
  std::string digits = lower_case(trim(text), "_");
  if (!digits.starts_with("0x")) {
    if (digits.ends_with('b')) digits.pop_back();
    if (digits.ends_with('i')) digits.pop_back();
  }
  if (const auto count = scaled_count(digits, 1024)) return *count;
  throw Error("'{}' is not a size in bytes; write it like 4096, 256M or 16GiB", text);
}

}  // namespace oddsmith
