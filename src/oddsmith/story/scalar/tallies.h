// Both tests, by the scalar player: what the vector engine's must equal.
#pragma once

#include "oddsmith/parallel/driver.h"
#include "oddsmith/story/pies.h"

namespace oddsmith::story::scalar {

// Counts what the turn offered and chose.
void add_choices(ThreadTally& tally, const World& world, const Turn& turn);

ThreadTally threadtest(const Story& story, std::uint64_t seed, parallel::Range threads);

RoleTally quicktest(const Story& story, RoleRef role, const std::vector<Pin>& pins, std::uint64_t seed,
                    parallel::Range samples);

}  // namespace oddsmith::story::scalar
