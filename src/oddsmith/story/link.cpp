#include "oddsmith/story/link.h"

#include <algorithm>
#include <array>

#include "oddsmith/base/error.h"

namespace oddsmith::story {
namespace {

Expr object_of(const Option& option, const Role& role) {
  if (option.among) return Expr::of_actor(who::target);
  if (option.object.tree != Expr::of_actor(who::other)) return option.object.tree;
  const std::optional<int> reactor = sole_actor(role.who.tree);
  return Expr::of_actor(reactor == who::object    ? who::subject
                        : reactor == who::subject ? who::object
                                                  : who::other);
}

// An attraction speaks of the event that it leads to, whose subject is the reactor.
void put_in_reactors_words(Expr& node, const Expr& object) {
  for (Expr& arg : node.args) put_in_reactors_words(arg, object);
  if (node.kind != Kind::actor) return;
  if (node.id == who::subject)
    node.id = who::self;
  else if (node.id == who::object)
    node = object;
}

void drop_idle_temperature(Chooser& chooser) {
  if (chooser.choose == Choose::best || chooser.choose == Choose::uniform) chooser.temperature.reset();
}

// Only one verb runs in a step, so each numbers its sites from 0, and editing one moves no other's draws.
void link_verb(World& world, Verb& verb) {
  std::uint32_t site = 0;
  number_sites(verb.effects, site);
  for (Role& role : verb.roles) {
    drop_idle_temperature(role);
    for (Option& option : role.options) {
      option.id = world.option_count++;
      option.object.tree = object_of(option, role);
      if (option.inclination || !option.verb) continue;
      option.inclination = world.verbs[*option.verb].attraction;
      if (option.inclination) put_in_reactors_words(option.inclination->tree, option.object.tree);
    }
    for_each_rule(role, [&](Rule& rule) { formula::number_sites(rule.tree, site); });
    role.choice_site = site++;
    role.cast_site = site++;
  }
  // Only one option is chosen, so they all share their sites, and editing one moves no other's draws.
  for (Role& role : verb.roles) {
    for (Option& option : role.options) {
      std::uint32_t own_site = site;
      number_sites(option.effects, own_site);
    }
  }
}

Role director_as_role(const World& world) {
  Role role;
  static_cast<Chooser&>(role) = world.director;
  role.name = "director";
  role.who = {self_is(who::subject)};
  for (const int verb : world.scenes) {
    const Scene& scene = *world.verbs[verb].scene;
    Option& option = role.options.emplace_back(Option{.name = world.names.verbs[verb],
                                                      .verb = verb,
                                                      .when = scene.when,
                                                      .inclination = scene.desirability});
    for (const std::optional<Rule>& more : {scene.cooldown, scene.priority}) {
      if (more)
        option.when =
            option.when ? Rule{{.kind = Kind::logical_and, .args = {option.when->tree, more->tree}}} : *more;
    }
  }
  return role;
}

// Its own draws come first, so that adding a scene does not move them.
void link_director(World& world) {
  Director& director = world.director;
  std::uint32_t site = director.choose == Choose::best ? 0 : director.choice_site + 1;
  drop_idle_temperature(director);
  number_sites(director.effects, site);
  if (director.temperature) formula::number_sites(director.temperature->tree, site);
  for (Verb& verb : world.verbs) {
    if (!verb.scene) continue;
    world.scenes.push_back(static_cast<int>(&verb - world.verbs.data()));
    world.has_priorities = world.has_priorities || verb.scene->priority;
    for_each_scene_rule(*verb.scene, [&](Rule& rule) { formula::number_sites(rule.tree, site); });
  }
  if (director.as_role) director.as_role = director_as_role(world);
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
  for (const Names& list : world.names.value_lists) world.name_lists.push_back(list.all());
  world.name_lists.push_back(world.actors);
  for (int id = 0; id < std::ssize(world.names.sorts); ++id)
    world.name_values(world.variable_names[id], world.names.sorts[id]);
  world.outcomes = {{Outcome::Kind::threadkiller, start_verb}};
  for (const Verb& verb : world.verbs) {
    const int id = world.place_count();
    world.outcomes.push_back({verb.is_ending ? Outcome::Kind::ending : Outcome::Kind::threadkiller, id});
    const bool somebody_acts = !verb.roles.empty() || (verb.asks_director && !world.scenes.empty());
    world.places.push_back({world.names.verbs[id], verb.location, somebody_acts && !verb.is_ending});
    for (const Role& role : verb.roles) {
      threads::Role& drawn =
          world.places.back().roles.emplace_back(threads::Role{role.name, {}, role.is_player});
      for (const Option& option : role.options)
        drawn.options.push_back({option.name, option.location, option.id, option.verb});
    }
  }
}

}  // namespace

void link(World& world) {
  link_starts(world);
  for (Verb& verb : world.verbs) link_verb(world, verb);
  link_director(world);
  draw_outline(world);
}

}  // namespace oddsmith::story
