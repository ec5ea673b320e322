// How the cells of a dice log make throws.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "oddsmith/io/dice_log/columns.h"

namespace oddsmith::io {

struct RowFilter {
  std::size_t column = 0;
  std::string value;  // as plain_name gives it

  bool passes(std::string_view cell) const { return cell == value || plain_name(cell) == value; }
};

struct LogLayout : ColumnChoice {
  enum class Shape : std::uint8_t {
    rows,     // a row is one throw, or in a table one value
    columns,  // each column is a group with throws of its own
    cells,    // every cell is a throw, in reading order
  };
  Shape shape = Shape::rows;
  dice::Dice dice;
  bool dice_were_inferred = false;
  bool has_faces = false;
  std::optional<std::size_t> by;
  std::optional<RowFilter> filter;

  std::string description() const;
};

LogLayout find_layout(LogHead head, const LogOptions& options);

}  // namespace oddsmith::io
