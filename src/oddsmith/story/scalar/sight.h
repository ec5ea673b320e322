// Shows a strategy its choice, as vector/sight.h does for many threads.
#pragma once

#include "oddsmith/story/scalar/situation.h"

namespace oddsmith::story::scalar {

// Picks among the trial's open offers, if there are any.
void ask_strategy(Situation& situation, const Role& role, const Frame& frame, Trial& trial);

}  // namespace oddsmith::story::scalar
