#include "oddsmith/story/world.h"

#include <cmath>

#include "oddsmith/base/error.h"

namespace oddsmith::story {
bool Variable::has_finite_range() const { return std::isfinite(low) && std::isfinite(high); }

Rule World::add_tree(Source source, Expr tree) {
  sources.push_back(std::move(source));
  return {std::move(tree), static_cast<std::uint32_t>(sources.size() - 1)};
}

Expr World::cell_term(int variable, int cell) const {
  Expr term = {.kind = Kind::variable, .id = variable};
  if (names.arities[variable] == 2) term.args.push_back(Expr::of_actor(cell / cast_size()));
  if (names.arities[variable] >= 1) term.args.push_back(Expr::of_actor(cell % cast_size()));
  return term;
}

Rule World::add_rule(Source source, const formula::Scope& scope, formula::Sort wanted) {
  Expr tree = within(source.location, source.what,
                     [&] { return formula::parse_formula(source.text, names, scope, wanted); });
  return add_tree(std::move(source), std::move(tree));
}

Rule World::add_filter(Source source, const formula::Scope& scope) {
  Rule rule = add_rule(std::move(source), scope, formula::filter_sort);
  if (formula::sort_of(rule.tree, names) == formula::actor_sort)
    rule.tree = {.kind = Kind::equal, .args = {Expr::of_actor(who::self), std::move(rule.tree)}};
  return rule;
}

int World::parse_actor(const Source& source, const formula::Scope& scope) {
  return within(source.location, source.what,
                [&] { return formula::parse_actor(source.text, names, scope); });
}

void World::add_effect(std::vector<Effect>& effects, Source source, const formula::Scope& scope) {
  std::vector<formula::Assignment> assignments =
      within(source.location, source.what, [&] { return formula::parse_effect(source.text, names, scope); });
  const std::uint32_t id = add_tree(std::move(source), {}).source;
  for (auto& [variable, value, when, whom] : assignments) {
    Effect& effect = effects.emplace_back(Effect{std::move(variable), {std::move(value), id}});
    if (when) effect.when = {*std::move(when), id};
    for (Expr& index : whom) effect.whom.push_back({std::move(index), id});
  }
}

void number_sites(std::vector<Effect>& effects, std::uint32_t& next_site) {
  for (Effect& effect : effects) {
    formula::number_sites(effect.value.tree, next_site);
    for_each_aiming_rule(effect, [&](Rule& rule) { formula::number_sites(rule.tree, next_site); });
  }
}

bool differs_between_threads(const Rule& start) {
  return has_node(start.tree, [](const Expr& node) {
    return node.kind == Kind::variable || formula::is_random(node.kind);
  });
}

Expr self_is(int actor) {
  return {.kind = Kind::equal, .args = {Expr::of_actor(who::self), Expr::of_actor(actor)}};
}

std::optional<int> sole_actor(const Expr& condition) {
  if (condition.kind != Kind::equal) return std::nullopt;
  const Expr &left = condition.args[0], &right = condition.args[1];
  if (left.kind != Kind::actor || right.kind != Kind::actor ||
      (left.id == who::self) == (right.id == who::self)) {
    return std::nullopt;
  }
  return left.id == who::self ? right.id : left.id;
}

}  // namespace oddsmith::story
