#include "oddsmith/os/spawn.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <algorithm>

namespace oddsmith::os {

int spawn(const std::vector<std::string>& arguments, const Spawn& how, pid_t& id) {
  const char* const program = arguments.at(0).c_str();
  std::vector<char*> argv(arguments.size() + 1);
  std::ranges::transform(arguments, argv.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) {
    if (how.streams.at(i) != Spawn::nothing) posix_spawn_file_actions_adddup2(&actions, how.streams.at(i), i);
  }
  // Last, since one of the descriptors above may have had such a number.
  for (int i = 0; i < 3; ++i) {
    if (how.streams.at(i) == Spawn::nothing)
      posix_spawn_file_actions_addopen(&actions, i, "/dev/null", i == STDIN_FILENO ? O_RDONLY : O_WRONLY, 0);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (how.has_own_group) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&id, program, &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace oddsmith::os
