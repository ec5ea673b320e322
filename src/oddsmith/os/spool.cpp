#include "oddsmith/os/spool.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace oddsmith::os {

void Spool::require(bool holds) const {
  if (!holds)
    throw std::system_error(errno, std::generic_category(),
                            "cannot keep a scratch file in " + folder_.string());
}

void Spool::open() {
  const std::string wanted = folder_;
  for (const char* folder : std::array<const char*, 3>{wanted.c_str(), std::getenv("TMPDIR"), "/tmp"}) {
    if (file_ || folder == nullptr || *folder == '\0') continue;
    folder_ = folder;
    std::string name = folder_ / ".oddsmith-XXXXXX";
    file_.reset(fdopen(mkstemp(name.data()), "w+b"));
    if (file_) unlink(name.c_str());
  }
  require(file_ != nullptr);
}

void Spool::append(std::string_view bytes) {
  constexpr std::size_t most_held = 4U << 20;
  held_ += bytes;
  if (held_.size() <= most_held) return;
  if (!file_) open();
  require(fseeko(file_.get(), static_cast<off_t>(written_), SEEK_SET) == 0 &&
          std::fwrite(held_.data(), 1, held_.size(), file_.get()) == held_.size() &&
          std::fflush(file_.get()) == 0);
  written_ += held_.size();
  held_.clear();
}

void Spool::cut_to(std::uint64_t size) {
  written_ = std::min(written_, size);
  held_.resize(size - written_);
}

std::string Spool::read(std::uint64_t offset, std::size_t size) const {
  std::string bytes(std::min<std::uint64_t>(size, written_ - std::min(offset, written_)), '\0');
  require(bytes.empty() || pread(fileno(file_.get()), bytes.data(), bytes.size(),
                                 static_cast<off_t>(offset)) == std::ssize(bytes));
  bytes.append(held_, offset - std::min(offset, written_), size - bytes.size());
  return bytes;
}

void Spool::send(const Sink& sink) const {
  constexpr std::size_t part = 1U << 20;
  for (std::uint64_t offset = 0; offset < size(); offset += part) sink(read(offset, part));
}

}  // namespace oddsmith::os
