// Orders instructions so that plain arithmetic lies in a few long stretches, between the kernels that it
// feeds.
#pragma once

#include "oddsmith/formula/fusion.h"

namespace oddsmith::formula {

struct Stretch {
  bool is_native = false;  // it becomes one loop of machine code
  std::vector<std::uint32_t> nodes = {};
};

std::vector<Stretch> schedule(const Fusion& fusion);

}  // namespace oddsmith::formula
