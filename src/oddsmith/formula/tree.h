// A parsed formula, with every name resolved to a number.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "oddsmith/formula/vocabulary.h"

namespace oddsmith::formula {

// clang-format off
enum class Kind : std::uint8_t {
  number, constant, variable, actor, events,
  logical_or, logical_and, logical_not, less, less_equal, greater, greater_equal, equal, not_equal,
  add, subtract, multiply, divide, negate,
  if_else, is, abs, min, max, clamp, floor, sqrt, exp, log, pow,
  bsum, bdiff, bproduct, blend, nudge, compensatory, crucial,
  best,  // the place of the highest argument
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
// This and the one below it: the indices of an effect's variable, once they are worked out.
inline constexpr int picked = -7;
}  // namespace who

// How a node is worked out. By default it is a plain float; precision.h asks for more where that would be
// wrong.
struct Precision {
  enum class Width : std::uint8_t {
    narrow,
    wide,           // in 64 bits; for chance(), with a second word if need be
    wide_if_large,  // narrow while the arguments are small
  };
  // What becomes of the rounding error in a value that on paper is a multiple of 1 / steps.
  enum class Snap : std::uint8_t {
    none,
    to_step,     // it is removed
    to_zero,     // it is removed from 0
    to_ends,     // it is removed from 0 and 1, the ends of a probability
    check,       // a variable that may lie between steps: note whether it does
    if_checked,  // it is removed, unless such a variable did
  };

  Width width = Width::narrow;
  Snap snap = Snap::none;
  double steps = 1;
};

struct Expr {
  Kind kind = Kind::number;
  double number = 0;
  int id = 0;                   // the constant, variable, actor, tag, bag or verb; a number's sort
  std::uint32_t site = 0;       // of a random call; copies of one call share it, and so are one draw
  std::vector<Expr> args = {};  // a variable's indices; a history call's subject and object
  Precision precision = {};

  static Expr of_number(double value) { return {.number = value}; }
  static Expr of_actor(int actor) { return {.kind = Kind::actor, .id = actor}; }

  // The same formula, wherever it stands and so whatever its precision.
  bool operator==(const Expr& other) const {
    return kind == other.kind && number == other.number && id == other.id && site == other.site &&
           args == other.args;
  }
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
// What is looked up and not worked out.
constexpr bool is_term(Kind kind) {
  return (kind >= Kind::constant && kind <= Kind::events) || kind == Kind::is || kind >= Kind::draw;
}

// Calls `visitor` on the node and then on everything under it.
template <class Tree, class Visitor>
void visit(Tree& tree, const Visitor& visitor) {
  visitor(tree);
  for (auto& arg : tree.args) visit(arg, visitor);
}

// Whether `test` holds for the node or for anything under it.
template <class Test>
bool has_node(const Expr& tree, const Test& test) {
  return test(tree) || std::ranges::any_of(tree.args, [&](const Expr& arg) { return has_node(arg, test); });
}

template <class Test>
std::size_t count_nodes(const Expr& tree, const Test& test) {
  std::size_t count = 0;
  visit(tree, [&](const Expr& node) { count += test(node) ? 1 : 0; });
  return count;
}

inline std::size_t size_of(const Expr& tree) {
  return count_nodes(tree, [](const Expr& /*node*/) { return true; });
}

inline bool involves_chance(const Expr& tree) {
  return has_node(tree, [](const Expr& node) { return is_random(node.kind); });
}

Sort sort_of(const Expr& tree, const Vocabulary& names);

inline constexpr std::uint32_t max_sites = 16'000;

// Gives each random call the next free site. Both throw Error when sites run out.
void check_site_count(std::uint32_t sites);
void number_sites(Expr& tree, std::uint32_t& next_site);

std::string actor_text(int actor, const Vocabulary& names);

// A variable with its indices, or a history call, as a formula would have it.
std::string term_text(const Expr& term, const Vocabulary& names);

}  // namespace oddsmith::formula
