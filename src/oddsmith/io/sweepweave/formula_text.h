// A script as a formula, with no more brackets than it needs. Scripts have no actors and no random calls.
#pragma once

#include "oddsmith/formula/tree.h"

namespace oddsmith::io::sweepweave {

// Throws Error if it names a verb that has both kinds of quote in it.
std::string formula_text(const formula::Expr& tree, const formula::Vocabulary& names);

}  // namespace oddsmith::io::sweepweave
