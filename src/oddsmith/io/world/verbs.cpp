// [verbs] and [contexts].
#include <fmt/format.h>

#include <set>

#include "oddsmith/io/world/parts.h"

namespace oddsmith::io::world_parts {
namespace {

using formula::Scope;

story::Source source_of(const TomlValue& value) { return {value.location(), value.what(), value.text()}; }

std::optional<story::Rule> rule_at(story::World& world, const TomlValue& table, std::string_view key,
                                   const Scope& scope = {}) {
  const auto value = table.find(key);
  if (!value) return std::nullopt;
  return read_rule(world, *value, scope);
}

std::optional<story::Rule> filter_at(story::World& world, const TomlValue& table, std::string_view key,
                                     const Scope& scope) {
  const auto value = table.find(key);
  if (value && value->node().is_string()) return world.add_filter(source_of(*value), scope);
  return rule_at(world, table, key, scope);
}

std::vector<story::Effect> effects_at(story::World& world, const TomlValue& table, std::string_view key) {
  std::vector<story::Effect> effects;
  for (const TomlValue& effect : items_at(table, key))
    effects.push_back(world.add_effect(source_of(effect), {}));
  return effects;
}

int read_verb_name(const story::World& world, const TomlValue& value) {
  return read_name(world.names.verbs, "verb", value, value.text());
}

story::Option read_option(story::World& world, const TomlValue& item, const std::string& role_name) {
  item.allow_keys({"name", "verb", "object", "among", "when", "inclination"});
  const std::optional<TomlValue> name = item.find("name");
  const TomlValue verb = item.at("verb");
  story::Option option = {
      .name = (name ? *name : verb).text(), .verb = read_verb_name(world, verb), .location = item.location()};
  if (option.name == "none" || option.name == "nobody") {
    item.fail(fmt::format("a quicktest has a share called '{}'; give the option another name", option.name));
  }
  const TomlValue entry = item.called(role_name + '/' + option.name);
  const Scope scope = {.target = entry.find("among").has_value()};
  option.among = rule_at(world, entry, "among", scope);
  option.when = rule_at(world, entry, "when", scope);
  option.inclination = rule_at(world, entry, "inclination", scope);
  if (const auto object = entry.find("object")) option.object = world.parse_actor(source_of(*object), scope);
  return option;
}

story::Role read_role(story::World& world, const TomlValue& item, int verb) {
  item.allow_keys({"name", "who", "pick", "choose", "temperature", "options"});
  story::Role role;
  if (const auto name = item.find("name")) role.name = name->text();
  const TomlValue entry = item.called(world.role_name(verb, role));
  const std::optional<story::Rule> who = filter_at(world, entry, "who", {});
  role.who = who ? *who
                 : world.add_tree({entry.location(), entry.what() + ".who", "self == object"},
                                  story::self_is(story::who::object));
  if (const auto pick = entry.find("pick"))
    role.pick = static_cast<story::Pick>(pick->one_of({"random", "keenest"}));
  if (const auto choose = entry.find("choose")) {
    role.choose = static_cast<story::Choose>(choose->one_of({"best", "uniform", "weighted", "softmax"}));
  }
  role.temperature = rule_at(world, entry, "temperature");
  std::set<std::string> names;
  const std::vector<TomlValue> options = items_at(entry, "options");
  role.options.reserve(options.size());
  for (const TomlValue& option : options) {
    role.options.push_back(read_option(world, option, entry.what()));
    if (!names.insert(role.options.back().name).second) {
      option.fail(
          fmt::format("two options are called '{}'; give one a name of its own", role.options.back().name));
    }
  }
  if (role.options.empty()) entry.fail("a role needs options, such as options = [{ verb = \"greet\" }]");
  return role;
}

std::optional<story::Scene> read_scene(story::World& world, const TomlValue& entry) {
  if (entry.node().is_boolean()) return entry.truth() ? std::optional(story::Scene{}) : std::nullopt;
  entry.allow_keys({"when", "desirability", "once"});
  const auto once = entry.find("once");
  return story::Scene{rule_at(world, entry, "when"), rule_at(world, entry, "desirability"),
                      once && once->truth()};
}

story::Event read_past_event(story::World& world, const TomlValue& item) {
  const std::vector<TomlValue> parts = item.items();
  if (!item.node().is_array() || parts.size() != 3)
    item.fail("write each past event as [verb, subject, object], within the list's own [ ]");
  const auto actor = [&](const TomlValue& part) { return world.parse_actor(source_of(part), {}); };
  return {read_verb_name(world, parts[0]), actor(parts[1]), actor(parts[2])};
}

}  // namespace

void read_verb(story::World& world, const TomlValue& entry) {
  entry.allow_keys({"attraction", "effects", "ending", "scene", "director", "roles"});
  story::Verb verb;
  verb.location = entry.location();
  verb.attraction = rule_at(world, entry, "attraction");
  verb.effects = effects_at(world, entry, "effects");
  if (const auto ending = entry.find("ending")) verb.is_ending = ending->truth();
  if (const auto scene = entry.find("scene")) verb.scene = read_scene(world, *scene);
  if (const auto director = entry.find("director")) verb.asks_director = director->truth();
  std::set<std::string> names;
  for (const TomlValue& role : items_at(entry, "roles")) {
    verb.roles.push_back(read_role(world, role, static_cast<int>(world.verbs.size())));
    if (!names.insert(verb.roles.back().name).second) {
      role.fail(
          fmt::format("two roles are called '{}'; give each a name of its own", verb.roles.back().name));
    }
  }
  world.verbs.push_back(std::move(verb));
}

void read_context(story::World& world, const TomlValue& entry) {
  constexpr std::size_t max_past_events = 1000;
  entry.allow_keys({"verb", "subject", "object", "set", "history", "require"});
  story::Context context = {.name = entry.key(), .location = entry.location()};
  if (const auto verb = entry.find("verb")) context.verb = read_verb_name(world, *verb);
  context.subject = filter_at(world, entry, "subject", {.subject = false, .object = false});
  context.object = filter_at(world, entry, "object", {.object = false});
  context.set = effects_at(world, entry, "set");
  for (const TomlValue& past : items_at(entry, "history"))
    context.history.push_back(read_past_event(world, past));
  if (context.history.size() > max_past_events)
    entry.fail(fmt::format("over the limit of {} past events", max_past_events));
  context.require = rule_at(world, entry, "require");
  world.contexts.push_back(std::move(context));
}

}  // namespace oddsmith::io::world_parts
