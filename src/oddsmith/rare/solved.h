// No sampling can rule out a way that it never saw, but a small story can simply be solved.
#pragma once

#include "oddsmith/rare/estimate.h"

namespace oddsmith::rare {

// Where the story's exact odds are quick to have, they confirm the estimate or take its place.
Estimate checked(Estimate estimate, const threads::Playable& story, const parallel::Control& control);

}  // namespace oddsmith::rare
