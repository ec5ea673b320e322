#include "oddsmith/story/vector/proofs.h"

#include <algorithm>

#include "oddsmith/story/foresight.h"

namespace oddsmith::story::vector {
namespace {

bool surely_gets_a_reaction(const World& world, const Dials& dials, const Verb& verb) {
  const auto is_always_open = [&](const Option& option) {
    return !option.when && !option.among &&
           !(option.inclination && may_fault(world, dials, *option.inclination, Use::inclination));
  };
  return std::ranges::any_of(verb.roles, [&](const Role& role) {
    return sole_actor(role.who.tree) && std::ranges::any_of(role.options, is_always_open);
  });
}

Foresight::BoundsOf bounds_with(const World& world, const Dials& dials) {
  return [&](const Expr& term) {
    const bool is_dial = term.kind == Kind::constant && dials.contains(term.id);
    return is_dial ? dials.at(term.id) : term_bounds(world, term);
  };
}

}  // namespace

bool always_holds(const World& world, const Dials& dials, const Rule& condition) {
  Foresight state(bounds_with(world, dials));
  const auto [result, tested_nan] = formula::evaluate(condition.tree, state);
  return tested_nan.is(0) && result.head.is(1);
}

bool may_fault(const World& world, const Dials& dials, const Rule& rule, Use use) {
  Foresight state(bounds_with(world, dials));
  const auto [result, tested_nan] = formula::evaluate(rule.tree, state);
  return !tested_nan.is(0) || !is_fault(use, result.head).is(0);
}

std::vector<bool> leads_to_director(const World& world, const Dials& dials) {
  std::vector<bool> leads(world.verbs.size());
  std::vector<std::vector<int>> causes(world.verbs.size());
  std::vector<int> waiting;
  for (int id = 0; const Verb& verb : world.verbs) {
    for (const Role& role : verb.roles) {
      for (const Option& option : role.options) (option.verb ? causes[*option.verb] : waiting).push_back(id);
    }
    if (!verb.is_ending && verb.asks_director && !surely_gets_a_reaction(world, dials, verb))
      waiting.push_back(id);
    ++id;
  }
  while (!waiting.empty()) {
    const int verb = waiting.back();
    waiting.pop_back();
    if (!leads[verb]) waiting.insert(waiting.end(), causes[verb].begin(), causes[verb].end());
    leads[verb] = true;
  }
  return leads;
}

}  // namespace oddsmith::story::vector
