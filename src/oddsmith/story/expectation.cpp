#include "oddsmith/story/expectation.h"

#include <cmath>

namespace oddsmith::story {

double Expectation::observed(const World& world, const ThreadTally& tally) const {
  if (measure) return tally.measures[*measure].mean();
  std::uint64_t count = 0;
  for (const auto& [outcome, sighting] : tally.outcomes(world)) {
    if (outcome.kind == kind && outcome.verb == verb.value_or(outcome.verb)) count += sighting.count;
  }
  return static_cast<double>(count) / static_cast<double>(tally.threads);
}

bool Expectation::holds(const World& world, const ThreadTally& tally) const {
  const double deviation = measure ? tally.measures[*measure].deviation() : std::sqrt(bound * (1 - bound));
  return admits(observed(world, tally), deviation / std::sqrt(static_cast<double>(tally.threads)));
}

bool Expectation::admits(double value, double standard_error) const {
  switch (relation) {
    case Relation::less: return value < bound;
    case Relation::at_most: return value <= bound;
    case Relation::greater: return value > bound;
    case Relation::at_least: return value >= bound;
    case Relation::near: break;
  }
  // A formula's 0.1 is a 32-bit float, and the bound's is not.
  return std::abs(value - bound) <=
         tolerance.value_or(4 * standard_error) + (measure ? std::abs(bound) * 0x1p-24 : 0);
}

}  // namespace oddsmith::story
