#include "oddsmith/odds/sampler.h"

namespace oddsmith::odds {

std::vector<std::string> SamplerSpec::item_names() const {
  if (kind == Kind::prd || kind == Kind::pity || kind == Kind::accumulator || kind == Kind::mean) {
    return {"hit", "miss"};
  }
  return names;
}

Sampler make_sampler(const SamplerSpec& spec) {
  using namespace sampling;
  if (spec.names.size() != spec.weights.size()) throw oddsmith::Error("each item needs a name and a weight");
  const auto made = [&](auto result) -> Sampler {
    if (const auto item = result.error().item) {
      throw oddsmith::Error("item '{}': {}", spec.names[*item], result.error().cause);
    }
    return value_or_throw(std::move(result));
  };
  switch (spec.kind) {
    case Kind::weighted: return made(Weighted::make(spec.weights, spec.temperature));
    case Kind::bag: return made(Bag::make(spec.weights, spec.refill));
    case Kind::urn: return made(Urn::make(spec.weights));
    case Kind::reroll: return made(Reroll::make(spec.weights, spec.reroll, spec.temperature));
    case Kind::prd: return made(Prd::make(spec.chance));
    case Kind::pity: return made(Pity::make(spec.pity));
    case Kind::accumulator: return made(Accumulator::make(spec.chance));
    case Kind::mean: return made(MeanOfRolls::make(spec.chance, spec.rolls));
    case Kind::dice:
      if (spec.temperature == 1) return made(Dice::make(spec.dice));
      return made(TemperedDice::make(spec.dice, spec.temperature));
    case Kind::normal: return made(Normal::make(spec.normal, spec.temperature));
  }
  throw oddsmith::Error("there is no such kind of sampler");
}

}  // namespace oddsmith::odds
