// Who acts, and what they do.
#pragma once

#include "oddsmith/story/scalar/situation.h"

namespace oddsmith::story::scalar {

// One of `actors`, uniformly; no_actor if there is none.
int any_of(Situation& situation, const std::vector<int>& actors, std::uint32_t site, const Frame& frame);

// Sets the trial's reactor, if anybody meets `who`.
Trial cast_role(Situation& situation, const Role& role, const Frame& frame);

// Sets the trial's offers to its reactor's options, and picks one if any is open.
void choose_option(Situation& situation, const Role& role, const Frame& frame, Trial& trial);

// The event that a trial's chosen option leads to.
Event reaction_to(const Role& role, const Trial& trial, const Frame& frame);

Trial direct(Situation& situation, const Frame& frame);

}  // namespace oddsmith::story::scalar
