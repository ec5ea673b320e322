// All the states that a story can reach, breadth first from the start, which is state 0. A transition's label
// is its number of events. The numbering does not depend on the number of cores.
#pragma once

#include <atomic>
#include <deque>

#include "oddsmith/parallel/driver.h"
#include "oddsmith/stats/markov.h"
#include "oddsmith/story/exact/explorer.h"
#include "oddsmith/threads/state_set.h"

namespace oddsmith::story::exact {

using threads::StateSet;

class StateSpace {
 public:
  StateSpace(const Plan& plan, std::uint64_t max_states);

  // False if cancelled. Throws Error, saying why, if the story cannot be followed to the end.
  bool explore(const parallel::Control& control);

  const StateSet& keys() const { return keys_; }
  const stats::MarkovChain& chain() const { return chain_; }
  // The state from which each was first reached.
  const std::vector<std::uint32_t>& parents() const { return parents_; }
  ThreadTally seen() const;
  // For playing known states again.
  Explorer& explorer();

 private:
  // Some states' transitions, to states that are numbered within the piece.
  struct Piece {
    StateSet targets;
    std::vector<std::uint32_t> hashes;
    stats::MarkovChain chain;
  };

  Piece expand(parallel::Range states, Explorer& explorer);
  void expand_batch(const parallel::Control& control);
  void merge(const Piece& piece);
  void check_limits(std::size_t states, std::size_t bytes) const;
  std::string widest_items();

  const Plan& plan_;
  std::uint64_t max_states_;
  std::uint64_t scale_;  // of the other limits
  std::deque<Explorer> explorers_;
  StateSet keys_;
  stats::MarkovChain chain_;
  std::vector<std::uint32_t> parents_ = {0};
  std::atomic<std::uint64_t> transitions_ = 0, forks_ = 0;
};

}  // namespace oddsmith::story::exact
