#include "oddsmith/io/world_file.h"

#include <fmt/format.h>

#include <cmath>

#include "oddsmith/io/files.h"
#include "oddsmith/io/world_parts.h"
#include "oddsmith/story/link.h"

namespace oddsmith::io {
namespace world_parts {

std::vector<TomlValue> entries_at(const TomlValue& table, std::string_view key) {
  const auto value = table.find(key);
  return value ? value->entries() : std::vector<TomlValue>();
}

std::vector<TomlValue> items_at(const TomlValue& table, std::string_view key) {
  const auto value = table.find(key);
  return value ? value->items() : std::vector<TomlValue>();
}

float read_float(const TomlValue& value) {
  const double number = value.number();
  const auto narrowed = static_cast<float>(number);
  if (std::isinf(narrowed) && !std::isinf(number))
    value.fail(fmt::format("{} does not fit a 32-bit float", number));
  return narrowed + 0.0F;
}

story::Rule read_rule(story::World& world, const TomlValue& value, const formula::Scope& scope) {
  if (value.node().is_string()) return world.add_rule({value.place(), value.what(), value.text()}, scope);
  if (!value.node().is_number() && !value.node().is_boolean())
    value.fail("expected a number, or a formula in quotes");
  const float number = read_float(value);
  return world.add_tree({value.place(), value.what(), fmt::format("{}", number)},
                        story::Expr::of_number(number));
}

int read_name(const formula::Names& names, std::string_view kind, const TomlValue& value,
              std::string_view name) {
  const std::optional<int> number = names.find(name);
  if (!number) value.fail(formula::unknown_name(kind, name, names.all()));
  return *number;
}

}  // namespace world_parts

namespace {

std::uint32_t read_max_events(const TomlValue& value) {
  const double count = value.number();
  if (count < 1 || count > story::max_events_limit || count != std::floor(count))
    value.fail(fmt::format("expected a whole number from 1 to {}, not {}", story::max_events_limit, count));
  return static_cast<std::uint32_t>(count);
}

story::World parse_toml_world(std::string_view text, const std::string& file_name) {
  const toml::table document = parse_toml(text, file_name);
  if (document.empty())
    throw std::invalid_argument(file_name + ":1: the file is empty; a world needs at least one verb");
  const TomlValue root(document, "");
  if (const auto format = root.find("format"); format && format->number() != 1) {
    format->fail(fmt::format("this Oddsmith reads format 1, not {}", format->number()));
  }
  root.allow_keys(
      {"format", "title", "max_events", "constants", "variables", "bags", "actors", "verbs", "contexts"});

  story::World world;
  if (const auto title = root.find("title")) world.title = title->text();
  if (const auto max_events = root.find("max_events")) world.max_events = read_max_events(*max_events);
  const std::vector<TomlValue> verbs = world_parts::entries_at(root, "verbs");
  if (verbs.empty()) root.fail("the world has no verbs; add one, such as [verbs.greet]");
  if (verbs.size() > story::max_verbs)
    root.fail(fmt::format("{} verbs are over the limit of {}", verbs.size(), story::max_verbs));
  for (const TomlValue& verb : verbs) world.names.verbs.add(verb.key());

  world_parts::read_state(world, root);
  for (const TomlValue& verb : verbs) world_parts::read_verb(world, verb);
  for (const TomlValue& context : world_parts::entries_at(root, "contexts"))
    world_parts::read_context(world, context);
  try {
    story::link(world);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("{}: {}", file_name, error.what()));
  }
  return world;
}

}  // namespace

story::World parse_imported_world(std::string_view text, const std::string& project_name) {
  return parse_toml_world(text, project_name + " (imported)");
}

story::World parse_world(std::string_view text, const std::string& file_name, sweepweave::Nudge nudge) {
  if (!sweepweave::is_project(text) && !file_name.ends_with(".json")) {
    if (nudge == sweepweave::Nudge::official) return parse_toml_world(text, file_name);
    throw std::invalid_argument(file_name + ": the additive Nudge is only for SweepWeave projects");
  }
  sweepweave::Imported imported = sweepweave::import_project(text, file_name, nudge);
  story::World world = parse_imported_world(imported.world, file_name);
  world.repairs = std::move(imported.repairs);
  return world;
}

story::World read_world(const std::string& path, sweepweave::Nudge nudge) {
  return parse_world(read_file(path, max_world_bytes), input_name(path), nudge);
}

}  // namespace oddsmith::io
