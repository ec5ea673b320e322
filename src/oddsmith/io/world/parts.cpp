#include "oddsmith/io/world/parts.h"

#include <fmt/format.h>

#include <cmath>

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

story::Rule read_rule(story::World& world, const TomlValue& value, const formula::Scope& scope) {
  if (value.node().is_string()) return world.add_rule({value.location(), value.what(), value.text()}, scope);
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

}  // namespace oddsmith::io::world_parts
