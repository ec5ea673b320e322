#include "oddsmith/threads/value_text.h"

#include <fmt/format.h>

#include <cmath>

namespace oddsmith::threads {

std::string value_text(double value, int digits) {
  constexpr double past_all_integers = 1e16;
  if (std::isnan(value)) return "nan";
  const double size = std::abs(value);
  // One that has a few decimals and no more, as a sum of money has, keeps them.
  if (digits >= 6 && size >= 1000 && size < past_all_integers && std::round(value * 1000) / 1000 == value)
    return fmt::format("{}", value);
  if (size >= std::pow(10, digits - 1) && size < past_all_integers) return fmt::format("{:.0f}", value);
  return fmt::format("{:.{}g}", value, digits);
}

std::string readings_text(const std::vector<Reading>& readings) {
  std::string text;
  for (const auto& [term, value, shown] : readings)
    text +=
        fmt::format("{}{} = {}", text.empty() ? "" : ", ", term, shown.empty() ? value_text(value) : shown);
  return text;
}

}  // namespace oddsmith::threads
