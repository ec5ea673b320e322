// The values of a count() or a since() at which a role's choice turns: where a quicktest pins it.
#pragma once

#include "oddsmith/story/pies.h"

namespace oddsmith::story {

// A few whole numbers, rising, other than those for never and once. At each, a comparison comes out otherwise
// than just below it, an option overtakes another, or an inclination begins or ceases to move.
std::vector<int> turning_points(const Story& story, RoleRef role, const Expr& term);

}  // namespace oddsmith::story
