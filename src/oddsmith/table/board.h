// A board of hexagons, and the settings that every table command shares.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "oddsmith/table/rule.h"
#include "oddsmith/table/start.h"

namespace oddsmith::table {

inline constexpr std::uint32_t max_side = 32'768;
inline constexpr std::size_t max_cells = std::size_t{1} << 26;

struct Size {
  std::uint32_t width = 15;
  std::uint32_t height = 10;

  std::size_t cells() const { return std::size_t{width} * height; }
  bool operator==(const Size&) const = default;
};

// Odd rows, counting from 0, lie half a cell to the right.
struct Board {
  Size size;
  std::vector<std::uint8_t> heats;  // row by row

  Board() : Board(Size{}) {}
  explicit Board(Size cold_size) : size(cold_size), heats(cold_size.cells()) {}

  std::uint8_t* row(std::size_t y) { return &heats[y * size.width]; }
  const std::uint8_t* row(std::size_t y) const { return &heats[y * size.width]; }
  bool operator==(const Board&) const = default;
};

// Each throws Error for a value outside its limits.
void check_size(Size size);
void check_rule(Rule rule);

// The chosen range, checked, or else the same shares of the board as 5 to 60 are of 150.
StartCells start_cells_for(Size size, std::optional<StartCells> chosen);

Board random_start(StartRandom& random, StartCells range, Size size);

// The heats that show in `phase` (1 to `phases`) of the fade between two generations.
Board faded_board(const Board& before, const Board& after, std::uint8_t phase, std::uint8_t phases);

}  // namespace oddsmith::table
