#include "oddsmith/io/world/reader.h"

#include <cmath>

#include "oddsmith/base/error.h"
#include "oddsmith/io/world/parts.h"
#include "oddsmith/story/link.h"
#include "oddsmith/threads/playable.h"

namespace oddsmith::io {
namespace {

std::uint32_t read_max_events(const TomlValue& value) {
  const double count = value.number();
  if (count < 1 || count > threads::max_events_limit || count != std::floor(count))
    value.fail(fmt::format("expected a whole number from 1 to {}, not {}", threads::max_events_limit, count));
  return static_cast<std::uint32_t>(count);
}

}  // namespace

story::World parse_toml_world(std::string_view text, const std::string& file_name) {
  const toml::table document = parse_toml(text, file_name);
  if (document.empty()) throw Error({file_name, 1}, "the file is empty; a world needs at least one verb");
  const TomlValue root(document, "");
  if (const auto format = root.find("format"); format && format->number() != 1) {
    format->fail(fmt::format("this Oddsmith reads format 1, not {}", format->number()));
  }
  root.allow_keys({"format", "title", "max_events", "constants", "variables", "define", "bags", "actors",
                   "director", "roles", "verbs", "contexts"});

  story::World world;
  if (const auto title = root.find("title")) world.title = title->text();
  if (const auto max_events = root.find("max_events")) world.max_events = read_max_events(*max_events);
  const std::vector<TomlValue> verbs = world_parts::entries_at(root, "verbs");
  if (verbs.empty()) root.fail("the world has no verbs; add one, such as [verbs.greet]");
  if (verbs.size() > story::max_verbs)
    root.fail(fmt::format("{} verbs are over the limit of {}", verbs.size(), story::max_verbs));
  for (const TomlValue& verb : verbs) world.names.verbs.add(verb.key());

  world_parts::read_state(world, root);
  world_parts::check_shared_roles(world, root);
  for (const TomlValue& verb : verbs) world_parts::read_verb(world, verb, root);
  if (const auto director = root.find("director")) world_parts::read_director(world, *director);
  for (const TomlValue& context : world_parts::entries_at(root, "contexts"))
    world_parts::read_context(world, context);
  within({file_name}, "", [&] { story::link(world); });
  return world;
}

}  // namespace oddsmith::io
