// A storyworld in TOML.
#pragma once

#include "oddsmith/story/world.h"

namespace oddsmith::io {

story::World parse_toml_world(std::string_view text, const std::string& file_name);

}  // namespace oddsmith::io
