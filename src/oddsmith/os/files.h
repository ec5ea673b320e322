// Whole files in and out. Failures throw std::runtime_error with the path and the system's reason.
#pragma once

#include <cstdint>
#include <string_view>

#include "oddsmith/base/input.h"

namespace oddsmith::os {

// "-" is standard input.
Input open_file(const std::string& path);

// Returns fewer bytes than `size` at the end of the file, which stays open and may be replaced meanwhile.
using ReadAt = std::function<std::string(std::uint64_t offset, std::size_t size)>;
ReadAt open_for_parts(const std::string& path);

// Refuses input of more than `max_bytes` without reading the rest of it.
std::string read_file(const std::string& path, std::size_t max_bytes);

// Writes beside `path`, syncs and renames, so the file is either whole or untouched.
void write_file(const std::string& path, std::string_view bytes);
// Likewise, for files of any size.
using Sink = std::function<void(std::string_view)>;
void write_file_in_parts(const std::string& path, const std::function<void(const Sink&)>& send);
void copy_file(const std::string& from, const std::string& to);

}  // namespace oddsmith::os
