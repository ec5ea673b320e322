// Crawford's threadtest: play many threads from one starting point, and tally how they go.
#pragma once

#include "oddsmith/story/story.h"

namespace oddsmith::story {

// If cancelled, the tally holds the threads that were played to their end.
ThreadTally threadtest(const Story& story, std::uint64_t seed, parallel::Range threads,
                       const parallel::Control& control = {});

}  // namespace oddsmith::story
