// Lists of weights, and temperature: each weight w becomes w^(1/T). At T = 1 nothing changes, at 0 only
// the heaviest items remain, and at infinity all that could be drawn are equally likely.
//
//   const auto chances = probabilities({70, 25, 5}, /*temperature=*/2);
#pragma once

#include <algorithm>
#include <cfloat>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <vector>

#include "oddsmith/random/double_math.h"
#include "oddsmith/random/strict.h"
#include "oddsmith/sampling/result.h"

namespace oddsmith::sampling {

inline constexpr std::size_t max_items = INT32_MAX;

// The weights of any container of numbers, or of a braced list.
struct Weights {
  Weights(std::initializer_list<double> list) : values(list) {}
  template <class Numbers, class = decltype(std::begin(std::declval<const Numbers&>()))>
  Weights(const Numbers& numbers) : values(std::begin(numbers), std::end(numbers)) {}

  std::vector<double> values;
};

inline std::optional<Error> check_weight(std::size_t item, double weight) {
  if (weight >= 0 && weight <= DBL_MAX) return std::nullopt;
  return Error{bad_value("weight", weight, weight < 0 ? "is negative" : "is not a finite number").cause,
               item};
}

inline std::optional<Error> check_weights(const std::vector<double>& weights) {
  if (weights.empty()) return Error{"there are no items"};
  if (weights.size() > max_items) return Error{"there are more than 2,147,483,647 items"};
  for (std::size_t item = 0; item < weights.size(); ++item) {
    if (auto error = check_weight(item, weights[item])) return error;
  }
  if (*std::max_element(weights.begin(), weights.end()) == 0) return Error{"every weight is 0"};
  return std::nullopt;
}

inline std::optional<Error> check_temperature(double temperature) {
  if (temperature >= 0) return std::nullopt;
  return bad_value("temperature", temperature, "is not from 0 to infinity");
}

// (weight / heaviest)^(1/T), which can neither overflow nor give a zero weight a chance.
inline double tempered_weight(double weight, double heaviest, double temperature) {
  if (weight == heaviest) return 1;
  if (weight == 0 || temperature == 0) return 0;
  // The ratio keeps the digits of close weights; for distant ones it underflows.
  const double ratio = (Strict(weight) / heaviest).value();
  const Strict log_ratio =
      ratio >= DBL_MIN ? portable_log(ratio) : Strict(portable_log(weight)) - portable_log(heaviest);
  return portable_exp((log_ratio / temperature).value());
}

// Each item's chance; they add up to 1 within a few ulp.
inline Result<std::vector<double>> probabilities(Weights weights, double temperature = 1) {
  std::vector<double>& values = weights.values;
  if (auto error = check_weights(values)) return *error;
  if (auto error = check_temperature(temperature)) return *error;

  // A power of two scales without rounding, so that the sum cannot overflow.
  const double heaviest = *std::max_element(values.begin(), values.end());
  const double scale = heaviest > 0x1p900 ? 0x1p-64 : 1;
  Strict sum = 0;
  Strict lost = 0;  // Kahan's compensation
  for (double& value : values) {
    value = temperature == 1 ? value * scale : tempered_weight(value, heaviest, temperature);
    const Strict addend = Strict(value) - lost;
    const Strict next = sum + addend;
    lost = (next - sum) - addend;
    sum = next;
  }
  for (double& value : values) value = (Strict(value) / sum).value();
  return std::move(values);
}

}  // namespace oddsmith::sampling
