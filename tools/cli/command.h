// A command is one file: a class that declares its flags and runs, and a line that registers it.
//
//   const Registration<RngList> rng_list("rng list", "List the built-in generators");
//
// An exception from run() prints its message and exits with bad_input.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "tools/cli/flags.h"

namespace oddsmith::cli {

enum class Exit { done = 0, failed = 1, bad_input = 2, interrupted = 130 };

class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Flags& flags) = 0;
  virtual Exit run() = 0;
};

struct CommandEntry {
  std::string summary;
  std::unique_ptr<Command> command;  // null for a group, such as "rng"
};

// By full name, so a group comes just before its commands.
inline std::map<std::string, CommandEntry>& commands() {
  static std::map<std::string, CommandEntry> all;
  return all;
}

template <class Kind>
struct Registration {
  Registration(const char* name, const char* summary) {
    commands()[name] = {summary, std::make_unique<Kind>()};
  }
};

struct GroupRegistration {
  GroupRegistration(const char* name, const char* summary) { commands()[name] = {summary, nullptr}; }
};

}  // namespace oddsmith::cli
