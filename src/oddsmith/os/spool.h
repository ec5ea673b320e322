// Bytes that may not fit in memory. Past a few MiB they go to a file that has no name, so nothing is left
// behind.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>

#include "oddsmith/os/files.h"

namespace oddsmith::os {

// Failures throw std::system_error.
class Spool {
 public:
  // The file goes in the first of these that takes it: the folder, $TMPDIR and /tmp.
  explicit Spool(std::filesystem::path folder = {}) : folder_(std::move(folder)) {}

  std::uint64_t size() const { return written_ + held_.size(); }
  void append(std::string_view bytes);
  void cut_to(std::uint64_t size);

  std::string read(std::uint64_t offset, std::size_t size) const;
  void send(const Sink& sink) const;

 private:
  void open();
  void require(bool holds) const;

  std::filesystem::path folder_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
  std::uint64_t written_ = 0;
  std::string held_;  // comes after what is written
};

}  // namespace oddsmith::os
