// Reads a storyworld, from TOML or from a SweepWeave project. A mistake throws Error with the file, the line
// and the cause.
#pragma once

#include "oddsmith/io/sweepweave/import.h"
#include "oddsmith/story/world.h"

namespace oddsmith::io {

inline constexpr std::size_t max_world_bytes = 32U << 20;

// The world lists a project's repairs. "-" is standard input.
story::World read_world(const std::string& path, sweepweave::Nudge nudge = sweepweave::Nudge::official);
story::World parse_world(std::string_view text, const std::string& file_name,
                         sweepweave::Nudge nudge = sweepweave::Nudge::official);

// Its places are lines of the imported text: "project.json (imported):12".
story::World parse_imported_world(std::string_view text, const std::string& project_name);

}  // namespace oddsmith::io
