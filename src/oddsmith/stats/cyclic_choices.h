// Policy iteration over states that all lead to each other.
#pragma once

#include "oddsmith/stats/best_play.h"

namespace oddsmith::stats {

// Fills in the worths of these states, which are in order, from those of all others that they lead to.
void solve_cyclic_part(const MarkovChain& process, std::span<const std::uint32_t> states, BestPlay& play);

}  // namespace oddsmith::stats
