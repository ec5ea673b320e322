// A strategy at the controls of a world's player, and what both engines show it.
#pragma once

#include "oddsmith/story/world.h"
#include "oddsmith/threads/strategy.h"

namespace oddsmith::story {

struct Sense {
  Expr term;     // a variable with its indices, a history call, `events`, an actor, or a draw from a bag
  int part = 0;  // of a variable, 1 for its tail; of a bag, the kind of token whose number left it is
};

struct Steering {
  std::vector<Sense> senses;
  std::shared_ptr<const threads::Strategy> strategy;
  bool foresees = true;  // else a prospect has no values

  // Whether a prospect of the option may have another value for the sense than there is before the choice.
  bool may_change(const Sense& sense, const Option& option) const;
};

// Those of its effects that come before the first draw, and so can be foreseen.
std::span<const Effect> certain_effects(const Option& option);
std::uint32_t point_after(const World& world, const Option& option);

// A sense for each cell of a term whose arguments are who::any, or who::subject where each actor goes.
void add_each_cell(std::vector<Sense>& senses, const World& world, const Expr& term);

}  // namespace oddsmith::story
