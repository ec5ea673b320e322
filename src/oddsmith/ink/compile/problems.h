// The mistakes in a story, gathered so that they can be shown all at once.
#pragma once

#include "oddsmith/base/error.h"
#include "oddsmith/ink/tree.h"

namespace oddsmith::ink::compile {

class Problems {
 public:
  explicit Problems(Tree& tree) : tree_(tree) {}

  // Past a hundred it calls throw_if_any().
  void add(std::uint32_t spot, std::string message);
  void warn(std::uint32_t spot, std::string_view message);
  // Throws them as an Error, in the order of their lines.
  void throw_if_any();

 private:
  Tree& tree_;
  std::vector<std::pair<std::uint32_t, std::string>> found_;
};

}  // namespace oddsmith::ink::compile
