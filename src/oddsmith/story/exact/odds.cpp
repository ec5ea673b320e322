#include "oddsmith/story/exact/odds.h"

#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "oddsmith/base/from_chars.h"
#include "oddsmith/formula/wide.h"

namespace oddsmith::story::exact {

double complement_of(double chance) {
  const double decimal = formula::snapped(chance, 1e15);
  return decimal == chance ? formula::snapped(1 - chance, 1e15) : 1 - chance;
}

double as_meant(double value) {
  const auto x = static_cast<float>(value);
  if (x != value || std::floor(x) == x) return value;
  // The convergents of x's continued fraction. Past 16, floats are so far apart that some would fit by luck.
  double numerator = 1, denominator = 0, earlier_numerator = 0, earlier_denominator = 1;
  for (double rest = x; std::abs(x) < 16; rest = 1 / (rest - std::floor(rest))) {
    earlier_numerator = std::exchange(numerator, std::floor(rest) * numerator + earlier_numerator);
    earlier_denominator = std::exchange(denominator, std::floor(rest) * denominator + earlier_denominator);
    if (!(denominator <= 1000)) break;
    if (static_cast<float>(numerator / denominator) == x) return numerator / denominator;
  }
  std::array<char, 32> digits{};
  double decimal = x;
  from_chars(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), x).ptr, decimal);
  return decimal;
}

double precise_weight(Choose choose, double value, double highest, float temperature) {
  if (choose == Choose::softmax)
    return portable_exp((as_meant(value) - as_meant(highest)) / as_meant(temperature));
  const double ratio = as_meant(value) / as_meant(highest);
  return temperature == 1 ? ratio : portable_exp(portable_log(ratio) / as_meant(temperature));
}

}  // namespace oddsmith::story::exact
