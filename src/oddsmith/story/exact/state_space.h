// All the states that a story can reach, breadth first from the start, which is state 0. A transition's label
// is its number of events. The numbering does not depend on the number of cores.
#pragma once

#include <atomic>
#include <deque>

#include "oddsmith/story/exact/explorer.h"
#include "oddsmith/threads/choice_search.h"
#include "oddsmith/threads/state_set.h"

namespace oddsmith::story::exact {

using threads::StateSet;

class StateSpace final : public threads::ChoiceSearch {
 public:
  // It refers to the story.
  StateSpace(const Story& story, Plan plan, std::uint64_t max_states);

  void explore(std::uint64_t enough, const parallel::Control& control) override;
  threads::StateGraph graph() override;
  void add_findings(threads::Solution& solution) override;
  std::unique_ptr<threads::Playable> into_player(stats::BestPlay play, double skill) override;

 private:
  // Some states' transitions. One to a state that is new has `is_fresh` and that state's number in `fresh`.
  struct Piece {
    static constexpr std::uint32_t is_fresh = 1U << 31;

    StateSet fresh;
    std::vector<std::uint32_t> hashes;  // as `fresh`
    std::vector<stats::Transition> steps;
    std::vector<std::size_t> ends;  // of each state's steps
  };

  Piece expand(parallel::Range states, Explorer& explorer);
  void expand_batch(const parallel::Control& control);
  void merge(Piece& piece);
  void check_limits(std::size_t states, std::size_t bytes) const;
  // For playing known states again.
  Explorer& replayer();
  std::vector<Event> events_between(std::uint32_t from, std::uint32_t to);
  std::vector<int> verbs_within(std::span<const std::uint32_t> states);

  const Story& story_;
  Plan plan_;
  std::uint64_t max_states_;
  std::uint64_t scale_;  // of the other limits
  std::deque<Explorer> explorers_;
  StateSet keys_;
  stats::MarkovChain chain_;
  std::vector<std::uint32_t> parents_ = {0};  // the state from which each was first reached
  std::atomic<std::uint64_t> branches_ = 0, unmerged_bytes_ = 0;
};

}  // namespace oddsmith::story::exact
