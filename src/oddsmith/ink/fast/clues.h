// Finds what in an ink story may tell how near a thread is to some outcome: the conditions on the way there,
// and the variables that change.
#pragma once

#include "oddsmith/ink/fast/machine.h"
#include "oddsmith/threads/terrain.h"

namespace oddsmith::ink::fast {

// A part of a condition that needs nothing but the slots.
struct Term {
  enum class Kind { unknown, value, slot, temp, operation };

  Kind kind = Kind::unknown;
  Value value = {};
  std::int32_t index = 0;  // of the slot, or of the temp in the story's own frame
  Operator op = Operator::add;
  std::vector<Term> args = {};

  // A list counts as its size, and what is no number as 0.
  float number_in(const State& state, Heap& heap) const;
  bool operator==(const Term&) const = default;
};

// Adds to the terrain's clues, gates and distances, and returns the term of each clue that it added. A point
// is a choice, or else a position after as many as there are choices.
std::vector<Term> find_clues(const Program& program, const Start& start, const threads::Expectation& goal,
                             threads::Terrain& terrain);

}  // namespace oddsmith::ink::fast
