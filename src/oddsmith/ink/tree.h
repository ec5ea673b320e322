// A story as ink's compiled format has it: containers of instructions and other containers. Source and
// compiled JSON both become one of these.
#pragma once

#include <deque>

#include "oddsmith/ink/code.h"
#include "oddsmith/ink/heap.h"
#include "oddsmith/threads/outline.h"

namespace oddsmith::ink {

struct Tree {
  static constexpr int root = 0;
  static constexpr std::string_view declarations_name = "global decl";
  // The temp through which a choice's first text, which is shown twice, gets back to where it was wanted.
  static constexpr std::string_view return_name = "$r";

  struct Container {
    std::string name = {};
    std::uint32_t spot = 0;
    std::string label = {};  // what the author calls it, if that is not its name
    bool counts_at_start = false;
    bool is_anchor = false;  // it is no container to ink, and only lets a divert lead to the next instruction
    std::optional<bool> is_function = {};  // compiled JSON does not say
    std::vector<Instruction> content = {};
    std::vector<int> branches = {};  // containers that only diverts lead to
  };

  std::shared_ptr<Catalogue> catalogue = std::make_shared<Catalogue>();
  Heap heap{catalogue};
  std::deque<Container> containers = std::deque<Container>(1);
  Names names;
  std::vector<std::pair<std::string, Value>> constants;
  std::vector<int> measures;  // containers that leave a value and end
  std::vector<int>
      given_targets;  // containers that a variable starts with, though the story never names them so
  // Each line of each file. Compiled JSON has no lines, so there it is the paths of the named containers.
  std::vector<threads::Source> sources;
  std::vector<std::string> warnings;

  int add(Container container) {
    containers.push_back(std::move(container));
    return static_cast<int>(containers.size()) - 1;
  }
  // Knots and stitches have names that an author could write.
  bool is_flow(int container) const { return containers[container].name.find(' ') == std::string::npos; }
};

}  // namespace oddsmith::ink
