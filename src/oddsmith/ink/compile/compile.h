// ink source to a Tree. Mistakes throw Error, with every one that was found.
#pragma once

#include <functional>

#include "oddsmith/ink/tree.h"

namespace oddsmith::ink::compile {

struct File {
  std::string name;  // what messages call it; the same however an INCLUDE spells it
  std::string text;  // UTF-8
};

// Gives the file that an INCLUDE names, or throws std::runtime_error.
using Includer = std::function<File(const std::string& written)>;

Tree compile(const File& main, const Includer& include);

// Adds an expression to the tree's measures. It sees what the top of the story does, but for its temps.
void add_measure(Tree& tree, const std::string& expression);

}  // namespace oddsmith::ink::compile
