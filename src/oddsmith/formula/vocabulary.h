// The names that formulas may use.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "oddsmith/base/names.h"

namespace oddsmith::formula {

// What a value stands for: an amount, an actor, or from 1 up, one of the names in that list.
using Sort = int;
inline constexpr Sort amount_sort = 0;
inline constexpr Sort actor_sort = -1;
// Nothing has these. A condition asks for the first, and a filter for a condition or an actor.
inline constexpr Sort truth_sort = -2;
inline constexpr Sort filter_sort = -3;

// A named formula. It is read again wherever it is used.
struct Definition {
  std::vector<std::string> parameters;
  std::string text;
};

struct Vocabulary {
  Names variables, constants, actors, defined, values;  // these share one namespace
  Names verbs, tags, bags;
  std::vector<int> arities;             // for each variable: 0, 1 or 2 indices
  std::vector<Sort> sorts;              // for each variable, up to the last that is no amount
  std::vector<Names> value_lists;       // no two are alike
  std::vector<Definition> definitions;  // as `defined`
  bool grows = false;                   // an unknown name declares a variable, an actor or a verb

  std::uint32_t draws = 0;   // the random calls read so far
  std::size_t expanded = 0;  // the terms that definitions and groups have stood for so far

  Sort sort_of(int variable) const { return variable < std::ssize(sorts) ? sorts[variable] : amount_sort; }
  // By value. An amount has none.
  const Names* names_of(Sort sort) const {
    return sort == amount_sort ? nullptr : sort == actor_sort ? &actors : &value_lists[sort - 1];
  }
};

}  // namespace oddsmith::formula
