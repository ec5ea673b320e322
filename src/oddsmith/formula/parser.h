// Text to tree. Mistakes throw FormulaError.
#pragma once

#include <optional>
#include <string_view>

#include "oddsmith/formula/tree.h"

namespace oddsmith::formula {

// Each pass over a tree recurses.
inline constexpr int max_depth = 1000;
inline constexpr int max_dice = 1000;
inline constexpr std::size_t max_definition_depth = 100;
inline constexpr std::size_t max_expanded = 2'000'000;  // for all formulas together

// What has a meaning where the formula stands.
struct Scope {
  bool self = true;
  bool subject = true;
  bool object = true;
  bool target = false;
  bool history = true;
};

// Adds to `names` only if names.grows. The tree's random calls are still to be given their sites.
Expr parse_formula(std::string_view text, Vocabulary& names, const Scope& scope, Sort wanted = amount_sort);

struct Assignment {
  Expr variable;
  Expr value = {};
  std::optional<Expr> when = {};
  std::vector<Expr> whom = {};  // the indices that must be worked out, for which who::picked stands
};

// `variable = formula`, `variable += formula`, `variable -= formula` or `variable = draw(bag)`. After `for
// x:` or `for x if condition:` it is one assignment for each actor.
std::vector<Assignment> parse_effect(std::string_view text, Vocabulary& names, const Scope& scope);

// Finds the mistakes that a definition has wherever it is used.
void check_definition(int id, Vocabulary& names);

// Text with {formulas} in it. Each blank stands between two runs of words.
struct Sentence {
  std::vector<std::string> words = {""};
  std::vector<Expr> blanks = {};
};

Sentence parse_sentence(std::string_view text, Vocabulary& names, const Scope& scope);

// An actor's name, or self, subject, object or target.
int parse_actor(std::string_view text, Vocabulary& names, const Scope& scope);

}  // namespace oddsmith::formula
