// Path of Exile's "entropy": each try adds its chance to a counter, and hits when that passes a whole. Only
// the counter's start is random, so at 25% every fourth try hits. The chance is kept as the simplest fraction
// that equals it (0.3 is 3/10), so the counter never drifts. Only the first draw uses the generator.
//
//   auto evasion = *Accumulator::make(0.3);
//   if (evasion.draw(random)) dodge();
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "oddsmith/random/strict.h"
#include "oddsmith/random/uniform.h"
#include "oddsmith/sampling/result.h"

namespace oddsmith::sampling {

class Accumulator {
 public:
  using State = std::array<std::uint64_t, 2>;  // the counter, and the period that it counts to

  static Result<Accumulator> make(double chance) {
    if (auto error = check_chance("chance", chance)) return *error;
    return Accumulator(chance);
  }

  // Any period() tries in a row hold exactly hits() hits.
  std::uint64_t hits() const { return hits_; }
  std::uint64_t period() const { return period_; }

  template <class Generator>
  bool draw(Generator& generator) {
    if (counter_ == unstarted) counter_ = uniform_below(generator, period_);
    counter_ += hits_;
    const bool hit = counter_ >= period_;
    if (hit) counter_ -= period_;
    return hit;
  }

  // The next draw starts from a new random point, so that players cannot count their way to a hit.
  void restart() { counter_ = unstarted; }

  State state() const { return {counter_, period_}; }
  [[nodiscard]] bool set_state(const State& state) {
    if (state[1] != period_ || (state[0] >= period_ && state[0] != unstarted)) return false;
    counter_ = state[0];
    return true;
  }

 private:
  static constexpr std::uint64_t unstarted = UINT64_MAX;

  // Follows the continued fraction of the chance until a convergent rounds to it.
  explicit Accumulator(double chance) {
    std::uint64_t dividend = std::uint64_t{1} << 62;
    auto divisor = static_cast<std::uint64_t>(chance * 0x1p62);
    std::uint64_t earlier_hits = 1;
    std::uint64_t earlier_period = 0;
    const auto rate = [&] {
      return (Strict(static_cast<double>(hits_)) / static_cast<double>(period_)).value();
    };
    while (divisor != 0 && rate() != chance) {
      const std::uint64_t quotient = dividend / divisor;
      earlier_hits = std::exchange(hits_, quotient * hits_ + earlier_hits);
      earlier_period = std::exchange(period_, quotient * period_ + earlier_period);
      dividend = std::exchange(divisor, dividend % divisor);
    }
  }

  std::uint64_t hits_ = 0;
  std::uint64_t period_ = 1;
  std::uint64_t counter_ = unstarted;
};

}  // namespace oddsmith::sampling
