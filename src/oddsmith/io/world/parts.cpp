#include "oddsmith/io/world/parts.h"

#include <fmt/format.h>

#include <cmath>

#include "oddsmith/formula/lexer.h"

namespace oddsmith::io::world_parts {

std::vector<TomlValue> entries_at(const TomlValue& table, std::string_view key) {
  const auto value = table.find(key);
  return value ? value->entries() : std::vector<TomlValue>();
}

std::vector<TomlValue> items_at(const TomlValue& table, std::string_view key) {
  const auto value = table.find(key);
  return value ? value->items() : std::vector<TomlValue>();
}

double read_number(const TomlValue& value) {
  const double number = value.number();
  if (std::isinf(static_cast<float>(number)) && !std::isinf(number))
    value.fail(fmt::format("{} does not fit a 32-bit float", number));
  return number + 0.0;
}

story::Source source_of(const TomlValue& value) { return {value.location(), value.what(), value.text()}; }

story::Rule read_rule(story::World& world, const TomlValue& value, const formula::Scope& scope,
                      formula::Sort wanted) {
  if (value.node().is_string()) return world.add_rule(source_of(value), scope, wanted);
  if (wanted == formula::actor_sort) value.fail("expected an actor in quotes");
  if (!value.node().is_number() && !value.node().is_boolean())
    value.fail("expected a number, or a formula in quotes");
  const double number = read_number(value);
  return world.add_tree({value.location(), value.what(), fmt::format("{}", number)},
                        story::Expr::of_number(number));
}

int read_name(const Names& names, std::string_view kind, const TomlValue& value, std::string_view name) {
  const std::optional<int> number = names.find(name);
  if (!number) value.fail(unknown_name(kind, name, names.all()));
  return *number;
}

int read_verb_name(const story::World& world, const TomlValue& value) {
  return read_name(world.names.verbs, "verb", value, value.text());
}

std::optional<story::Rule> rule_at(story::World& world, const TomlValue& table, std::string_view key,
                                   const formula::Scope& scope, formula::Sort wanted) {
  const auto value = table.find(key);
  if (!value) return std::nullopt;
  return read_rule(world, *value, scope, wanted);
}

std::optional<story::Rule> condition_at(story::World& world, const TomlValue& table, std::string_view key,
                                        const formula::Scope& scope) {
  return rule_at(world, table, key, scope, formula::truth_sort);
}

std::optional<story::Rule> filter_at(story::World& world, const TomlValue& table, std::string_view key,
                                     const formula::Scope& scope) {
  const auto value = table.find(key);
  if (value && value->node().is_string()) return world.add_filter(source_of(*value), scope);
  return rule_at(world, table, key, scope);
}

std::vector<story::Effect> effects_at(story::World& world, const TomlValue& table, std::string_view key,
                                      const formula::Scope& scope) {
  std::vector<story::Effect> effects;
  for (const TomlValue& effect : items_at(table, key)) world.add_effect(effects, source_of(effect), scope);
  return effects;
}

std::optional<story::Sentence> text_at(story::World& world, const TomlValue& table,
                                       const formula::Scope& scope) {
  const auto value = table.find("text");
  if (!value) return std::nullopt;
  const std::string text = value->text();
  return within(value->location(), value->what(),
                [&] { return formula::parse_sentence(text, world.names, scope); });
}

void read_chooser(story::World& world, const TomlValue& table, story::Chooser& chooser) {
  if (const auto choose = table.find("choose"))
    chooser.choose = static_cast<story::Choose>(choose->one_of({"best", "uniform", "weighted", "softmax"}));
  chooser.temperature = rule_at(world, table, "temperature");
}

int declare(story::World& world, Names& names, const TomlValue& entry, const std::string& name) {
  if (!formula::is_name(name))
    entry.fail(fmt::format("'{}' cannot be a name; use letters, digits and _", name));
  if (formula::is_keyword(name))
    entry.fail(fmt::format("'{}' has a meaning of its own in formulas; choose another name", name));
  const formula::Vocabulary& all = world.names;
  for (const Names* taken : {&all.constants, &all.variables, &all.actors, &all.defined}) {
    if (taken->find(name))
      entry.fail(fmt::format(
          "'{}' is taken; variables, constants, actors, definitions and values need different names", name));
  }
  return names.add(name);
}

}  // namespace oddsmith::io::world_parts
