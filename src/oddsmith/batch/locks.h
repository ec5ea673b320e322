// Numbered locks, each a byte of one file. The system frees them when their process dies, and NFS passes them
// between machines. They save work; results do not depend on them, so a file system without locks grants all.
#pragma once

#include <cstdint>
#include <string>

namespace oddsmith::batch {

// Only one for a file in a process: closing any descriptor of it frees all the process's locks.
class Locks {
 public:
  explicit Locks(const std::string& path);
  Locks(const Locks&) = delete;
  Locks& operator=(const Locks&) = delete;
  ~Locks();

  void take(std::uint64_t number) const;
  bool try_take(std::uint64_t number) const;
  void release(std::uint64_t number) const;
  bool is_held_elsewhere(std::uint64_t number) const;

 private:
  int descriptor_;
};

}  // namespace oddsmith::batch
