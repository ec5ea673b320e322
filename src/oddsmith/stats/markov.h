// Finite Markov chains, solved exactly (to rounding) by sparse elimination.
//
//   MarkovChain chain;
//   chain.add_state({{.to = 0, .chance = 0.9}, {.to = 1, .chance = 0.1}});
//   chain.add_state({{.to = 0, .chance = 1}});
//   stationary(chain, 0);  // 10/11, 1/11
#pragma once

#include "oddsmith/stats/markov_chain.h"

namespace oddsmith::stats {

// The long-run share of steps that the walk spends in each state. Every walk from `home` must return to it;
// the likelier `home` is, the more accurate the result. Throws Error if it cannot be solved.
std::vector<double> stationary(const MarkovChain& chain, std::uint32_t home);

// The expected visits to each state of walks that enter as `arrivals` says, which must not be all 0. A
// transition to a state past the last leaves the chain, and every walk must come to one. Throws as above.
std::vector<double> visits_before_leaving(const MarkovChain& chain, const std::vector<double>& arrivals);

// The other way round: for each state, the sum of the `gains` of the states that a walk from it visits. None
// may be negative. Each sum is right nearly to its last digit, however small it is beside the others.
std::vector<double> gains_before_leaving(const MarkovChain& chain, const std::vector<double>& gains);

}  // namespace oddsmith::stats
