#include "oddsmith/io/sweepweave/limits.h"

#include <algorithm>
#include <cmath>

#include "oddsmith/story/foresight.h"

namespace oddsmith::io::sweepweave {
namespace {

using formula::Bounds;

// Returns whether it had to. A blend of two bounded numbers may pass their limit, but only by rounding.
bool widen(Slot& slot, float reach) {
  const auto fits = [reach](float limit) { return reach <= limit * (1 + 0x1p-22F); };
  if (slot.is_flag || fits(slot.limit)) return false;
  slot.limit = fits(1) ? 1 : formula::infinity;
  return true;
}

}  // namespace

Bounds bounds_of(const Expr& script, const Project& project) {
  story::Foresight foresight([&project](const Expr& term) {
    if (term.kind != Kind::variable)
      return Bounds::between(0, term.kind == Kind::happened ? 1 : 0x1p24F, true);
    const Slot& slot = project.slots[term.id];
    return slot.is_flag ? Bounds::between(0, 1, true) : Bounds::between(-slot.limit, slot.limit);
  });
  return foresight.of(script).bounds();
}

void settle_limits(Project& project) {
  for (Slot& slot : project.slots) widen(slot, std::abs(slot.start));
  std::vector<const std::pair<int, Expr>*> effects;
  for (const Encounter& encounter : project.encounters) {
    for (const Option& option : encounter.options) {
      for (const Reaction& reaction : option.reactions) {
        for (const auto& effect : reaction.effects) effects.push_back(&effect);
      }
    }
  }

  constexpr int most_rounds = 8;
  for (int round = 0; round < most_rounds; ++round) {
    bool widened = false;
    for (const auto* effect : effects) {
      const Bounds bounds = bounds_of(effect->second, project);
      widened = widen(project.slots[effect->first], std::max(-bounds.low, bounds.high)) || widened;
    }
    if (!widened) return;
  }
  for (const auto* effect : effects) widen(project.slots[effect->first], formula::infinity);
}

}  // namespace oddsmith::io::sweepweave
