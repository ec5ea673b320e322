// Named weights, from a list on the command line or from a table. A stated chance is never rescaled, and
// what can be read in several ways, or in none, throws Error.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "oddsmith/base/input.h"

namespace oddsmith::io {

inline constexpr std::size_t max_loot_items = 1'000'000;

struct LootTable {
  std::vector<std::string> names;  // with "no drop" last, if stated chances leave room for it
  std::vector<double> weights;
  std::vector<std::string> notes;   // sentences on how it was read
  bool are_separate_rolls = false;  // the weights are chances that add up to more than 1
};

enum class RepeatedNames { refuse, add_up };

struct LootOptions {
  std::string read_as = {};  // "weights", "probabilities", "percent", "one-in" or dice
  std::string sheet = {};
  bool are_tokens = false;  // of a bag, whose quantities are its weights
};

// "common=70,rare=25", or "I,O,T" for weights of 1.
LootTable parse_loot_list(std::string_view text, RepeatedNames repeats, const LootOptions& options = {});

// One item a row. The odds are in `column`, or else in the one column that can hold them.
LootTable read_loot_table(const Input& file, const std::string& column, RepeatedNames repeats,
                          const LootOptions& options = {});

}  // namespace oddsmith::io
