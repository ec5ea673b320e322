#include "oddsmith/io/world_file.h"

#include "oddsmith/base/error.h"
#include "oddsmith/io/world/reader.h"
#include "oddsmith/os/files.h"

namespace oddsmith::io {

story::World parse_imported_world(std::string_view text, const std::string& project_name) {
  return parse_toml_world(text, project_name + " (imported)");
}

story::World parse_world(std::string_view text, const std::string& file_name, sweepweave::Nudge nudge) {
  if (!sweepweave::is_project(text) && !file_name.ends_with(".json")) {
    if (nudge == sweepweave::Nudge::official) return parse_toml_world(text, file_name);
    throw Error(Location{file_name}, "the additive Nudge is only for SweepWeave projects");
  }
  sweepweave::Imported imported = sweepweave::import_project(text, file_name, nudge);
  story::World world = parse_imported_world(imported.world, file_name);
  world.repairs = std::move(imported.repairs);
  return world;
}

story::World read_world(const std::string& path, sweepweave::Nudge nudge) {
  const Input file = os::open_file(path);
  return parse_world(file.read_all(max_world_bytes), file.name, nudge);
}

}  // namespace oddsmith::io
