#include "oddsmith/rare/pool.h"

#include <cmath>

#include "oddsmith/random/double_math.h"

namespace oddsmith::rare {

double Pool::chance() const {
  double sum = 0;
  for (const Haul& haul : hauls) sum += haul.chance;
  return hauls.empty() ? 0 : sum / count();
}

double Pool::work() const {
  double sum = 0;
  for (const Haul& haul : hauls) sum += haul.work;
  return sum;
}

std::uint64_t Pool::steps() const {
  std::uint64_t sum = 0;
  for (const Haul& haul : hauls) sum += haul.steps;
  return sum;
}

double Pool::lines() const {
  const double total = chance() * count();
  if (total == 0) return 0;
  double squares = 0;
  for (const Haul& haul : hauls) squares += haul.chance / total * (haul.chance / total) * haul.concentration;
  return 1 / squares;
}

bool Pool::has_explored(std::size_t sign) const {
  std::array<Frontier, 2> ends = {};
  for (const Haul& haul : hauls) {
    for (std::size_t end = 0; end < 2; ++end) ends.at(end).extend(haul.frontiers[2 * sign + end]);
  }
  const float leeway = (ends[0].value + ends[1].value) / 50;
  const auto is_closed = [&](std::size_t end) {
    return ends.at(end).weight < chance() / 10 ||
           std::ranges::all_of(
               hauls,
               [&](const Haul& haul) {
                 return haul.frontiers[2 * sign + end].value >= ends.at(end).value - leeway;
               });
  };
  return is_closed(0) && is_closed(1);
}

double Pool::moment(int power) const {
  const double mean = chance();
  double sum = 0;
  for (const Haul& haul : hauls) {
    double term = 1;
    for (int i = 0; i < power; ++i) term *= haul.chance / mean - 1;
    sum += term;
  }
  return sum / (count() - 1);
}

double Pool::relative_error() const { return std::sqrt(moment(2) / count()); }

double Pool::largest_share() const {
  return std::ranges::max_element(hauls, {}, &Haul::chance)->chance / (chance() * count());
}

// Student's interval on the scale of logs, with Johnson's (1978) allowance for skew added at the top. It is a
// little wider than either, since the runs stop when they happen to agree.
stats::Interval Pool::interval() const {
  constexpr double z = stats::normal_95, caution = 1.1, rounding = 1e-6;
  const double freedom = count() - 1, variance = moment(2);
  const double t = z + (z * z * z + z) / (4 * freedom) +
                   z * (5 * z * z * z * z + 16 * z * z + 3) / (96 * freedom * freedom);
  const double skew = variance > 0 ? std::max(0.0, moment(3) / (variance * std::sqrt(variance))) : 0;
  const double error = caution * relative_error() + rounding;
  const double reach_up = t + skew * (2 * t * t + 1) / (6 * std::sqrt(count()));
  return {chance() * portable_exp(-t * error), std::min(1.0, chance() * portable_exp(reach_up * error))};
}

}  // namespace oddsmith::rare
