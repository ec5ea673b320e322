// Which columns of a dice log hold rolls or counts, and why the others do not.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "oddsmith/dice/dice.h"
#include "oddsmith/io/dice_log/dice_log.h"
#include "oddsmith/io/dice_log/head.h"

namespace oddsmith::io {

struct ColumnChoice {
  std::vector<std::size_t> rolls;  // in a table, the values that are counted; none if the rows are the values
  std::vector<std::size_t> counts;  // only in a table
  bool is_packed = false;           // each cell of rolls has several dice
  std::optional<std::size_t> sum;   // a column that adds up the dice
  std::vector<std::string> ignored;
};

// `labels` are the columns that --by and --where have taken.
ColumnChoice choose_columns(const LogHead& head, const LogOptions& options,
                            const std::optional<dice::Dice>& dice, const std::vector<std::size_t>& labels);

}  // namespace oddsmith::io
