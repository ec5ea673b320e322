// A story's states once best play has made its choices: a plain chain of those that it can come to.
#pragma once

#include "oddsmith/stats/best_play.h"
#include "oddsmith/threads/aim.h"
#include "oddsmith/threads/state_graph.h"

namespace oddsmith::players {

struct Played {
  threads::Solution solution;  // but for its coverage, faults and guesses
  double unfollowed = 0;       // the chance of coming to a state that the search has yet to follow
};

// `process` is the graph's chain, with an empty row for each such state.
Played played_out(const threads::StateGraph& graph, const stats::MarkovChain& process,
                  const stats::BestPlay& play, const threads::Aim& aim, std::size_t option_count);

}  // namespace oddsmith::players
