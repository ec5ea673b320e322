#include "oddsmith/story/usage.h"

namespace oddsmith::story {
namespace {

void visit_usage(std::optional<Rule>& rule, Usage::As as, const UsageVisitor& visitor) {
  if (rule) visitor({*rule, as});
}

}  // namespace

void for_each_usage(Chooser& chooser, const UsageVisitor& visitor) {
  visit_usage(chooser.temperature, Usage::As::plain, visitor);
}

void for_each_usage(Role& role, const UsageVisitor& visitor) {
  visitor({role.who, Usage::As::condition});
  for_each_usage(static_cast<Chooser&>(role), visitor);
  const bool is_weight = role.choose == Choose::weighted && role.pick == Pick::random;
  for (Option& option : role.options) {
    visit_usage(option.among, Usage::As::condition, visitor);
    visit_usage(option.when, Usage::As::condition, visitor);
    visit_usage(option.inclination, is_weight ? Usage::As::weight : Usage::As::plain, visitor);
    if (option.object.tree.kind != Kind::actor) visitor({option.object});
  }
}

void for_each_usage(Scene& scene, const UsageVisitor& visitor) {
  visit_usage(scene.when, Usage::As::condition, visitor);
  visit_usage(scene.desirability, Usage::As::plain, visitor);
  visit_usage(scene.cooldown, Usage::As::condition, visitor);
  visit_usage(scene.priority, Usage::As::plain, visitor);
}

void for_each_usage(Variable& variable, const UsageVisitor& visitor) {
  if (variable.start) visitor({*variable.start, Usage::As::assignment, &variable});
  for (auto& [cell, start] : variable.own_starts) visitor({start, Usage::As::assignment, &variable});
}

void for_each_usage(World& world, std::vector<Effect>& effects, const UsageVisitor& visitor) {
  for (Effect& effect : effects) {
    visit_usage(effect.when, Usage::As::condition, visitor);
    for (Rule& index : effect.whom) visitor({index});
    visitor({effect.value, Usage::As::assignment, &world.variables[effect.variable.id]});
  }
}

void for_each_usage(Story& story, const UsageVisitor& visitor) {
  const auto visit_effects = [&](std::vector<Effect>& effects) {
    for_each_usage(story.world, effects, visitor);
  };
  for (Variable& variable : story.world.variables) for_each_usage(variable, visitor);
  Context& opening = story.opening;
  for (auto* rule : {&opening.subject, &opening.object, &opening.require})
    visit_usage(*rule, Usage::As::condition, visitor);
  visit_effects(opening.set);
  visit_effects(opening.given);
  for (Verb& verb : story.world.verbs) {
    visit_effects(verb.effects);
    for (Role& role : verb.roles) {
      for_each_usage(role, visitor);
      for (Option& option : role.options) visit_effects(option.effects);
    }
    if (verb.scene) for_each_usage(*verb.scene, visitor);
  }
  visit_effects(story.world.director.effects);
  for_each_usage(story.world.director, visitor);
}

void for_each_usage_and_measure(Story& story, const UsageVisitor& visitor) {
  for_each_usage(story, visitor);
  for (Rule& measure : story.measures) visitor({measure});
}

}  // namespace oddsmith::story
