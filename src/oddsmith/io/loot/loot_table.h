// Named weights, from a list on the command line or from a table. Faults throw Error.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "oddsmith/base/input.h"

namespace oddsmith::io {

inline constexpr std::size_t max_loot_items = 1'000'000;

struct LootTable {
  std::vector<std::string> names;
  std::vector<double> weights;
  std::vector<std::string> notes;  // about lines that were passed over
};

enum class RepeatedNames { refuse, add_up };

// "common=70,rare=25", or "I,O,T" for weights of 1.
LootTable parse_loot_list(std::string_view text, RepeatedNames repeats);

// One item a row. The weights are in `column`, or else in the column whose header says so, or else in the
// only column of numbers.
LootTable read_loot_table(const Input& file, const std::string& column, RepeatedNames repeats);

}  // namespace oddsmith::io
