#include "oddsmith/os/files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

#include "oddsmith/os/paths.h"

namespace oddsmith::os {
namespace {

std::system_error file_error(std::string_view action, std::string_view path) {
  return {errno, std::generic_category(), fmt::format("cannot {} {}", action, path)};
}

int leave_open(std::FILE* /*file*/) { return 0; }

bool write_and_close(std::FILE* opened, const std::function<void(const Sink&)>& send, bool sync) {
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(opened, std::fclose);
  if (!file) return false;
  int error = 0;
  send([&](std::string_view part) {
    if (error == 0 && !part.empty() && std::fwrite(part.data(), 1, part.size(), opened) != part.size())
      error = errno;
  });
  errno = error;
  return error == 0 && std::fflush(opened) == 0 && (!sync || fsync(fileno(opened)) == 0) &&
         std::fclose(file.release()) == 0;
}

}  // namespace

void write_file_in_parts(const std::string& path, const std::function<void(const Sink&)>& send) {
  // Renaming onto a device or a pipe would replace it.
  if (std::filesystem::is_other(path)) {
    if (!write_and_close(std::fopen(path.c_str(), "wb"), send, false)) throw file_error("write", path);
    return;
  }
  const std::string target = resolved(path);
  // Processes on machines that share the folder can have the same number.
  const std::string draft = fmt::format("{}.{}-{:x}.tmp", target, getpid(), std::random_device()());
  try {
    if (!write_and_close(std::fopen(draft.c_str(), "wb"), send, true) ||
        std::rename(draft.c_str(), target.c_str()) != 0) {
      throw file_error("write", path);
    }
  } catch (...) {
    std::remove(draft.c_str());
    throw;
  }
}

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

ReadAt open_for_parts(const std::string& path) {
  std::FILE* const opened = std::fopen(path.c_str(), "rb");
  if (opened == nullptr) throw file_error("open", path);
  return
      [file = std::shared_ptr<std::FILE>(opened, std::fclose), path](std::uint64_t offset, std::size_t size) {
        if (fseeko(file.get(), static_cast<off_t>(offset), SEEK_SET) != 0) throw file_error("read", path);
        // A part at a time, since the file may be far smaller than `size`.
        std::string bytes;
        std::array<char, 1 << 14> part;
        while (const std::size_t got =
                   std::fread(part.data(), 1, std::min(part.size(), size - bytes.size()), file.get()))
          bytes.append(part.data(), got);
        if (std::ferror(file.get()) != 0) throw file_error("read", path);
        bytes.shrink_to_fit();
        return bytes;
      };
}

std::string read_file(const std::string& path, std::size_t max_bytes) {
  return open_file(path).read_all(max_bytes);
}

void write_file(const std::string& path, std::string_view bytes) {
  write_file_in_parts(path, [bytes](const Sink& sink) { sink(bytes); });
}

void copy_file(const std::string& from, const std::string& to) {
  const Input file = open_file(from);
  std::array<char, 1 << 16> buffer{};
  write_file_in_parts(to, [&](const Sink& sink) {
    while (const std::size_t got = file.read(buffer.data(), buffer.size())) sink({buffer.data(), got});
  });
}

}  // namespace oddsmith::os
