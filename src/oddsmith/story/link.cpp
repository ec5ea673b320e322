#include "oddsmith/story/link.h"

#include <algorithm>
#include <array>

#include "oddsmith/base/error.h"

namespace oddsmith::story {
namespace {

int object_of(const Option& option, const Role& role) {
  if (option.among) return who::target;
  if (option.object != who::other) return option.object;
  const std::optional<int> reactor = sole_actor(role.who.tree);
  return reactor == who::object ? who::subject : reactor == who::subject ? who::object : who::other;
}

// An attraction speaks of the event that it leads to, whose subject is the reactor.
Rule in_reactors_words(Rule attraction, int object) {
  formula::visit(attraction.tree, [object](Expr& node) {
    if (node.kind != Kind::actor) return;
    node.id = node.id == who::subject ? who::self : node.id == who::object ? object : node.id;
  });
  return attraction;
}

// Only one verb runs in a step, so each numbers its sites from 0, and editing one moves no other's draws.
void link_verb(World& world, Verb& verb) {
  std::uint32_t site = 0;
  for (Effect& effect : verb.effects) formula::number_sites(effect.value.tree, site);
  for (Role& role : verb.roles) {
    if (role.choose == Choose::best || role.choose == Choose::uniform) role.temperature.reset();
    for (Option& option : role.options) {
      option.id = world.option_count++;
      option.object = object_of(option, role);
      const std::optional<Rule>& attraction = world.verbs[option.verb].attraction;
      if (!option.inclination && attraction)
        option.inclination = in_reactors_words(*attraction, option.object);
    }
    for_each_rule(role, [&](Rule& rule) { formula::number_sites(rule.tree, site); });
    role.choice_site = site++;
    role.cast_site = site++;
  }
}

// A cell has one start, so all the starts of a variable share their sites.
void link_starts(World& world) {
  std::array<std::uint32_t, 3> next_site = {};
  std::size_t cells = 0;
  for (std::size_t id = 0; id < world.variables.size(); ++id) {
    Variable& variable = world.variables[id];
    const int arity = world.names.arities[id];
    variable.site = next_site[arity]++;
    const auto number = [&](Rule& start) {
      std::uint32_t site = variable.site;
      formula::number_sites(start.tree, site);
      next_site[arity] = std::max(next_site[arity], site);
    };
    if (variable.start) number(*variable.start);
    for (auto& [cell, start] : variable.own_starts) number(start);
    formula::check_site_count(next_site[arity]);
    cells += world.cell_count(arity);
  }
  if (cells > max_cells) throw Error("the variables hold {} values, over the limit of {}", cells, max_cells);
}

void draw_outline(World& world) {
  world.actors = world.names.actors.all();
  world.variable_names = world.names.variables.all();
  world.outcomes = {{Outcome::Kind::threadkiller, start_verb}};
  for (const Verb& verb : world.verbs) {
    const int id = world.place_count();
    world.outcomes.push_back({verb.is_ending ? Outcome::Kind::ending : Outcome::Kind::threadkiller, id});
    const bool somebody_acts = !verb.roles.empty() || (verb.asks_director && !world.scenes.empty());
    world.places.push_back({world.names.verbs[id], verb.location, somebody_acts && !verb.is_ending});
    for (const Role& role : verb.roles) {
      threads::Role& drawn = world.places.back().roles.emplace_back(threads::Role{role.name});
      for (const Option& option : role.options)
        drawn.options.push_back({option.name, option.location, option.id, option.verb});
    }
  }
}

}  // namespace

void link(World& world) {
  link_starts(world);
  std::uint32_t director_site = 0;
  for (Verb& verb : world.verbs) {
    link_verb(world, verb);
    if (!verb.scene) continue;
    world.scenes.push_back(static_cast<int>(&verb - world.verbs.data()));
    if (verb.scene->when) formula::number_sites(verb.scene->when->tree, director_site);
    if (verb.scene->desirability) formula::number_sites(verb.scene->desirability->tree, director_site);
  }
  draw_outline(world);
}

}  // namespace oddsmith::story
