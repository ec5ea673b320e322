// A SweepWeave project as the text of a storyworld file.
#pragma once

#include "oddsmith/io/world_file.h"
#include "oddsmith/run/story/story_request.h"

namespace oddsmith::run {

struct ImportRequest {
  std::string project;
  io::sweepweave::Nudge nudge = io::sweepweave::Nudge::official;

  Options options() {
    return {
        input("PROJECT", "FILE", project, "A SweepWeave project (.json), or - for standard input").required(),
        nudge_option(nudge)};
  }
};

inline io::sweepweave::Imported perform(const ImportRequest& request, const Host& host) {
  const Input file = host.open(request.project);
  auto imported =
      io::sweepweave::import_project(file.read_all(io::max_world_bytes), file.name, request.nudge);
  io::parse_imported_world(imported.world, file.name);  // Write no world that is past a limit.
  return imported;
}

}  // namespace oddsmith::run
