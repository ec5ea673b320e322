// The exact odds of a story whose chance is all discrete: its reachable states as an absorbing Markov chain.
#pragma once

#include "oddsmith/parallel/driver.h"
#include "oddsmith/story/story.h"

namespace oddsmith::story::exact {

// Nothing if cancelled. Throws Error, saying why, if continuous chance matters, if the
// context cannot be met, or past `max_states`.
std::optional<threads::Solution> solve(const Story& story,
                                       std::uint64_t max_states = threads::default_max_states,
                                       const parallel::Control& control = {});

}  // namespace oddsmith::story::exact
