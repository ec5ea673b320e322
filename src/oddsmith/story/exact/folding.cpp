#include "oddsmith/story/exact/folding.h"

#include <algorithm>
#include <cmath>

#include "oddsmith/story/foresight.h"
#include "oddsmith/story/rules.h"

namespace oddsmith::story::exact {
namespace {

using formula::Bounds;
using formula::Value;

bool may_be_continuous(const World& world, const Expr& tree) {
  return has_node(tree, [&](const Expr& node) {
    return node.kind == Kind::uniform || node.kind == Kind::normal ||
           (node.kind == Kind::variable && !world.variables[node.id].start);
  });
}

void fold_tree(const World& world, Expr& node) {
  if (node.kind == Kind::constant) node = {.number = world.constants[node.id], .precision = node.precision};
  if (node.kind == Kind::number || node.kind == Kind::actor) return;
  for (Expr& arg : node.args) fold_tree(world, arg);
  Foresight foresight(world);
  const auto [head, tail] = foresight.number_of(node);
  const Bounds bounds = head.bounds();
  // Bounds do not tell 0 from -0. That is worth overlooking only to be rid of the likes of 0 * normal(0, 1).
  if (!bounds.maybe_nan && bounds.low == bounds.high && tail.is_constant() &&
      (bounds.low != 0 || bounds.whole || may_be_continuous(world, node))) {
    node = Expr::of_number(formula::joined(bounds.low + 0.0F, tail.number()));
    if (!tail.is(0)) node.precision.width = formula::Precision::Width::wide;
  } else if (node.kind == Kind::if_else && node.args[0].kind == Kind::number) {
    node.args[node.args[0].number != 0 ? 2 : 1] = {};
  }
}

// Where nothing is weighed against anything else, a value counts only if it might close its option.
void drop_idle_values(const World& world, Role& role) {
  const bool has_one_way = role.options.size() == 1 && !role.options[0].among;
  if (has_one_way) {
    role.choose = Choose::best;
    role.temperature.reset();
  }
  if (role.pick == Pick::keenest || (!has_one_way && role.choose != Choose::uniform)) return;
  for (Option& option : role.options) {
    if (option.inclination && is_finite(bounds_in(world, option.inclination->tree)))
      option.inclination.reset();
  }
}

Number<Value> effect_of(const Usage& usage, Number<Value> value) {
  switch (usage.as) {
    case Usage::As::condition: return truth(value.head);
    case Usage::As::assignment: return conformed<Value>(*usage.variable, value);
    case Usage::As::weight: return is_finite(value.head.bounds()) ? greater(value, 0.0F) : value;
    default: return value;
  }
}

}  // namespace

Bounds bounds_in(const World& world, const Expr& tree) { return Foresight(world).of(tree).bounds(); }

bool is_finite(const Bounds& bounds) {
  return !bounds.maybe_nan && std::isfinite(bounds.low) && std::isfinite(bounds.high);
}

void fold(Story& story) {
  for_each_usage_and_measure(story, [&](const Usage& usage) { fold_tree(story.world, usage.rule.tree); });
  for (Verb& verb : story.world.verbs) {
    if (verb.is_ending) verb.roles.clear();
    for (Role& role : verb.roles) drop_idle_values(story.world, role);
  }
}

float cap_of(const World& world, const Usage& usage, const Expr& call) {
  if (call.kind == Kind::happened) return 1;
  Bounds counted;
  Foresight foresight([&](const Expr& term) { return &term == &call ? counted : term_bounds(world, term); });
  const auto effect_between = [&](float low, float high) {
    counted = Bounds::between(low, high, true);
    return effect_of(usage, foresight.number_of(usage.rule.tree));
  };
  // Two different unknowns give one result only if neither is part of it.
  const auto is_enough = [&](float cap) {
    return effect_between(cap, never) == effect_between(cap, 2 * never);
  };

  float too_low = -1, enough = 0x1p24F;
  if (!is_enough(enough)) return never;
  while (enough - too_low > 1) {
    const float tried = std::min(2 * too_low + 2, std::floor(too_low + (enough - too_low) / 2));
    (is_enough(tried) ? enough : too_low) = tried;
  }
  return enough;
}

}  // namespace oddsmith::story::exact
