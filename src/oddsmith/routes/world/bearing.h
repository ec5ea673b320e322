// What can change a thread's course. The rest is left out of a state, and its draws out of a route.
#pragma once

#include <unordered_set>

#include "oddsmith/story/story.h"
#include "oddsmith/story/vector/layout.h"

namespace oddsmith::routes::world {

struct Bearing {
  // It refers to the story, and does not change it.
  explicit Bearing(story::Story& story);

  std::vector<bool> matters;  // by variable
  std::vector<bool> varies;   // likewise: it may differ between states
  std::unordered_set<const story::Rule*> idle_rules;
  std::unordered_set<const story::Expr*> idle_draws;  // as in `0 * uniform(0, 1)`
  std::map<story::vector::Counter, float> caps;       // no formula tells a higher count from this one
  std::vector<double> numbers;                        // those in the formulas that matter
};

}  // namespace oddsmith::routes::world
