// The "pseudo-random distribution" of Dota 2: the chance is C × n on try n since the last hit. make() solves
// for the C that gives the long-run rate, in about 400 / rate steps.
//
//   auto critical = *Prd::make(0.25);  // C = 0.0847; certain by the 12th try
//   if (critical.draw(random)) damage *= 2;
#pragma once

#include <cstdint>

#include "oddsmith/random/strict.h"
#include "oddsmith/sampling/pity.h"

namespace oddsmith::sampling {

class Prd : public Pity {
 public:
  static constexpr double least_rate = 1e-5;

  static Result<Prd> make(double rate) {
    if (auto error = check_chance("rate", rate)) return *error;
    if (rate > 0 && rate < least_rate) return bad_value("rate", rate, "is under the limit of 0.001%");
    return Prd(rate == 0 || rate == 1 ? rate : solve(rate));
  }

  double constant() const { return rules().ramp; }

 private:
  explicit Prd(double step) : Pity(rules_of(step)) {}

  static PityRules rules_of(double step) { return {0, 1, step, 0}; }

  static Strict mean_tries(double step) {
    Strict mean = 0;
    Strict still_missing = 1;
    for (std::uint64_t attempt = 1; still_missing > 0x1p-60; ++attempt) {
      mean += still_missing;
      still_missing *= Strict(1) - rules_of(step).chance_on(attempt);
    }
    return mean;
  }

  // Bisects to neighbouring doubles. C / rate² falls from π/2 at small rates to 1.
  static double solve(double rate) {
    Strict low = Strict(rate) * rate;
    Strict high = low * 1.6;
    while (true) {
      const Strict middle = (low + high) * 0.5;
      if (!(low < middle && middle < high)) return high.value();
      (mean_tries(middle.value()) * rate > 1 ? low : high) = middle;
    }
  }
};

}  // namespace oddsmith::sampling
