// Which die do these rolls come from? Answers only where a reader would have no doubt.
#pragma once

#include <cstdint>
#include <vector>

#include "oddsmith/dice/dice.h"
#include "oddsmith/io/dice_log/head.h"

namespace oddsmith::io {

// One list of rolls for each column. Throws an Error that asks for --dice, with the line of a stray roll.
dice::Dice infer_die(const std::vector<std::vector<LogValue>>& columns, std::int64_t lowest_face,
                     bool is_table);

}  // namespace oddsmith::io
