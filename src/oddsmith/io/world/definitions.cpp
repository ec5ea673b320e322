// [define].
#include <fmt/format.h>

#include <ranges>

#include "oddsmith/base/numbers.h"
#include "oddsmith/formula/lexer.h"
#include "oddsmith/io/world/parts.h"

namespace oddsmith::io::world_parts {
namespace {

// "x, y"
std::vector<std::string> read_parameters(const TomlValue& entry, std::string_view list) {
  std::vector<std::string> parameters;
  for (const auto& part : std::views::split(trim(list), ',')) {
    const std::string name(trim({part.begin(), part.end()}));
    if (!formula::is_name(name) || formula::is_keyword(name))
      entry.fail(fmt::format("'{}' cannot name a parameter; call it x, say", name));
    if (std::ranges::count(parameters, name) > 0)
      entry.fail(fmt::format("two parameters are called '{}'", name));
    parameters.push_back(name);
    if (parameters.size() > 100) entry.fail("over the limit of 100 parameters");
  }
  return parameters;
}

std::string read_body(const TomlValue& entry) {
  if (entry.node().is_string()) return entry.text();
  if (!entry.node().is_number() && !entry.node().is_boolean()) entry.fail("expected a formula in quotes");
  return fmt::format("{}", read_number(entry));
}

}  // namespace

void declare_definition(story::World& world, const TomlValue& entry) {
  const std::string_view head = trim(entry.key());
  const std::size_t bracket = head.find('(');
  const std::string name(trim(head.substr(0, bracket)));
  declare(world, world.names.defined, entry, name);
  formula::Definition& definition = world.names.definitions.emplace_back();
  definition.text = read_body(entry);
  if (bracket == std::string_view::npos) return;
  if (!head.ends_with(')')) entry.fail(fmt::format(R"x(write it like "{}(x, y)" = "x + y")x", name));
  if (std::ranges::count(formula::functions(), name, &formula::Function::name) > 0)
    entry.fail(fmt::format("'{}' is a function already; choose another name", name));
  definition.parameters = read_parameters(entry, head.substr(bracket + 1, head.size() - bracket - 2));
}

void check_definitions(story::World& world, const std::vector<TomlValue>& entries) {
  for (int id = 0; const TomlValue& entry : entries)
    within(entry.location(), entry.what(), [&] { formula::check_definition(id++, world.names); });
}

}  // namespace oddsmith::io::world_parts
