// Which of a loot table's columns hold the odds and the names.
#pragma once

#include <string>
#include <vector>

#include "oddsmith/io/loot/rows.h"

namespace oddsmith::io::loot {

struct Column {
  std::size_t place = 0;
  std::string heading;  // or its number, from 1, as --column takes it
  Meaning meaning;
  // Among the first rows.
  std::size_t filled = 0, amounts = 0, stated = 0, ranges = 0;

  bool holds_text() const { return 2 * amounts < filled; }
};

// Those that have a heading or a cell.
std::vector<Column> columns_of(const Rows& rows, bool are_tokens);

// The columns with the best claim to hold the odds. Throws Error if none has any.
std::vector<Column> odds_columns(const std::vector<Column>& columns, const std::string& wanted);

// Text is a better name than a number, even one that is headed "item id".
const Column& name_column(const std::vector<Column>& columns, std::size_t odds);

}  // namespace oddsmith::io::loot
