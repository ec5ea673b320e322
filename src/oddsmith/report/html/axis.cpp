#include "oddsmith/report/html/axis.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "oddsmith/report/text/text.h"

namespace oddsmith::report::html {
namespace {

constexpr double rounding_slack = 1e-9;

// The least of 1, 2 or 5 times a power of ten that crosses `span` in at most so many steps.
double round_step(double span, int steps) {
  const double power = std::pow(10, std::floor(std::log10(span / steps)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power * steps >= span * (1 - rounding_slack)) return factor * power;
  }
  return 10 * power;
}

std::string tick_label(double value) {
  const double size = std::abs(value);
  const bool is_grouped = size >= 1e4 && size < 1e9 && size == std::floor(size);
  return (value < 0 ? "−" : "") +
         (is_grouped ? grouped(static_cast<std::uint64_t>(size)) : fmt::format("{:.9g}", size));
}

Axis rounded_axis(std::string title, double low, double high, double scale, std::string_view unit) {
  if (!(high - low > 1e-6 * std::abs(high))) {
    const double margin = high == 0 ? 1 : std::abs(high) / 10;
    if (low != 0) low -= margin;
    high += margin;
  }
  const double step = round_step(high - low, 6);
  const auto first = static_cast<long>(std::floor(low / step + rounding_slack));
  const auto last = static_cast<long>(std::ceil(high / step - rounding_slack));
  Axis axis{std::move(title), step * static_cast<double>(first), step * static_cast<double>(last)};
  for (long i = first; i <= last; ++i) {
    const double value = step * static_cast<double>(i);
    axis.ticks.push_back({value, tick_label(value * scale).append(unit)});
  }
  return axis;
}

}  // namespace

double Axis::place(double value) const {
  return is_logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

Axis number_axis(std::string title, double low, double high) {
  return rounded_axis(std::move(title), low, high, 1, "");
}

Axis share_axis(std::string title, double low, double high) {
  return rounded_axis(std::move(title), low, high, 100, "%");
}

Axis whole_axis(std::string title, double first, double last) {
  if (std::max(-first, last) >= 1e9) return number_axis(std::move(title), first, last);
  Axis axis{std::move(title), first - 0.5, last + 0.5};
  const double step = round_step(std::max(last - first, 12.0), 12);
  for (double i = std::ceil(first / step); i * step <= last; ++i) {
    axis.ticks.push_back({i * step, tick_label(i * step)});
  }
  return axis;
}

Axis doubling_axis(std::string title, double low, double high) {
  const int first = static_cast<int>(std::floor(std::log2(low)));
  const int last = std::max(first + 1, static_cast<int>(std::ceil(std::log2(high))));
  Axis axis{std::move(title), std::ldexp(1, first), std::ldexp(1, last), {}, true};
  for (int power = first; power <= last; ++power) {
    axis.ticks.push_back(
        {std::ldexp(1, power), (power < 0 ? "1/" : "") + tick_label(std::ldexp(1, std::abs(power)))});
  }
  return axis;
}

}  // namespace oddsmith::report::html
