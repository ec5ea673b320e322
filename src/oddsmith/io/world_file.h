// Reads a storyworld file. A mistake throws std::invalid_argument with the file, the line and the cause.
#pragma once

#include "oddsmith/story/world.h"

namespace oddsmith::io {

inline constexpr std::size_t max_world_bytes = 32U << 20;

// "-" is standard input.
story::World read_world(const std::string& path);

story::World parse_world(std::string_view text, const std::string& file_name);

}  // namespace oddsmith::io
