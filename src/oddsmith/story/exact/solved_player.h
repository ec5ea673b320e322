// Best play, for a threadtest. A table of every choice would be many times that of the states, so at a choice
// the player follows each option as far as the next states, and remembers what it has worked out.
#pragma once

#include "oddsmith/stats/best_play.h"
#include "oddsmith/story/exact/plan.h"
#include "oddsmith/threads/state_set.h"

namespace oddsmith::story::exact {

struct Mastery {
  Plan plan;  // with open choices
  threads::StateSet states;
  stats::BestPlay play;
  double skill;
};

// As ChoiceSearch::into_player.
std::unique_ptr<threads::Playable> with_solved_player(const Story& story, Mastery mastery);

}  // namespace oddsmith::story::exact
