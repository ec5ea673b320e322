// Files with a number for each cell of an LED table, a line for each row. Titles and headers above the rows
// are skipped. A fault throws Error with its line.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "oddsmith/base/input.h"
#include "oddsmith/table/board.h"

namespace oddsmith::io {

// The numbers are heats.
table::Board read_board(const Input& file);
std::string board_csv(const table::Board& board);

struct Wiring {
  table::Size size;
  std::vector<std::uint32_t> chain;  // the cell of each LED
};

// The numbers are the places of the cells' LEDs along the chain, counted from 0 or from 1.
Wiring read_wiring(const Input& file);

}  // namespace oddsmith::io
