// Runs other programs. They are looked up on the PATH, and no shell is involved.
#pragma once

#include <cstdio>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace oddsmith::os {

struct Launch {
  std::string_view input = {};
  // Takes the standard output as it comes, and may stop before its end.
  std::function<void(std::FILE*)> read_output = nullptr;
  // Without a reader: called each second that it runs, with its standard error so far.
  std::function<void(std::string_view)> while_waiting = nullptr;
};

struct Ended {
  int status = 0;   // 128 + the signal, if one ended it
  std::string out;  // empty if there was a reader
  std::string err;
};

// Waits for it. Throws std::system_error if it cannot start.
Ended run_process(const std::vector<std::string>& arguments, const Launch& launch = {});

// Returns what it printed, and passes its warnings on, as they come if it is slow. Throws std::runtime_error
// if it fails.
std::string process_output(const std::vector<std::string>& arguments, std::string_view input = {});

// Removes from the environment each variable whose name starts so, to keep it from the programs that are run.
void forget_variables(std::string_view prefix);

}  // namespace oddsmith::os
