// A pool is a part of a formula whose draws have fewer results than ways to fall: roll(1, 20) > roll(1, 20)
// has two, of 400. Its results are worked out once for the values that it reads, and are then one draw.
#pragma once

#include "oddsmith/story/world.h"

namespace oddsmith::story::exact {

struct Pool {
  Expr tree;
  std::vector<Expr> terms;  // all that it and the pools within it read; an index before what it indexes
};

// A guess at how many ways the formula's draws can fall; 1 only if it has none.
double rough_ways(const Expr& tree);

// Moves the formula's pools to the list. A `constant` with its place there stands for each, so the real
// constants must have been folded away.
void extract_pools(Expr& tree, std::vector<Pool>& pools);

}  // namespace oddsmith::story::exact
