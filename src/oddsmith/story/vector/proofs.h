// What the ranges of the variables prove about a story before any of it is played.
#pragma once

#include "oddsmith/story/rules.h"
#include "oddsmith/story/vector/layout.h"

namespace oddsmith::story::vector {

bool always_holds(const World& world, const Dials& dials, const Rule& condition);

// False only if no state and no draw can make the formula a fault.
bool may_fault(const World& world, const Dials& dials, const Rule& rule, Use use);

// By verb: false only if the director is never asked at any time after it.
std::vector<bool> leads_to_director(const World& world, const Dials& dials);

}  // namespace oddsmith::story::vector
