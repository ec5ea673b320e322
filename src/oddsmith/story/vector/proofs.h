// What can be told of a story, from its ranges and its options, before any of it is played.
#pragma once

#include "oddsmith/story/rules.h"
#include "oddsmith/story/vector/layout.h"

namespace oddsmith::story::vector {

// False only if no state and no draw can make the formula a fault.
bool may_fault(const World& world, const Dials& dials, const Rule& rule, Use use);

// By verb: false only if the director is never asked at any time after it.
std::vector<bool> leads_to_director(const World& world, const Dials& dials);

// Whether threads may be spread over so many verbs at one step that few of them are at each.
bool is_broad(const Story& story);

}  // namespace oddsmith::story::vector
