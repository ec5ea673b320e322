// Whole files in and out. Failures throw std::runtime_error with the path and the system's reason.
#pragma once

#include <string_view>

#include "oddsmith/base/input.h"

namespace oddsmith::os {

// "-" is standard input.
Input open_file(const std::string& path);

// Refuses input of more than `max_bytes` without reading the rest of it.
std::string read_file(const std::string& path, std::size_t max_bytes);

// Writes beside `path`, syncs and renames, so the file is either whole or untouched.
void write_file(const std::string& path, std::string_view bytes);
// Likewise, for a file of any size.
void copy_file(const std::string& from, const std::string& to);

}  // namespace oddsmith::os
