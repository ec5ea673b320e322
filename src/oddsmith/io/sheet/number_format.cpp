#include "oddsmith/io/sheet/number_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>

#include "oddsmith/base/numbers.h"

namespace oddsmith::io {
namespace {

std::string clock_text(std::chrono::seconds time) {
  const auto seconds = time.count();
  return fmt::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string date_text(std::chrono::seconds since_start, bool counts_from_1904) {
  using namespace std::chrono;
  const year_month_day start = counts_from_1904 ? 1904y / January / 1 : 1899y / December / 30;
  const year_month_day date = sys_days(start) + floor<days>(since_start);
  const seconds time = since_start % days(1);
  return fmt::format("{}-{:02}-{:02}{}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()), time == 0s ? "" : " " + clock_text(time));
}

}  // namespace

NumberFormat::NumberFormat(std::string_view code) {
  std::string symbols;
  const auto has = [&](std::string_view any) { return symbols.find_first_of(any) != std::string::npos; };
  // Later sections are for negative numbers, zero and text.
  while (!code.empty() && code.front() != ';') {
    std::string& literal = has("0#?g") ? after_ : before_;
    const char first = code.front();
    std::size_t length = 1;
    if (first == '"' || first == '[') {
      length = std::min(code.find(first == '"' ? '"' : ']', 1), code.size()) + 1;
      if (first == '"') literal += code.substr(1, length - 2);
    } else if (first == '\\' || first == '_' || first == '*') {
      length = 2;
      if (first == '\\') literal += code.substr(1, 1);
    } else if (first == ' ') {
      literal += first;
    } else {
      symbols += lower_case(code.substr(0, 1));
    }
    code.remove_prefix(std::min(length, code.size()));
  }
  if (has("ymdhs")) {
    kind_ = has("yd") || !has("hs:") ? Kind::date : Kind::time;
  } else if (has("%/")) {
    kind_ = Kind::percentage;  // A fraction states a share as well.
  }
}

NumberFormat NumberFormat::built_in(int id) {
  const auto is_in = [id](int first, int last) { return id >= first && id <= last; };
  if (is_in(9, 10) || is_in(12, 13)) return NumberFormat("0%");
  if (is_in(18, 21) || is_in(32, 33) || is_in(45, 47)) return NumberFormat("h:mm");
  if (is_in(14, 22) || is_in(27, 36) || is_in(50, 58)) return NumberFormat("yyyy-mm-dd");
  return {};
}

std::string NumberFormat::text_of(std::string_view stored, bool counts_from_1904) const {
  const bool is_bare = kind_ == Kind::number && before_.empty() && after_.empty();
  if (is_bare && std::ranges::all_of(stored, is_digit)) return std::string(stored);
  double value = 0;
  if (std::from_chars(stored.data(), stored.data() + stored.size(), value).ec != std::errc{})
    return std::string(stored);
  // Spreadsheets keep 15 digits. Those after them are the noise of binary fractions.
  if (kind_ == Kind::number) return fmt::format("{}{:.15g}{}", before_, value, after_);
  if (kind_ == Kind::percentage) return fmt::format("{:.15g}%", 100 * value);
  constexpr double days_to_year_10000 = 2'958'466;
  if (!(value >= 0 && value < days_to_year_10000)) return "a date out of range";
  const std::chrono::seconds time(std::llround(value * 86'400));
  return kind_ == Kind::date ? date_text(time, counts_from_1904) : clock_text(time);
}

}  // namespace oddsmith::io
