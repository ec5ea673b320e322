#pragma once

#include "oddsmith/story/world.h"

namespace oddsmith::story {

// Finishes a world whose parts are all in place: gives options their attractions and ids and draws their
// sites. Throws std::invalid_argument for a world past the limits.
void link(World& world);

}  // namespace oddsmith::story
