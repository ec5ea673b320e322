#include "oddsmith/stats/estimate.h"

#include "oddsmith/stats/tails.h"

namespace oddsmith::stats {
namespace {

// Moving weight to a value `room` away shifts the mean by d, and makes the variance (1 - d/room)(variance +
// d room). This solves d² = errors² × that variance / samples.
double reach_towards(const Estimate& estimate, double room, double errors) {
  if (room <= 0 || std::isinf(room)) return std::max(room, 0.0);
  const double k = errors * errors / estimate.samples;
  const double lean = k * (room - estimate.variance / room) / 2;
  const double reach = (lean + std::sqrt(lean * lean + (1 + k) * k * estimate.variance)) / (1 + k);
  // A few large values move a mean in steps, so allow one step more. Markov's inequality limits the sum.
  return std::min(reach + estimate.spread / estimate.samples, room * (1 - normal_at_least(errors)));
}

}  // namespace

Estimate Estimate::of_share(std::uint64_t count, std::uint64_t total) {
  const double share = static_cast<double>(count) / static_cast<double>(total);
  return {share, share * (1 - share), static_cast<double>(total)};
}

Interval Estimate::interval(double errors) const {
  if (samples == 0) return possible;
  return {value - reach_towards(*this, value - possible.low, errors),
          value + reach_towards(*this, possible.high - value, errors)};
}

}  // namespace oddsmith::stats
