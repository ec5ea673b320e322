// What to blame for too many states.
#pragma once

#include "oddsmith/story/exact/explorer.h"
#include "oddsmith/threads/state_set.h"

namespace oddsmith::story::exact {

// " What takes the most values: gold (at least 11).", from states spread evenly over those found. It may be
// empty.
std::string widest_items(const Plan& plan, const threads::StateSet& states, Explorer& reader);

}  // namespace oddsmith::story::exact
