// The rule applied one cell at a time through a table of neighbours: the specification that the vector
// kernels and the firmware are held to, and the peer that they are timed against.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "oddsmith/table/board.h"

namespace oddsmith::table {

class ReferenceStepper {
 public:
  ReferenceStepper(Size size, Rule rule);

  // Moves the board on one generation. Returns false if that changed nothing.
  bool step(Board& board);

 private:
  Rule rule_;
  std::vector<std::array<std::uint32_t, neighbour_count>> neighbours_;
  std::vector<std::uint8_t> before_;  // with one more cell, which stays cold, for those beyond the edge
};

}  // namespace oddsmith::table
