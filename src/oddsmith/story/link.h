#pragma once

#include "oddsmith/story/world.h"

namespace oddsmith::story {

// Finishes a world whose parts are all in place: gives options their attractions and ids, numbers the sites
// of its draws, and fills in its outline. Throws Error for a world past the limits.
void link(World& world);

}  // namespace oddsmith::story
