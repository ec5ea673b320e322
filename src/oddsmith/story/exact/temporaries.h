// A temporary only carries a draw to one later effect: `attack = roll(1, 20)`, then `hp -= attack > 12`. With
// the draw written in its place, that effect's pools take it in.
#pragma once

#include "oddsmith/story/exact/plan.h"

namespace oddsmith::story::exact {

// `read_later` is what matters after the last effect.
void inline_temporaries(const World& world, std::vector<Effect>& effects, const Items& read_later);

}  // namespace oddsmith::story::exact
