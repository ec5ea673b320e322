#include "oddsmith/run/story/sketch.h"

#include <algorithm>
#include <cmath>

#include "oddsmith/base/error.h"
#include "oddsmith/run/ranges.h"
#include "oddsmith/story/link.h"

namespace oddsmith::run {
namespace {

story::Role sketched_role(story::World& world, const Sketch& sketch) {
  story::Role role;
  role.who = world.add_tree({{"--option"}, "who", "self == object"}, story::self_is(story::who::object));
  Names ways;
  for (const char* way : {"best", "uniform", "weighted", "softmax"}) ways.add(way);
  if (!sketch.choose.empty())
    role.choose = static_cast<story::Choose>(ways.require(sketch.choose, "way to choose"));
  if (!sketch.temperature.empty()) {
    if (role.choose != story::Choose::weighted && role.choose != story::Choose::softmax)
      throw Error("--temperature needs --choose weighted or --choose softmax");
    role.temperature = world.add_rule({{"--temperature"}, "the formula", sketch.temperature}, {});
  }
  for (const std::string& text : sketch.options) {
    const auto [name, formula] = split_named(text, "fight=0.7*anger");
    if (name == "none" || name == "nobody" ||
        std::ranges::count(role.options, name, &story::Option::name) > 0) {
      throw Error("--option: there is a share called '{}' already", name);
    }
    role.options.push_back({.name = name,
                            .verb = world.names.verbs.add(name),
                            .inclination = world.add_rule({{"--option"}, name, formula}, {})});
  }
  return role;
}

void set_range(story::World& world, std::string_view text) {
  const auto [name, ends] = split_named(text, "anger=0:1");
  const Range range = parse_range(ends, Numbers::real);
  story::Variable& variable = world.variables[world.names.variables.require(name, "variable")];
  variable.low = range.low;
  variable.high = range.high;
  variable.without_range.reset();
  if (!(std::isfinite(static_cast<float>(std::max(-range.low, range.high))) && range.low <= range.high))
    throw Error("--range: '{}' is reversed or not finite", text);
}

}  // namespace

story::World sketched_world(const Sketch& sketch, const threads::Constants& constants) {
  story::World world;
  for (const auto& [name, value, text] : constants) world.names.constants.add(name);
  world.constants.resize(world.names.constants.size());
  const int verb = world.names.verbs.add("choice");
  world.names.grows = true;
  story::Role role = sketched_role(world, sketch);
  world.names.grows = false;

  // A misspelt constant would otherwise leave the real name a variable.
  std::vector<std::string> unused = world.names.constants.all();
  bool needs_actors = false;
  story::for_each_deciding_rule(role, [&](const story::Rule& rule) {
    formula::visit(rule.tree, [&](const story::Expr& node) {
      if (node.kind == story::Kind::constant) std::erase(unused, world.names.constants[node.id]);
      needs_actors = needs_actors || node.kind == story::Kind::actor;
    });
  });
  if (!unused.empty()) throw Error(unknown_name("name", unused[0], world.names.variables.all()));
  while (needs_actors && world.names.actors.size() < 2)
    world.names.actors.add(fmt::format("({})", world.names.actors.size() + 1));
  if (world.names.actors.size() > story::max_actors || world.names.verbs.size() > story::max_verbs)
    throw Error("over the limit of {} actors or {} verbs", story::max_actors, story::max_verbs);

  world.variables.resize(world.names.variables.size(), {.without_range = Location{"--option"}});
  for (const std::string& range : sketch.ranges) set_range(world, range);
  world.verbs.resize(world.names.verbs.size());
  world.verbs[verb].roles.push_back(std::move(role));
  story::link(world);
  return world;
}

}  // namespace oddsmith::run
