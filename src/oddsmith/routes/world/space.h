// A world's states. A step is the director's pick, if that was left open, and then one event.
#pragma once

#include "oddsmith/routes/terrain.h"
#include "oddsmith/routes/world/bearing.h"
#include "oddsmith/routes/world/map.h"

namespace oddsmith::routes::world {

// It refers to all four.
std::unique_ptr<Space> space_of(const story::Story& story, const Bearing& bearing, const Map& map,
                                std::span<const Target> targets);

// The option that the turn's last role took, if it took one.
const story::Option* option_taken(const story::World& world, const threads::Turn& turn);

}  // namespace oddsmith::routes::world
