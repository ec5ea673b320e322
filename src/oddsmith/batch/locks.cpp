#include "oddsmith/batch/locks.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

namespace oddsmith::batch {
namespace {

struct Locking {
  int error = 0;
  bool is_held = false;
};

Locking lock_byte(int descriptor, int command, short type, std::uint64_t number) {
  struct flock range{};
  range.l_type = type;
  range.l_whence = SEEK_SET;
  range.l_start = static_cast<off_t>(number);
  range.l_len = 1;
  if (fcntl(descriptor, command, &range) != 0) return {errno};
  return {0, range.l_type != F_UNLCK};
}

}  // namespace

Locks::Locks(const std::string& path) : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  // Enough to see who is running, in another user's folder.
  if (descriptor_ < 0) descriptor_ = open(path.c_str(), O_RDONLY | O_CLOEXEC);
}

Locks::~Locks() {
  if (descriptor_ >= 0) close(descriptor_);
}

void Locks::take(std::uint64_t number) const { lock_byte(descriptor_, F_SETLKW, F_WRLCK, number); }

bool Locks::try_take(std::uint64_t number) const {
  const int error = lock_byte(descriptor_, F_SETLK, F_WRLCK, number).error;
  return error != EACCES && error != EAGAIN;
}

void Locks::release(std::uint64_t number) const { lock_byte(descriptor_, F_SETLK, F_UNLCK, number); }

bool Locks::is_held_elsewhere(std::uint64_t number) const {
  return lock_byte(descriptor_, F_GETLK, F_WRLCK, number).is_held;
}

}  // namespace oddsmith::batch
