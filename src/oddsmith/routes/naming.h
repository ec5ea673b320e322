// From what a user asks for to targets.
#pragma once

#include "oddsmith/routes/reach.h"
#include "oddsmith/routes/terrain.h"

namespace oddsmith::routes {

// Throws Error for a name or a line that the story does not have.
std::vector<Target> targets_of(const threads::Outline& outline, const Terrain& terrain, const Quest& quest);

}  // namespace oddsmith::routes
