#include "oddsmith/story/exact/flow.h"

#include <algorithm>

#include "oddsmith/story/exact/folding.h"

namespace oddsmith::story::exact {
namespace {

bool is_surely(const std::optional<Rule>& condition, bool truth) {
  if (!condition) return truth;
  return condition->tree.kind == Kind::number && (condition->tree.number != 0) == truth;
}

bool surely_counts(const World& world, const std::optional<Rule>& value) {
  return !value || is_finite(bounds_in(world, value->tree));
}

bool surely_reacts(const World& world, const Role& role) {
  return (sole_actor(role.who.tree) || is_surely(role.who, true)) &&
         std::ranges::any_of(role.options, [&](const Option& option) {
           return is_surely(option.when, true) && !option.among && surely_counts(world, option.inclination);
         });
}

bool is_surely_open(const World& world, const Scene& scene) {
  return !scene.once && is_surely(scene.when, true) && is_surely(scene.cooldown, true) &&
         surely_counts(world, scene.priority) && surely_counts(world, scene.desirability);
}

}  // namespace

std::vector<int> scenes_to_probe(const World& world) {
  std::vector<int> scenes = world.scenes;
  std::erase_if(scenes, [&](int verb) { return !surely_counts(world, world.verbs[verb].scene->priority); });
  std::ranges::stable_sort(scenes, {}, [&](int verb) {
    const Scene& scene = *world.verbs[verb].scene;
    bool draws = false;
    for_each_scene_rule(scene,
                        [&](const Rule& rule) { draws = draws || formula::involves_chance(rule.tree); });
    return std::tuple(draws, world.verbs[verb].is_ending, scene.once, !is_surely(scene.when, true));
  });
  return scenes;
}

Flow::Flow(World& world)
    : exits(world.verbs.size() + 1), entrances(exits.size()), may_stop(exits.size(), true) {
  for (int point = 0; point < director(); ++point) {
    Verb& verb = world.verbs[point];
    if (verb.scene && !is_surely(verb.scene->when, false)) exits[director()].push_back({point});
    if (verb.scene && is_surely_open(world, *verb.scene)) may_stop[director()] = false;
    if (verb.is_ending) continue;
    for (Role& role : verb.roles) {
      for (Option& option : role.options) {
        if (!is_surely(option.when, false))
          exits[point].push_back({option.verb.value_or(director()), &option});
      }
    }
    const bool reacts = std::ranges::any_of(verb.roles, std::bind_front(surely_reacts, std::cref(world)));
    if (!reacts && verb.asks_director) exits[point].push_back({director()});
    may_stop[point] = !reacts && !verb.asks_director;
  }
  for (int point = 0; point <= director(); ++point) {
    for (const Exit& exit : exits[point]) entrances[exit.to].push_back(point);
  }
}

}  // namespace oddsmith::story::exact
