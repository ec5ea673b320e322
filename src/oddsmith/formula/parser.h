// Text to tree. Mistakes throw FormulaError.
#pragma once

#include <string_view>

#include "oddsmith/formula/tree.h"

namespace oddsmith::formula {

// Each pass over a tree recurses.
inline constexpr int max_depth = 1000;
inline constexpr int max_dice = 1000;

// What has a meaning where the formula stands.
struct Scope {
  bool self = true;
  bool subject = true;
  bool object = true;
  bool target = false;
  bool history = true;
};

// Adds to `names` only if names.grows. The tree's random calls have no sites yet.
Expr parse_formula(std::string_view text, Vocabulary& names, const Scope& scope);

// `variable = formula`, `variable += formula`, `variable -= formula` or `variable = draw(bag)`.
Assignment parse_assignment(std::string_view text, Vocabulary& names, const Scope& scope);

// An actor's name, or self, subject, object or target.
int parse_actor(std::string_view text, Vocabulary& names, const Scope& scope);

}  // namespace oddsmith::formula
