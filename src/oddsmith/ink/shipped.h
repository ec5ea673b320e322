// A game whose story nobody seeds has just 100 streams of chance, so its players may get other odds.
#pragma once

#include "oddsmith/ink/findings.h"

namespace oddsmith::ink {

// Plays some threads with those streams, and adds what is clearly different from `tally`.
void compare_with_shipped(Findings& findings, const Story& story, std::uint64_t seed,
                          const threads::ThreadTally& tally, const parallel::Control& control);

}  // namespace oddsmith::ink
