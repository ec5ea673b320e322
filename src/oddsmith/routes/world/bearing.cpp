#include "oddsmith/routes/world/bearing.h"

#include <set>

#include "oddsmith/story/exact/folding.h"
#include "oddsmith/story/usage.h"

namespace oddsmith::routes::world {
namespace {

using story::Expr;
using story::Kind;
using story::Rule;
using story::vector::Counter;

// By variable: the formulas of its starts and of the effects on it.
std::vector<std::vector<const Rule*>> rules_by_variable(story::Story& story, Bearing& bearing) {
  story::World& world = story.world;
  std::vector<std::vector<const Rule*>> rules(world.variables.size());
  for (int id = 0; id < std::ssize(rules); ++id) {
    story::Variable& variable = world.variables[id];
    bearing.varies[id] = !variable.start && !world.has_own_start_in_every_cell(id);
    for_each_usage(variable, [&](const story::Usage& start) {
      rules[id].push_back(&start.rule);
      if (differs_between_threads(start.rule)) bearing.varies[id] = true;
    });
  }
  const auto add_effects = [&](const std::vector<story::Effect>& effects) {
    for (const story::Effect& effect : effects) {
      std::vector<const Rule*>& own = rules[effect.variable.id];
      bearing.varies[effect.variable.id] = true;
      own.push_back(&effect.value);
      for_each_aiming_rule(effect, [&](const Rule& rule) { own.push_back(&rule); });
    }
  };
  add_effects(story.opening.set);
  add_effects(story.opening.given);
  for_each_effect_list(world, add_effects);
  return rules;
}

void find_what_matters(story::Story& story, Bearing& bearing) {
  const std::vector<std::vector<const Rule*>> rules = rules_by_variable(story, bearing);
  std::vector<int> found;
  const auto add = [&](int variable) {
    if (!bearing.matters[variable]) found.push_back(variable);
    bearing.matters[variable] = true;
  };
  const auto add_reads = [&](const Rule& rule) {
    formula::visit(rule.tree, [&](const Expr& node) {
      if (node.kind == Kind::variable) add(node.id);
    });
  };
  for (int id = 0; id < std::ssize(rules); ++id) {
    for (const Rule* rule : rules[id]) {
      bearing.idle_rules.insert(rule);
      // A token that is taken from a bag is missed by later draws.
      if (formula::has_node(rule->tree, [](const Expr& node) { return node.kind == Kind::draw; })) add(id);
    }
  }
  for_each_usage(story, [&](const story::Usage& usage) {
    if (!bearing.idle_rules.contains(&usage.rule)) add_reads(usage.rule);
  });
  while (!found.empty()) {
    const int variable = found.back();
    found.pop_back();
    for (const Rule* rule : rules[variable]) {
      bearing.idle_rules.erase(rule);
      add_reads(*rule);
    }
  }
}

bool is_idle_product(const story::World& world, const Expr& node) {
  if (node.kind != Kind::multiply || !formula::involves_chance(node)) return false;
  const formula::Bounds bounds = story::exact::bounds_in(world, node);
  return !bounds.maybe_nan && bounds.low == 0 && bounds.high == 0;
}

}  // namespace

Bearing::Bearing(story::Story& story)
    : matters(story.world.variables.size()), varies(story.world.variables.size()) {
  const story::World& world = story.world;
  find_what_matters(story, *this);
  for (const int verb : world.scenes) {
    if (world.verbs[verb].scene->once) caps[{verb}] = 1;
  }
  std::set<double> distinct(world.constants.begin(), world.constants.end());
  for_each_usage(story, [&](const story::Usage& usage) {
    if (idle_rules.contains(&usage.rule)) return;
    formula::visit(std::as_const(usage.rule.tree), [&](const Expr& node) {
      if (node.kind == Kind::number) distinct.insert(node.number);
      if (node.kind == Kind::negate && node.args[0].kind == Kind::number)
        distinct.insert(-node.args[0].number);
      if (is_idle_product(world, node))
        formula::visit(node, [this](const Expr& part) { idle_draws.insert(&part); });
      if (node.kind != Kind::events && !formula::is_history(node.kind)) return;
      float& cap = caps[node.kind == Kind::events ? Counter{} : Counter::of(node)];
      cap = std::max(cap, story::exact::cap_of(world, usage, node));
    });
  });
  numbers.assign(distinct.begin(), distinct.end());
}

}  // namespace oddsmith::routes::world
