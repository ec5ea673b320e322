#include "oddsmith/threads/expectation.h"

#include <algorithm>
#include <cmath>

namespace oddsmith::threads {

bool Expectation::is_about(const Outcome& outcome) const {
  return outcome.kind == kind && outcome.verb == verb.value_or(outcome.verb);
}

double Expectation::observed(const Outline& outline, const ThreadTally& tally) const {
  if (measure) return tally.measures[*measure].mean();
  std::uint64_t count = 0;
  for (const auto& [outcome, sighting] : tally.outcomes(outline)) {
    if (is_about(outcome)) count += sighting.count;
  }
  return static_cast<double>(count) / static_cast<double>(tally.threads);
}

bool Expectation::holds(const Outline& outline, const ThreadTally& tally) const {
  const double deviation = measure ? tally.measures[*measure].deviation() : std::sqrt(bound * (1 - bound));
  return admits(observed(outline, tally), deviation / std::sqrt(static_cast<double>(tally.threads)));
}

bool Expectation::admits(double value, double standard_error) const {
  // Rounding decides nothing: a formula's 0.1 is a 32-bit float, and 1 - 0.99 is over 0.01 in any binary.
  const double precision = measure ? 0x1p-24 : 1e-9;
  const double blur = precision * (measure ? std::abs(bound) : std::min(bound, 1 - bound));
  if (std::abs(value - bound) <= blur) value = bound;
  switch (relation) {
    case Relation::less: return value < bound;
    case Relation::at_most: return value <= bound;
    case Relation::greater: return value > bound;
    case Relation::at_least: return value >= bound;
    case Relation::near: break;
  }
  return std::abs(value - bound) <= tolerance.value_or(4 * standard_error) * (1 + precision) + blur;
}

}  // namespace oddsmith::threads
