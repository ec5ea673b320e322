// Makes a route of what the search has found.
#pragma once

#include "oddsmith/routes/terrain.h"

namespace oddsmith::routes {

// Its last turn gets the answers that it lacks, and it gets its check. Within about so much `work`, it loses
// the events and the luck that it can do without. Nothing if it does not lead to the target after all.
std::optional<Route> polished(const threads::Outline& outline, const Terrain& terrain, const Route& found,
                              const Target& target, std::uint64_t work);

}  // namespace oddsmith::routes
