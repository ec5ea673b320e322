// A parsed formula, with every name resolved to a number.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "oddsmith/base/names.h"

namespace oddsmith::formula {

// The names that formulas may use.
struct Vocabulary {
  Names variables, constants, actors;  // these three share one namespace
  Names verbs, tags, bags;
  std::vector<int> arities;  // for each variable: 0, 1 or 2 indices
  bool grows = false;        // an unknown name declares a variable, an actor or a verb
};

// clang-format off
enum class Kind : std::uint8_t {
  number, constant, variable, actor, events,
  logical_or, logical_and, logical_not, less, less_equal, greater, greater_equal, equal, not_equal,
  add, subtract, multiply, divide, negate,
  if_else, is, abs, min, max, clamp, floor, sqrt, exp, log, pow,
  bsum, bdiff, bproduct, blend, nudge, compensatory, crucial,
  uniform, normal, chance, roll, draw,
  count, happened, since,
};
// clang-format on

// The `id` of an actor node is a place in the cast, or one of these. `any` also stands for any verb.
namespace who {
inline constexpr int self = -1;
inline constexpr int subject = -2;
inline constexpr int object = -3;
inline constexpr int target = -4;
// The subject, or the object if self is the subject. Formulas cannot name it.
inline constexpr int other = -5;
inline constexpr int any = -6;
}  // namespace who

struct Expr {
  Kind kind = Kind::number;
  float number = 0;
  int id = 0;                   // the constant, variable, actor, tag, bag or verb
  std::uint32_t site = 0;       // of a random call
  std::vector<Expr> args = {};  // a variable's indices; a history call's subject and object

  static Expr of_number(float value) { return {.number = value}; }
  static Expr of_actor(int actor) { return {.kind = Kind::actor, .id = actor}; }

  bool operator==(const Expr&) const = default;
};

struct Assignment {
  Expr variable;
  Expr value;
};

struct Function {
  std::string_view name;
  Kind kind;
  std::size_t fewest_args;
  std::size_t most_args;
  std::string_view form;
};

std::span<const Function> functions();

constexpr bool is_random(Kind kind) { return kind >= Kind::uniform && kind <= Kind::draw; }
constexpr bool is_history(Kind kind) { return kind >= Kind::count; }

// Calls `visitor` on the node and then on everything under it.
template <class Tree, class Visitor>
void visit(Tree& tree, const Visitor& visitor) {
  visitor(tree);
  for (auto& arg : tree.args) visit(arg, visitor);
}

inline constexpr std::uint32_t max_sites = 16'000;

// Gives each random call the next free site. Both throw Error when sites run out.
void check_site_count(std::uint32_t sites);
void number_sites(Expr& tree, std::uint32_t& next_site);

std::string actor_text(int actor, const Vocabulary& names);

// A variable with its indices, or a history call, as a formula would have it.
std::string term_text(const Expr& term, const Vocabulary& names);

}  // namespace oddsmith::formula
