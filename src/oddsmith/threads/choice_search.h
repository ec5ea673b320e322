// A story's states with the player's choices left open.
#pragma once

#include "oddsmith/stats/best_play.h"
#include "oddsmith/threads/playable.h"
#include "oddsmith/threads/state_search.h"

namespace oddsmith::threads {

// The chain of its graph has the labels of stats/choices.h: a length is in events, and an option is an id.
class ChoiceSearch : public StateSearch {
 public:
  // The story, played so as often as `skill` says. The search must be whole, and is used up. Nothing if play
  // turns out to come to states that the search never told apart.
  virtual std::unique_ptr<Playable> into_player(stats::BestPlay play, double skill) = 0;
};

}  // namespace oddsmith::threads
