// The normal distribution, optionally cut to a range. Raising its density to 1/T multiplies its variance by
// T, so at T = 0 every draw is the mean, and at infinity draws are uniform over the range.
//
//   const NormalRules adults = {/*mean=*/170, /*sd=*/8, /*least=*/140, /*most=*/210};
//   const auto height = *Normal::make(adults, /*temperature=*/2);
//   const double centimetres = height.draw(random);
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "oddsmith/random/double_math.h"
#include "oddsmith/sampling/save.h"
#include "oddsmith/sampling/weights.h"

namespace oddsmith::sampling {

struct NormalRules {
  double mean = 0;
  double sd = 1;
  std::optional<double> least = std::nullopt;
  std::optional<double> most = std::nullopt;
};

class Normal : public Stateless {
 public:
  static constexpr double max_magnitude = 1e100;

  static Result<Normal> make(NormalRules rules, double temperature = 1) {
    const double least = rules.least.value_or(rules.mean);
    const double most = rules.most.value_or(rules.mean);
    for (const auto& [name, value] : {std::pair("mean", rules.mean),
                                      {"standard deviation", rules.sd},
                                      {"bound", least},
                                      {"bound", most}}) {
      if (!(std::fabs(value) <= max_magnitude)) return bad_value(name, value, "is not from -1e100 to 1e100");
    }
    if (rules.sd < 0) return bad_value("standard deviation", rules.sd, "is negative");
    if (rules.mean < least || rules.mean > most)
      return bad_value("mean", rules.mean, "is outside the bounds");
    if (auto error = check_temperature(temperature)) return *error;
    if (rules.sd > 0) rules.sd = (Strict(rules.sd) * std::sqrt(temperature)).value();
    if (rules.sd > DBL_MAX && !(rules.least && rules.most)) {
      return bad_value("temperature", temperature, "needs both bounds: nothing is uniform over all numbers");
    }
    return Normal(rules);
  }

  // With the temperature folded into the standard deviation.
  const NormalRules& rules() const { return rules_; }

  // Proposes from the range when that is narrow and from the bell otherwise; either way about half or more
  // of the proposals are kept.
  template <class Generator>
  double draw(Generator& generator) const {
    const auto& [mean, sd, least, most] = rules_;
    if (least && most && Strict(*most) - *least < Strict(sd) * 2.5) {
      while (true) {
        const Strict value = (Strict(*most) - *least) * unit_double(generator) + *least;
        const Strict z = (value - mean) / sd;
        if (unit_double(generator) < portable_exp((z * z * -0.5).value()))
          return (std::min)(value.value(), *most);
      }
    }
    while (true) {
      const double value = (Strict(standard_normal(generator)) * sd + mean).value();
      if (value >= least.value_or(value) && value <= most.value_or(value)) return value;
    }
  }

 private:
  explicit Normal(const NormalRules& tempered) : rules_(tempered) {}

  NormalRules rules_;
};

}  // namespace oddsmith::sampling
