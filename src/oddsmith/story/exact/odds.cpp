#include "oddsmith/story/exact/odds.h"

#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "oddsmith/random/double_math.h"

namespace oddsmith::story::exact {

double as_meant(float x) {
  // The convergents of x's continued fraction. Past 16, floats are so far apart that some would fit by luck.
  double numerator = 1, denominator = 0, earlier_numerator = 0, earlier_denominator = 1;
  for (double rest = x; std::abs(x) < 16 || std::floor(x) == x; rest = 1 / (rest - std::floor(rest))) {
    earlier_numerator = std::exchange(numerator, std::floor(rest) * numerator + earlier_numerator);
    earlier_denominator = std::exchange(denominator, std::floor(rest) * denominator + earlier_denominator);
    if (!(denominator <= 1000)) break;
    if (static_cast<float>(numerator / denominator) == x) return numerator / denominator;
  }
  std::array<char, 32> digits{};
  double decimal = x;
  std::from_chars(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), x).ptr, decimal);
  return decimal;
}

double precise_weight(Choose choose, float value, float highest, float temperature) {
  if (choose == Choose::softmax)
    return portable_exp((as_meant(value) - as_meant(highest)) / as_meant(temperature));
  const double ratio = as_meant(value) / as_meant(highest);
  return temperature == 1 ? ratio : portable_exp(portable_log(ratio) / as_meant(temperature));
}

}  // namespace oddsmith::story::exact
