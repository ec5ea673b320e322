// A learned player's advice. The network's worths are too rough to tell a small loss from none, so losses are
// measured: a thread is played twice, the second time with one choice changed.
#pragma once

#include "oddsmith/players/learned/policy.h"
#include "oddsmith/threads/advice.h"

namespace oddsmith::players::learned {

// A loss that could be luck counts as none. A choice that was too seldom met to tell is left out.
threads::Advice counsel(Ground& ground, const Policy& policy, Work work);

}  // namespace oddsmith::players::learned
