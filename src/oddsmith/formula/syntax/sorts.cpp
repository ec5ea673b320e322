// Keeps actors, listed names and amounts apart. A name that is in several lists is a number node whose id is
// below 0 until what it is compared with, or assigned to, says which list is meant.
#include <fmt/ranges.h>

#include "oddsmith/formula/syntax/parser.h"

namespace oddsmith::formula::syntax {
namespace {

bool is_unsettled(const Expr& node) { return node.kind == Kind::number && node.id < 0; }

Expr value_of_list(Sort sort, int place) { return {.number = static_cast<double>(place), .id = sort}; }

}  // namespace

Expr Parser::listed_value(const Token& name) const {
  const std::optional<int> id = names_.values.find(name.text);
  if (!id) fail(name, unknown_name("value", name.text, names_.values.all()));
  std::optional<Expr> only;
  for (Sort sort = 1; sort <= std::ssize(names_.value_lists); ++sort) {
    const std::optional<int> place = names_.names_of(sort)->find(name.text);
    if (place && only) return {.id = -1 - *id};
    if (place) only = value_of_list(sort, *place);
  }
  return only.value();
}

std::string Parser::sort_text(Sort sort) const {
  constexpr std::size_t most_shown = 6;
  if (sort <= amount_sort) return sort == actor_sort ? "an actor" : "a number";
  const std::span<const std::string> all = names_.names_of(sort)->all();
  return fmt::format("one of {}{}", fmt::join(all.first(std::min(all.size(), most_shown)), ", "),
                     all.size() > most_shown ? "..." : "");
}

void Parser::settle(Expr& tree, Sort sort, const Token& at) const {
  if (sort == amount_sort || has_stand_ins_) return;
  if (tree.kind == Kind::if_else || tree.kind == Kind::min || tree.kind == Kind::max) {
    for (Expr& side : std::span(tree.args).subspan(tree.kind == Kind::if_else ? 1 : 0))
      settle(side, sort, at);
  } else if (is_unsettled(tree)) {
    const std::string& name = names_.values[-1 - tree.id];
    const std::optional<int> place = names_.names_of(sort)->find(name);
    if (!place) fail(at, fmt::format("expected {}, not '{}'", sort_text(sort), name));
    tree = value_of_list(sort, *place);
  } else if (const Sort own = sort_of(tree, names_); own != sort && own != amount_sort) {
    fail(at, fmt::format("expected {}, not {}", sort_text(sort), sort_text(own)));
  }
}

void Parser::match_sides(Expr& left, Expr& right, const Token& at) const {
  settle(right, sort_of(left, names_), at);
  settle(left, sort_of(right, names_), at);
}

// A plain actor, such as `subject`, has always counted as its place in the cast.
void Parser::check_truth(const Expr& condition, const Token& at) const {
  const Sort sort = sort_of(condition, names_);
  if (has_stand_ins_ || sort == amount_sort || condition.kind == Kind::actor) return;
  if (condition.kind == Kind::if_else)
    return check_truth(condition.args[1], at), check_truth(condition.args[2], at);
  fail(at, fmt::format("{} is neither true nor false; compare it, as in {}", sort_text(sort),
                       sort == actor_sort ? "self == victim" : "realm == war"));
}

void Parser::make_fit(Expr& value, Sort wanted, const Token& at) const {
  if (has_stand_ins_) return;
  if (wanted == filter_sort) wanted = sort_of(value, names_) == actor_sort ? actor_sort : truth_sort;
  wanted == truth_sort ? check_truth(value, at) : settle(value, wanted, at);
  if (wanted == actor_sort && sort_of(value, names_) != actor_sort)
    fail(at, "expected an actor, such as subject or best(x: ...), not a number");
  if (names_.value_lists.size() < 2) return;
  visit(value, [&](const Expr& node) {
    if (is_unsettled(node))
      fail(at,
           fmt::format("'{}' is in several lists of values; compare it with a variable, or assign it to one",
                       names_.values[-1 - node.id]));
  });
}

}  // namespace oddsmith::formula::syntax
