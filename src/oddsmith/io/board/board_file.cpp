#include "oddsmith/io/board/board_file.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"
#include "oddsmith/io/sheet/delimited.h"

namespace oddsmith::io {
namespace {

// Only a row with nothing like a number is a title, so that a typing error never drops a row of cells.
bool is_board_title(const Row& row) {
  return std::ranges::none_of(row.cells, [](std::string_view cell) {
    return !cell.empty() && cell.find_first_not_of("0123456789+-.,eE ") == std::string_view::npos &&
           cell.find_first_of("0123456789") != std::string_view::npos;
  });
}

template <class Value>
Value parse_grid_cell(std::string_view cell, std::size_t column, std::string_view noun) {
  constexpr std::uint64_t most = std::numeric_limits<Value>::max();
  const auto refusal = [&] {
    return Error("column {} is '{:.40}', but {} is a whole number from 0 to {}", column + 1, cell, noun,
                 most);
  };
  std::uint64_t value = 0;
  try {
    value = parse_count(cell);
  } catch (const Error&) {
    throw refusal();
  }
  if (value > most) throw refusal();
  return static_cast<Value>(value);
}

template <class Value>
table::Size read_cell_grid(const Input& file, std::string_view noun, std::vector<Value>& values) {
  table::Size size{0, 0};
  read_delimited(file, [&](const Row& row) {
    if (size.height == 0 && is_board_title(row)) return;
    within({file.name, row.line}, "", [&] {
      if (size.height++ == 0) size.width = row.cells.size();
      table::check_size(size);
      for (std::size_t x = 0; x < row.cells.size(); ++x)
        values.push_back(parse_grid_cell<Value>(row.cells[x], x, noun));
      if (row.cells.size() != size.width)
        throw Error("this row is {} wide, but the first is {}", row.cells.size(), size.width);
    });
  });
  if (size.height == 0) throw Error(Location{file.name}, "it has no rows of numbers");
  return size;
}

}  // namespace

table::Board read_board(const Input& file) {
  table::Board board(table::Size{0, 0});
  board.size = read_cell_grid(file, "a heat", board.heats);
  return board;
}

std::string board_csv(const table::Board& board) {
  std::string text;
  for (std::size_t y = 0; y < board.size.height; ++y) {
    text += fmt::format("{}\n", fmt::join(board.row(y), board.row(y) + board.size.width, ","));
  }
  return text;
}

Wiring read_wiring(const Input& file) {
  std::vector<std::uint16_t> places;
  const table::Size size = read_cell_grid(file, "an LED's place", places);
  const std::size_t first = std::ranges::min(places) == 0 ? 0 : 1;
  constexpr std::uint32_t unused = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> chain(places.size(), unused);
  for (std::uint32_t cell = 0; cell < places.size(); ++cell) {
    const std::size_t led = places[cell] - first;
    if (led >= chain.size() || chain[led] != unused)
      throw Error(Location{file.name}, "row {}, column {} is LED {}, but each of {} to {} must appear once",
                  cell / size.width + 1, cell % size.width + 1, places[cell], first,
                  first + chain.size() - 1);
    chain[led] = cell;
  }
  return {size, std::move(chain)};
}

}  // namespace oddsmith::io
