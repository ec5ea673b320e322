// [verbs], [director] and [contexts].
#include <fmt/format.h>

#include "oddsmith/io/world/parts.h"
#include "oddsmith/story/rules.h"

namespace oddsmith::io::world_parts {
namespace {

using story::Expr;
using story::Kind;

const std::initializer_list<std::string_view> scene_keys = {"when", "desirability", "once", "priority",
                                                            "cooldown"};

// The condition that it is over. No cooldown holds back a scene that has never happened.
story::Rule read_cooldown(story::World& world, const TomlValue& value, int verb) {
  story::Rule rule = read_rule(world, value, {});
  if (formula::involves_chance(rule.tree))
    value.fail(
        R"x(it would be drawn again at every pick; draw it once, as in effects = ["wait = roll(1, 4)"], and write cooldown = "wait")x");
  const Expr since = {
      .kind = Kind::since, .id = verb, .args = std::vector(2, Expr::of_actor(story::who::any))};
  std::string& text = world.sources[rule.source].text;
  text = fmt::format("{} >= {}", formula::term_text(since, world.names), text);
  Expr events = {.kind = Kind::min, .args = {std::move(rule.tree), Expr::of_number(story::never)}};
  rule.tree = {.kind = Kind::greater_equal, .args = {since, std::move(events)}};
  return rule;
}

std::optional<story::Scene> read_scene(story::World& world, const TomlValue& entry, int verb) {
  if (entry.node().is_boolean()) return entry.truth() ? std::optional(story::Scene{}) : std::nullopt;
  entry.allow_keys(scene_keys);
  const auto once = entry.find("once");
  story::Scene scene = {condition_at(world, entry, "when"), rule_at(world, entry, "desirability"),
                        once && once->truth()};
  if (const auto cooldown = entry.find("cooldown")) scene.cooldown = read_cooldown(world, *cooldown, verb);
  scene.priority = rule_at(world, entry, "priority");
  return scene;
}

story::Event read_past_event(story::World& world, const TomlValue& item) {
  const std::vector<TomlValue> parts = item.items();
  if (!item.node().is_array() || parts.size() != 3)
    item.fail("write each past event as [verb, subject, object], within the list's own [ ]");
  const auto actor = [&](const TomlValue& part) { return world.parse_actor(source_of(part), {}); };
  return {read_verb_name(world, parts[0]), actor(parts[1]), actor(parts[2])};
}

}  // namespace

void read_verb(story::World& world, const TomlValue& entry, const TomlValue& root) {
  for (const std::string_view key : scene_keys) {
    if (const auto value = entry.find(key))
      value->fail(fmt::format("unknown key '{0}'; it goes in scene = {{ {0} = ... }}", key));
  }
  entry.allow_keys({"text", "attraction", "effects", "ending", "scene", "director", "roles", "choices"});
  story::Verb verb;
  verb.location = entry.location();
  verb.text = text_at(world, entry, {});
  verb.attraction = rule_at(world, entry, "attraction");
  verb.effects = effects_at(world, entry, "effects");
  if (const auto ending = entry.find("ending")) verb.is_ending = ending->truth();
  if (const auto scene = entry.find("scene"))
    verb.scene = read_scene(world, *scene, static_cast<int>(world.verbs.size()));
  if (const auto director = entry.find("director")) verb.asks_director = director->truth();
  verb.roles = read_roles(world, entry, root);
  world.verbs.push_back(std::move(verb));
}

void read_director(story::World& world, const TomlValue& entry) {
  entry.allow_keys({"choose", "temperature", "effects"});
  if (std::ranges::none_of(world.verbs, [](const story::Verb& verb) { return verb.scene.has_value(); }))
    entry.fail("it has nothing to pick; give a verb a scene, such as scene = { desirability = 1 }");
  world.director.as_role.emplace();
  read_chooser(world, entry, world.director);
  world.director.effects = effects_at(world, entry, "effects");
}

void read_context(story::World& world, const TomlValue& entry) {
  constexpr std::size_t max_past_events = 1000;
  entry.allow_keys({"verb", "subject", "object", "set", "history", "require"});
  story::Context context = {.name = entry.key(), .location = entry.location()};
  if (const auto verb = entry.find("verb")) context.verb = read_verb_name(world, *verb);
  context.subject = filter_at(world, entry, "subject", story::subject_scope);
  context.object = filter_at(world, entry, "object", story::object_scope);
  context.set = effects_at(world, entry, "set");
  for (const TomlValue& past : items_at(entry, "history"))
    context.history.push_back(read_past_event(world, past));
  if (context.history.size() > max_past_events)
    entry.fail(fmt::format("over the limit of {} past events", max_past_events));
  context.require = condition_at(world, entry, "require");
  world.contexts.push_back(std::move(context));
}

}  // namespace oddsmith::io::world_parts
