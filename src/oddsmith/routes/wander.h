// Threads that are played at random, each with habits of its own. They go deep for little work, so the
// search does not miss what a threadtest would see.
#pragma once

#include "oddsmith/routes/search.h"

namespace oddsmith::routes {

// Until the pass's work is spent or all that it wants has a route. It has no use for the width.
void wander(Space& space, const Pass& pass, const parallel::Control& control);

}  // namespace oddsmith::routes
