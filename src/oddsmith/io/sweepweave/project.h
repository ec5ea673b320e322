// A SweepWeave project with its scripts turned into formula trees, and every name settled.
#pragma once

#include <optional>
#include <utility>

#include "oddsmith/formula/tree.h"

namespace oddsmith::io::sweepweave {

using formula::Expr;
using formula::Kind;

// The largest of SweepWeave's bounded numbers.
inline constexpr float bounded_limit = 0.99F;

// A character's number, or whether a spool is on.
struct Slot {
  float start = 0;
  bool is_flag = false;
  float limit = bounded_limit;  // it stays within ±limit
};

struct Reaction {
  std::string id, text;
  int verb = 0;  // an option's only reaction shares its verb
  Expr desirability = {};
  std::vector<std::pair<int, Expr>> effects = {};  // a slot and its new value
  std::optional<int> consequence = {};             // an encounter's verb
};

struct Option {
  std::string id, text;
  int verb = 0;
  Expr open = {};
  std::vector<Reaction> reactions = {};
};

struct Encounter {
  std::string title;
  int verb = 0;
  Expr acceptable = {}, desirability = {};
  std::vector<Option> options = {};
};

struct Spool {
  std::string id;
  bool starts_active = true;
  std::optional<int> slot = {};  // only if a script mentions it
  std::vector<std::size_t> encounters = {};
};

struct Project {
  std::string title, author;
  formula::Vocabulary names;
  std::vector<Slot> slots;  // by variable
  std::vector<Spool> spools;
  std::vector<Encounter> encounters;
};

// Adds `name`, with a number after it if it is taken.
int add_unused_name(Names& names, const std::string& name);

// `a and b`, without a side that is a constant.
Expr all_of(Expr a, Expr b);

template <class... Args>
Expr call(Kind kind, Args... args) {
  Expr result = {.kind = kind};
  (result.args.push_back(std::move(args)), ...);
  return result;
}

}  // namespace oddsmith::io::sweepweave
