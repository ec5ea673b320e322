// SweepWeave does not clamp an assignment, and a storyworld does. So a slot's range must hold all that any
// effect can give it; and it should be finite if it can be, or a quicktest cannot vary it.
#pragma once

#include "oddsmith/formula/bounds.h"
#include "oddsmith/io/sweepweave/project.h"

namespace oddsmith::io::sweepweave {

// Sets each slot's limit to the least of 0.99, 1 and infinity that can be shown to hold.
void settle_limits(Project& project);

formula::Bounds bounds_of(const Expr& script, const Project& project);

}  // namespace oddsmith::io::sweepweave
