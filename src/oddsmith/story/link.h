#pragma once

#include "oddsmith/story/world.h"

namespace oddsmith::story {

// Finishes a world whose parts are all in place: gives options their attractions and ids, draws their
// sites, and the world its outline. Throws Error for a world past the limits.
void link(World& world);

}  // namespace oddsmith::story
