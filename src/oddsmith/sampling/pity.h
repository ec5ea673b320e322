// A chance that grows with each miss and falls back at a hit. On try n since the last hit it is
// base + ramp × (n - soft + 1) from try `soft` on, and 1 from try `hard` on. A draw takes one fraction.
//
//   auto five_star = *Pity::make({/*base=*/0.006, /*soft=*/74, /*ramp=*/0.06, /*hard=*/90});
//   if (five_star.draw(random)) celebrate();
#pragma once

#include <array>
#include <cstdint>

#include "oddsmith/random/strict.h"
#include "oddsmith/random/uniform.h"
#include "oddsmith/sampling/result.h"

namespace oddsmith::sampling {

struct PityRules {
  double base = 0;
  std::uint64_t soft = 0;  // the first try with a raised chance; 0 for none
  double ramp = 0;
  std::uint64_t hard = 0;  // the try that is certain; 0 for none

  // Tries count from 1.
  double chance_on(std::uint64_t attempt) const {
    if (hard != 0 && attempt >= hard) return 1;
    if (soft == 0 || attempt < soft) return base;
    const Strict chance = Strict(ramp) * static_cast<double>(attempt - soft + 1) + base;
    // 10% + 3 × 30% is certain, though in binary it falls just short.
    return chance > 1 - 0x1p-50 ? 1 : chance.value();
  }
};

class Pity {
 public:
  using State = std::array<std::uint64_t, 1>;  // misses since the last hit

  static Result<Pity> make(PityRules rules) {
    if (auto error = check_chance("chance", rules.base)) return *error;
    if (auto error = check_chance("ramp", rules.ramp)) return *error;
    const auto soft = static_cast<double>(rules.soft);
    if (rules.soft == 0 && rules.ramp > 0)
      return bad_value("ramp", rules.ramp, "has no soft pity to start at");
    if (rules.soft > 0 && rules.ramp == 0) return bad_value("soft pity at", soft, "has no ramp");
    if (rules.hard != 0 && rules.soft > rules.hard)
      return bad_value("soft pity at", soft, "is after the hard");
    return Pity(rules);
  }

  const PityRules& rules() const { return rules_; }
  std::uint64_t misses() const { return misses_; }
  // Of the next draw.
  double chance() const { return rules_.chance_on(misses_ + 1); }

  template <class Generator>
  bool draw(Generator& generator) {
    const bool hit = unit_double(generator) < chance();
    misses_ = hit ? 0 : misses_ + 1;
    return hit;
  }

  // The count of misses carries over to other rules, so a patch can change them.
  State state() const { return {misses_}; }
  [[nodiscard]] bool set_state(const State& state) {
    if (state[0] == UINT64_MAX) return false;
    misses_ = state[0];
    return true;
  }

 protected:
  explicit Pity(PityRules rules) : rules_(rules) {}

 private:
  PityRules rules_;
  std::uint64_t misses_ = 0;
};

}  // namespace oddsmith::sampling
