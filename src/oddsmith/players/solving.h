// Best play, worked out over all of a story's states.
#pragma once

#include "oddsmith/threads/aim.h"
#include "oddsmith/threads/playable.h"

namespace oddsmith::players {

// Both give nothing if cancelled, and throw Error as Playable::solve does.
std::optional<threads::Solution> solve_for(const threads::Playable& story, const threads::Aim& aim,
                                           std::uint64_t max_states, const parallel::Control& control);

struct Mastered {
  std::unique_ptr<threads::Playable> story;  // as ChoiceSearch::into_player gives it
  std::uint64_t states = 0;
  double endless = 0;  // the chance that its threads never end
  threads::Advice advice = {};
};

std::optional<Mastered> master(const threads::Playable& story, const threads::Aim& aim,
                               std::uint64_t max_states, const parallel::Control& control);

}  // namespace oddsmith::players
