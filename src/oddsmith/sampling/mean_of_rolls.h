// Fire Emblem's "true hit": a hit when the mean of several rolls of 0 to 99 is under the percentage shown.
// High chances become surer and low ones rarer: with two rolls, a shown 90% hits 98.1% of the time.
//
//   const auto attack = *MeanOfRolls::make(0.9, /*rolls=*/2);
//   if (attack.draw(random)) strike();
#pragma once

#include <cmath>
#include <cstdint>

#include "oddsmith/random/strict.h"
#include "oddsmith/random/uniform.h"
#include "oddsmith/sampling/save.h"

namespace oddsmith::sampling {

class MeanOfRolls : public Stateless {
 public:
  static constexpr std::uint64_t sides = 100;
  static constexpr std::uint64_t max_rolls = 100;

  static Result<MeanOfRolls> make(double shown_chance, std::uint64_t rolls = 2) {
    if (auto error = check_chance("chance", shown_chance)) return *error;
    if (rolls < 1 || rolls > max_rolls) {
      return bad_value("number of rolls", static_cast<double>(rolls), "is not from 1 to 100");
    }
    // In binary, 0.07 × 200 is just over 14.
    const Strict limit = Strict(shown_chance) * static_cast<double>(rolls * sides) * (1 - 0x1p-50);
    return MeanOfRolls(rolls, static_cast<std::uint64_t>(std::ceil(limit.value())));
  }

  std::uint64_t rolls() const { return rolls_; }
  // A sum of the rolls under this is a hit.
  std::uint64_t least_miss() const { return least_miss_; }

  template <class Generator>
  bool draw(Generator& generator) const {
    std::uint64_t sum = 0;
    for (std::uint64_t roll = 0; roll < rolls_; ++roll) sum += uniform_below(generator, sides);
    return sum < least_miss_;
  }

 private:
  MeanOfRolls(std::uint64_t count, std::uint64_t limit) : rolls_(count), least_miss_(limit) {}

  std::uint64_t rolls_;
  std::uint64_t least_miss_;
};

}  // namespace oddsmith::sampling
