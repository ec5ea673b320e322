// Proves that no thread comes to a verb or takes an option, by following the limits of every variable along
// every way whose conditions may hold.
#pragma once

#include "oddsmith/routes/world/map.h"

namespace oddsmith::routes::world {

std::vector<std::optional<Proof>> disprove(const story::Story& story, const Map& map,
                                           std::span<const Target> targets);

}  // namespace oddsmith::routes::world
