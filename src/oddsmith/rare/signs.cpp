#include "oddsmith/rare/signs.h"

#include <cmath>

namespace oddsmith::rare {

using threads::Clue;
using threads::Guard;

Signs::Signs(const threads::Terrain& terrain)
    : terrain_(terrain), all_(terrain.clues), starts_(terrain.clues.size()) {
  for (const auto& [name, tie, guard] : terrain.gates) {
    all_.push_back({name, tie});
    guards_.push_back(guard);
  }
  // Many flags may all be needed, though no one condition says so.
  Guard flags;
  for (std::size_t clue = 0; clue < terrain.clues.size(); ++clue) {
    if (terrain.clues[clue].is_flag) flags.parts.push_back({Guard::Kind::unequal, clue});
  }
  if (flags.parts.size() > 2) {
    all_.push_back({"the number of flags that are set", Clue::Tie::indirect});
    guards_.push_back(flags);
  }
  all_.push_back({"the distance in the flow", Clue::Tie::indirect});
  const threads::Terrain::Starter start = terrain.starter();
  if (const auto first = start(0); !first->outcome) first->read(starts_);
}

// A part that fails counts for a little, and for up to 1 more if its clue has come no nearer since the start.
float Signs::gap(const Guard& guard, std::span<const float> values) const {
  constexpr float failing = 0.1F;
  if (guard.is_compound()) {
    float total = 0;
    for (bool is_first = true; const Guard& part : guard.parts) {
      const float own = gap(part, values);
      total = guard.kind == Guard::Kind::all || std::exchange(is_first, false) ? total + own
                                                                               : std::min(total, own);
    }
    return total;
  }
  const auto bound = static_cast<float>(guard.bound);
  const float value = values[guard.clue], way = std::abs(starts_[guard.clue] - bound);
  const std::array holds = {value<bound, value <= bound, value> bound, value >= bound, value == bound,
                            value != bound};
  if (holds.at(static_cast<std::size_t>(guard.kind) - static_cast<std::size_t>(Guard::Kind::less))) return 0;
  return value == bound && way == 0 ? 1 : failing + std::abs(value - bound) / (way > 0 ? way : 1);
}

void Signs::read(threads::Walker& walker, std::span<float> values) const {
  constexpr float largest = 1e30F;
  std::size_t place = terrain_.clues.size();
  walker.read(values.first(place));
  for (const Guard& guard : guards_) values[place++] = gap(guard, values);
  values[place] = terrain_.distances[walker.point];
  for (float& value : values) value = std::isnan(value) ? 0 : std::clamp(value, -largest, largest);
}

}  // namespace oddsmith::rare
