// Lists a world's states as `exact` does. That forgets more of a state than the search can, so it may come to
// the last where the search could not.
#pragma once

#include "oddsmith/routes/target.h"
#include "oddsmith/story/story.h"

namespace oddsmith::routes::world {

// By target. There are no proofs if the states are too many, or if chance is continuous.
std::vector<std::optional<Proof>> disprove_by_listing(const story::Story& story,
                                                      std::span<const Target> targets,
                                                      std::uint64_t most_work,
                                                      const parallel::Control& control);

}  // namespace oddsmith::routes::world
