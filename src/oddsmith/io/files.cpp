#include "oddsmith/io/files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <stdexcept>
#include <system_error>

namespace oddsmith::io {
namespace {

std::system_error file_error(std::string_view action, std::string_view path) {
  return {errno, std::generic_category(), fmt::format("cannot {} {}", action, path)};
}

int leave_open(std::FILE* /*file*/) { return 0; }

bool write_and_close(std::FILE* file, std::string_view bytes, bool sync) {
  if (file == nullptr) return false;
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
                       std::fflush(file) == 0 && (!sync || fsync(fileno(file)) == 0);
  return std::fclose(file) == 0 && written;
}

}  // namespace

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "standard input" : path),
      file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb"), path == "-" ? leave_open : std::fclose) {
  if (!file_) throw file_error("open", path);
}

std::size_t InputFile::read(void* buffer, std::size_t size) {
  const std::size_t got = std::fread(buffer, 1, size, file_.get());
  if (std::ferror(file_.get()) != 0) throw file_error("read", name_);
  return got;
}

std::string read_file(const std::string& path, std::size_t max_bytes) {
  InputFile file(path);
  std::string bytes;
  std::array<char, 1 << 16> buffer{};
  for (std::size_t got = buffer.size(); got == buffer.size();) {
    got = file.read(buffer.data(), buffer.size());
    bytes.append(buffer.data(), got);
    if (bytes.size() > max_bytes) {
      throw std::runtime_error(
          fmt::format("{} is larger than the limit of {} bytes", file.name(), max_bytes));
    }
  }
  return bytes;
}

void write_file(const std::string& path, std::string_view bytes) {
  // Renaming onto a device or a pipe would replace it.
  if (std::filesystem::is_other(path)) {
    if (!write_and_close(std::fopen(path.c_str(), "wb"), bytes, false)) throw file_error("write", path);
    return;
  }
  const std::string target = std::filesystem::weakly_canonical(path);
  const std::string draft = fmt::format("{}.{}.tmp", target, getpid());
  if (!write_and_close(std::fopen(draft.c_str(), "wb"), bytes, true) ||
      std::rename(draft.c_str(), target.c_str()) != 0) {
    const int cause = errno;
    std::remove(draft.c_str());
    errno = cause;
    throw file_error("write", path);
  }
}

}  // namespace oddsmith::io
