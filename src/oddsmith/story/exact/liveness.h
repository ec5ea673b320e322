// Which items may yet change a thread's course: a backward flow analysis over the graph of verbs. An item
// that only feeds others which do not matter does not matter either.
#pragma once

#include "oddsmith/story/exact/flow.h"
#include "oddsmith/story/exact/plan.h"

namespace oddsmith::story::exact {

// Returns the items that matter just before each point. Drops the effects and starts that never do.
std::vector<Items> prune_to_what_matters(Plan& plan, const Flow& flow);

}  // namespace oddsmith::story::exact
