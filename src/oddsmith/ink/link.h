#pragma once

#include "oddsmith/ink/script.h"

namespace oddsmith::ink {

// Throws Error for a tree that ink's compiler would not write, or that is past a limit.
Script link(Tree tree);

}  // namespace oddsmith::ink
