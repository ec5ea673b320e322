#include "oddsmith/io/board_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "oddsmith/io/delimited.h"
#include "oddsmith/io/files.h"
#include "oddsmith/io/numbers.h"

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
    return std::invalid_argument(fmt::format("column {} is '{:.40}', but {} is a whole number from 0 to {}",
                                             column + 1, cell, noun, most));
  };
  std::uint64_t value = 0;
  try {
    value = parse_count(cell);
  } catch (const std::invalid_argument&) {
    throw refusal();
  }
  if (value > most) throw refusal();
  return static_cast<Value>(value);
}

template <class Value>
table::Size read_cell_grid(const std::string& path, std::string_view noun, std::vector<Value>& values) {
  const std::string name = input_name(path);
  table::Size size{0, 0};
  read_delimited(path, [&](const Row& row) {
    if (size.height == 0 && is_board_title(row)) return;
    try {
      if (size.height++ == 0) size.width = row.cells.size();
      table::check_size(size);
      for (std::size_t x = 0; x < row.cells.size(); ++x)
        values.push_back(parse_grid_cell<Value>(row.cells[x], x, noun));
      if (row.cells.size() != size.width) {
        throw std::invalid_argument(
            fmt::format("this row is {} wide, but the first is {}", row.cells.size(), size.width));
      }
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(fmt::format("{}:{}: {}", name, row.line, error.what()));
    }
  });
  if (size.height == 0) throw std::invalid_argument(name + " has no rows of numbers");
  return size;
}

}  // namespace

table::Board read_board(const std::string& path) {
  table::Board board(table::Size{0, 0});
  board.size = read_cell_grid(path, "a heat", board.heats);
  return board;
}

std::string board_csv(const table::Board& board) {
  std::string text;
  for (std::size_t y = 0; y < board.size.height; ++y) {
    text += fmt::format("{}\n", fmt::join(board.row(y), board.row(y) + board.size.width, ","));
  }
  return text;
}

Wiring read_wiring(const std::string& path) {
  std::vector<std::uint16_t> places;
  const table::Size size = read_cell_grid(path, "an LED's place", places);
  const std::size_t first = std::ranges::min(places) == 0 ? 0 : 1;
  constexpr std::uint32_t unused = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> chain(places.size(), unused);
  for (std::uint32_t cell = 0; cell < places.size(); ++cell) {
    const std::size_t led = places[cell] - first;
    if (led >= chain.size() || chain[led] != unused) {
      throw std::invalid_argument(fmt::format(
          "{}: row {}, column {} is LED {}, but each of {} to {} must appear once", path,
          cell / size.width + 1, cell % size.width + 1, places[cell], first, first + chain.size() - 1));
    }
    chain[led] = cell;
  }
  return {size, std::move(chain)};
}

}  // namespace oddsmith::io
