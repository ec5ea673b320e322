// Plays a route on the plain player.
#pragma once

#include "oddsmith/routes/terrain.h"

namespace oddsmith::routes {

// Throws Error if the route is not one of this story, with this start.
Walk follow(const threads::Playable& story, const Terrain& terrain, const Route& route);

// Of the thread's events and, in a script, its knots.
std::uint32_t check_of(const threads::Outline& outline, const Walk& walk);

}  // namespace oddsmith::routes
