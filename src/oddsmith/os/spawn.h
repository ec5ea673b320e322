// Starts another program, which is looked up on the PATH. No shell is involved.
#pragma once

#include <sys/types.h>

#include <array>
#include <string>
#include <vector>

namespace oddsmith::os {

struct Spawn {
  static constexpr int nothing = -1;  // as a stream, /dev/null

  std::array<int, 3> streams;  // the descriptors that become its standard input, output and error
  bool has_own_group = false;  // so that its children can be stopped with it
};

// Returns 0 and sets `id`, or returns the number of the error.
int spawn(const std::vector<std::string>& arguments, const Spawn& how, pid_t& id);

}  // namespace oddsmith::os
