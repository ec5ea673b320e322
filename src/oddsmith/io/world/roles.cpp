// A verb's `roles` and `choices`, and [roles].
#include <fmt/format.h>

#include <set>

#include "oddsmith/io/world/parts.h"

namespace oddsmith::io::world_parts {
namespace {

story::Rule read_object(story::World& world, const TomlValue& value, const formula::Scope& scope) {
  story::Rule object = world.add_rule(source_of(value), scope, formula::actor_sort);
  if (formula::involves_chance(object.tree)) value.fail("to leave the object to chance, use among");
  // Stored tallies count faults by source, and a plain actor has never had one.
  if (object.tree.kind == story::Kind::actor) world.sources.pop_back();
  return object;
}

story::Option read_option(story::World& world, const TomlValue& item, const std::string& role_name) {
  item.allow_keys({"name", "verb", "object", "among", "when", "inclination", "effects", "text"});
  const std::optional<TomlValue> name = item.find("name"), verb = item.find("verb");
  if (!name && !verb) item.fail("'verb' is missing; an option without one needs a name");
  story::Option option = {.name = (name ? name : verb)->text(), .location = item.location()};
  if (verb) option.verb = read_verb_name(world, *verb);
  if (option.name == "none" || option.name == "nobody")
    item.fail(fmt::format("a quicktest has a share called '{}'; give the option another name", option.name));
  const TomlValue entry = item.called(role_name + '/' + option.name);
  const formula::Scope scope = {.target = entry.find("among").has_value()};
  option.among = condition_at(world, entry, "among", scope);
  option.when = condition_at(world, entry, "when", scope);
  option.inclination = rule_at(world, entry, "inclination", scope);
  if (const auto object = entry.find("object")) {
    if (!verb) object->fail("an option without a verb leads to no event, and so has no object");
    option.object = read_object(world, *object, scope);
  }
  option.effects = effects_at(world, entry, "effects", scope);
  option.text = text_at(world, entry, scope);
  return option;
}

void read_options(story::World& world, const std::vector<TomlValue>& items, const TomlValue& owner,
                  story::Role& role) {
  if (items.empty()) owner.fail("a role needs options, such as options = [{ verb = \"greet\" }]");
  std::set<std::string> names;
  role.options.reserve(items.size());
  for (const TomlValue& item : items) {
    const std::string& name = role.options.emplace_back(read_option(world, item, owner.what())).name;
    if (!names.insert(name).second)
      item.fail(fmt::format("two options are called '{}'; give one a name of its own", name));
  }
}

story::Rule usual_reactor(story::World& world, const TomlValue& role) {
  return world.add_tree({role.location(), role.what() + ".who", "self == object"},
                        story::self_is(story::who::object));
}

story::Role read_role(story::World& world, const TomlValue& item, const std::string& verb,
                      const std::string& usual_name) {
  item.allow_keys({"name", "who", "pick", "choose", "temperature", "player", "options"});
  story::Role role;
  role.name = item.find("name") ? item.at("name").text() : usual_name;
  const TomlValue entry = item.called(verb + "/" + role.name);
  const std::optional<story::Rule> who = filter_at(world, entry, "who", {});
  role.who = who ? *who : usual_reactor(world, entry);
  if (const auto pick = entry.find("pick"))
    role.pick = static_cast<story::Pick>(pick->one_of({"random", "keenest"}));
  if (const auto player = entry.find("player")) role.is_player = player->truth();
  read_chooser(world, entry, role);
  read_options(world, items_at(entry, "options"), entry, role);
  return role;
}

story::Role read_choices(story::World& world, const TomlValue& list, const std::string& verb) {
  story::Role role;
  role.name = "player";
  role.is_player = true;
  role.choose = story::Choose::uniform;
  const TomlValue entry = list.called(verb + "/" + role.name);
  role.who = usual_reactor(world, entry);
  if (list.items().empty()) list.fail(R"(list them, such as choices = [{ name = "yes" }, { name = "no" }])");
  read_options(world, list.items(), entry, role);
  return role;
}

story::Role read_shared_role(story::World& world, const TomlValue& name, const std::string& verb,
                             const TomlValue& root) {
  const std::optional<TomlValue> all = root.find("roles"),
                                 shared = all ? all->find(name.text()) : std::nullopt;
  if (!shared) {
    std::vector<std::string> known;
    for (const TomlValue& entry : entries_at(root, "roles")) known.push_back(entry.key());
    name.fail(known.empty() ? fmt::format("there is no [roles.{}]", name.text())
                            : unknown_name("role", name.text(), known));
  }
  story::Role role = read_role(world, *shared, verb, shared->key());
  // Its copies take the room that a definition's do.
  std::size_t& terms = world.names.expanded;
  const auto count = [&terms](const story::Rule& rule) { terms += formula::size_of(rule.tree); };
  story::for_each_rule(role, count);
  for (const story::Option& option : role.options) {
    terms += 1 + (option.text ? option.text->blanks.size() : 0);
    for (const story::Effect& effect : option.effects) count(effect.value);
  }
  if (terms > formula::max_expanded)
    name.fail(
        fmt::format("written out, the shared roles are over the limit of {} terms", formula::max_expanded));
  return role;
}

}  // namespace

std::vector<story::Role> read_roles(story::World& world, const TomlValue& verb, const TomlValue& root) {
  std::vector<story::Role> roles;
  std::set<std::string> names;
  const auto add = [&](const TomlValue& item, story::Role role) {
    if (!names.insert(role.name).second)
      item.fail(fmt::format("two roles are called '{}'; give each a name of its own", role.name));
    roles.push_back(std::move(role));
  };
  for (const TomlValue& entry : verb.entries()) {
    if (entry.key() == "choices") add(entry, read_choices(world, entry, verb.key()));
    if (entry.key() != "roles") continue;
    for (const TomlValue& item : entry.items()) {
      add(item, item.node().is_string() ? read_shared_role(world, item, verb.key(), root)
                                        : read_role(world, item, verb.key(), story::Role().name));
    }
  }
  return roles;
}

void check_shared_roles(story::World& world, const TomlValue& root) {
  const std::size_t sources = world.sources.size();
  for (const TomlValue& entry : entries_at(root, "roles")) read_role(world, entry, "roles", entry.key());
  world.sources.resize(sources);
}

}  // namespace oddsmith::io::world_parts
