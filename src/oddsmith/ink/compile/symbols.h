// What the names in a story mean.
#pragma once

#include "oddsmith/ink/compile/problems.h"
#include "oddsmith/ink/compile/syntax.h"

namespace oddsmith::ink::compile {

struct Symbols {
  // A declaration, and the flow that it is written in.
  struct Declared {
    const Node* node = nullptr;
    const Flow* flow = nullptr;
  };
  // A flow, or else a label.
  struct Target {
    int container = 0;
    const Flow* flow = nullptr;
  };

  const Flow* story = nullptr;
  std::vector<Declared> globals = {};  // and lists, in order
  std::set<std::string, std::less<>> global_names = {};
  std::map<std::string, Value, std::less<>> constants = {};
  std::map<std::string, int, std::less<>> externals = {};  // how many arguments each takes

  // From the nearest flow outwards.
  std::optional<Target> target(std::string_view path, const Flow& from) const;
  // The top of the story's temps can be named anywhere.
  bool is_variable(std::string_view name, const Flow& from) const {
    return from.temps.contains(name) || story->temps.contains(name) || global_names.contains(name);
  }
  // For "did you mean".
  std::vector<std::string> target_names(const Flow& from, bool of_functions = false) const;
};

// Gives each flow and label a container in the tree, and defines the lists and constants there.
Symbols declare(Flow& story, Tree& tree, Problems& problems);
// The names of a story that is compiled already. `story` is filled with its flows, without their content.
Symbols recall(Flow& story, const Tree& tree);

// The number of values that it takes.
std::optional<std::size_t> built_in_arity(std::string_view name);

}  // namespace oddsmith::ink::compile
