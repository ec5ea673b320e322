#include "oddsmith/os/files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>
#include <utility>

#include "oddsmith/os/paths.h"

namespace oddsmith::os {
namespace {

std::system_error file_error(std::string_view action, std::string_view path) {
  return {errno, std::generic_category(), fmt::format("cannot {} {}", action, path)};
}

int leave_open(std::FILE* /*file*/) { return 0; }

// Returns the next part of a file's bytes, and nothing at their end.
using NextPart = std::function<std::string_view()>;

bool write_and_close(std::FILE* opened, const NextPart& next, bool sync) {
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(opened, std::fclose);
  if (!file) return false;
  for (std::string_view part = next(); !part.empty(); part = next()) {
    if (std::fwrite(part.data(), 1, part.size(), opened) != part.size()) return false;
  }
  return std::fflush(opened) == 0 && (!sync || fsync(fileno(opened)) == 0) &&
         std::fclose(file.release()) == 0;
}

void write_parts(const std::string& path, const NextPart& next) {
  // Renaming onto a device or a pipe would replace it.
  if (std::filesystem::is_other(path)) {
    if (!write_and_close(std::fopen(path.c_str(), "wb"), next, false)) throw file_error("write", path);
    return;
  }
  const std::string target = resolved(path);
  // Processes on machines that share the folder can have the same number.
  const std::string draft = fmt::format("{}.{}-{:x}.tmp", target, getpid(), std::random_device()());
  try {
    if (!write_and_close(std::fopen(draft.c_str(), "wb"), next, true) ||
        std::rename(draft.c_str(), target.c_str()) != 0) {
      throw file_error("write", path);
    }
  } catch (...) {
    std::remove(draft.c_str());
    throw;
  }
}

}  // namespace

Input open_file(const std::string& path) {
  std::FILE* const opened = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (opened == nullptr) throw file_error("open", path);
  const std::shared_ptr<std::FILE> file(opened, path == "-" ? leave_open : std::fclose);
  const std::string name = path == "-" ? "standard input" : path;
  return {name, [file, name](void* buffer, std::size_t size) {
            const std::size_t got = std::fread(buffer, 1, size, file.get());
            if (std::ferror(file.get()) != 0) throw file_error("read", name);
            return got;
          }};
}

std::string read_file(const std::string& path, std::size_t max_bytes) {
  return open_file(path).read_all(max_bytes);
}

void write_file(const std::string& path, std::string_view bytes) {
  write_parts(path, [&bytes] { return std::exchange(bytes, {}); });
}

void copy_file(const std::string& from, const std::string& to) {
  const Input file = open_file(from);
  std::array<char, 1 << 16> buffer{};
  write_parts(to, [&] { return std::string_view(buffer.data(), file.read(buffer.data(), buffer.size())); });
}

}  // namespace oddsmith::os
