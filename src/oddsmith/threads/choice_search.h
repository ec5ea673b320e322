// A story's states with the player's choices left open.
#pragma once

#include "oddsmith/threads/state_search.h"

namespace oddsmith::threads {

class ChoiceSearch : public StateSearch {};

}  // namespace oddsmith::threads
