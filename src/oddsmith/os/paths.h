// Where a path leads, however it is spelt or linked.
#pragma once

#include <filesystem>

namespace oddsmith::os {

// Absolute, and without links, "." or "..". Unlike weakly_canonical, it follows a link to what is not there
// yet, as writing would.
std::filesystem::path resolved(const std::filesystem::path& path);

// Whether both lead to one plain file that exists, perhaps by hard links.
bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second);

// Whether a command could fill this folder and lose nothing.
bool is_new_or_empty(const std::filesystem::path& folder);

}  // namespace oddsmith::os
