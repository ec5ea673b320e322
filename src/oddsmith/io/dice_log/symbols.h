// Logs whose faces are not numbers: coins, and Fate dice written together. Their cells are spelt again as
// numbers before the layout is worked out.
#pragma once

#include <cstdint>
#include <vector>

#include "oddsmith/dice/dice.h"
#include "oddsmith/io/dice_log/head.h"

namespace oddsmith::io {

enum class LogSymbols : std::uint8_t { none, coins, fate };

// Whether the rows only say how many heads and tails there were. Counts that stand under those two words are
// moved beside them.
bool list_coin_tally(std::vector<KeptRow>& rows);

// Dice that were named settle whether they are coins, whatever else the rows hold.
LogSymbols symbols_in(const std::vector<KeptRow>& rows, const std::optional<dice::Dice>& named);

// "Heads" is "1", "HTT" is "1 2 2" and "+-0" is "1 -1 0". Any other cell is left alone.
void spell_as_numbers(LogSymbols symbols, KeptRow& row);

}  // namespace oddsmith::io
