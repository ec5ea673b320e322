// A square of counts of two dice, with one die's faces down the side and the other's along the top.
#pragma once

#include <optional>
#include <vector>

#include "oddsmith/dice/dice.h"
#include "oddsmith/io/dice_log/head.h"

namespace oddsmith::io {

// If the rows hold such a grid, lists it as a table with a row for each pair, and returns true. Its columns
// could as well be several dice, so it throws an Error unless the dice are `named`. A grid without its
// faces must also be called a table.
bool unfold_grid(std::vector<KeptRow>& rows, const std::optional<dice::Dice>& named, bool is_table);

}  // namespace oddsmith::io
