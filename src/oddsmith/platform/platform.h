// All that Oddsmith asks of the system beyond POSIX. To port it, write these again beside linux.cpp.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace oddsmith::platform {

std::filesystem::path own_program();

// What `ps` shows for the parent of a process. Empty if that is hidden.
std::string parent_title(std::uint64_t process);

// The least CPU quota of this process's control groups, rounded up: a container's limit. `root` stands for /.
std::optional<unsigned> quota_cores(const std::filesystem::path& root = "/");

// No other program inherits these descriptors. A failure gives -1 or false, and sets errno.
int open_memory_file();
bool open_pipe(std::array<int, 2>& ends);

// Hints for speed, which may be ignored.
void widen_pipe(int descriptor, int bytes);
void prefer_huge_pages(void* start, std::size_t bytes);

}  // namespace oddsmith::platform
