#include "oddsmith/table/reference.h"

#include <algorithm>

namespace oddsmith::table {

ReferenceStepper::ReferenceStepper(Size size, Rule rule)
    : rule_(rule), neighbours_(size.cells()), before_(size.cells() + 1) {
  for (std::uint32_t cell = 0; cell < size.cells(); ++cell) {
    for (std::uint8_t side = 0; side < neighbour_count; ++side) {
      neighbours_[cell][side] = neighbour_of(size.width, size.height, cell, side);
    }
  }
}

bool ReferenceStepper::step(Board& board) {
  std::ranges::copy(board.heats, before_.begin());
  const std::uint8_t* before = before_.data();
  const auto step_all = [&](Rule rule) __attribute__((always_inline)) {
    const std::uint8_t* own = before;
    std::uint8_t* after = board.heats.data();
    for (const auto& [a, b, c, d, e, f] : neighbours_) {
      *after++ = next_heat(rule, *own++, {before[a], before[b], before[c], before[d], before[e], before[f]});
    }
  };
  // The kernels skip a threshold that cannot matter, so a fair peer does too.
  if (rule_.hot <= 1) {
    step_all({rule_.explode, 0, rule_.shift});
  } else {
    step_all(rule_);
  }
  return !std::equal(board.heats.begin(), board.heats.end(), before);
}

}  // namespace oddsmith::table
