#include "oddsmith/table/board.h"

#include <algorithm>

#include "oddsmith/base/error.h"

namespace oddsmith::table {

void check_size(Size size) {
  if (size.cells() == 0 || size.cells() > max_cells || std::max(size.width, size.height) > max_side)
    throw Error("a board of {} x {} is outside the limits: 1 to {} cells a side, and {} in all", size.width,
                size.height, max_side, max_cells);
}

void check_rule(Rule rule) {
  if (rule.explode == 0) throw Error("explode is 0, but it must be from 1 to 255");
  if (rule.shift > max_shift) throw Error("shift is {}, but it must be from 0 to {}", rule.shift, max_shift);
}

StartCells start_cells_for(Size size, std::optional<StartCells> chosen) {
  check_size(size);
  const auto cells = static_cast<std::uint32_t>(size.cells());
  if (!chosen) return {std::max(1U, cells / 30), std::max(1U, cells * 2 / 5)};
  if (chosen->fewest == 0 || chosen->fewest > chosen->most || chosen->most > cells)
    throw Error("a start of {} to {} cells is not a range within 1 to the board's {}", chosen->fewest,
                chosen->most, cells);
  return *chosen;
}

Board random_start(StartRandom& random, StartCells range, Size size) {
  Board board(size);
  scatter_start(random, range, size.cells(), [&](std::uint32_t cell) -> auto& { return board.heats[cell]; });
  return board;
}

Board faded_board(const Board& before, const Board& after, std::uint8_t phase, std::uint8_t phases) {
  const std::uint8_t weight = fade_weight(phase, phases);
  Board board(after.size);
  std::ranges::transform(before.heats, after.heats, board.heats.begin(),
                         [weight](std::uint8_t from, std::uint8_t to) { return faded(from, to, weight); });
  return board;
}

}  // namespace oddsmith::table
