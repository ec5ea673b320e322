// Turns a column of amounts into weights, without rescaling a chance that was stated.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "oddsmith/io/loot/amount.h"
#include "oddsmith/io/loot/heading.h"

namespace oddsmith::io::loot {

struct Entry {
  std::string_view name;
  std::string_view text;
  std::uint64_t line = 0;  // 0 in a list
  Amount amount;
};

struct Weighing {
  std::string as;               // "weights", "faces of 2d6"
  std::vector<double> weights;  // one for each entry
  double whole = 0;             // what they and `rest` add up to, or else what certainty weighs
  double rest = 0;              // the weight of no drop
  bool are_separate_rolls = false;
  bool was_rounded = false;  // so that the chances do not quite add up
  double rounding = 0;       // how far a share may be off, for want of digits
};

// Throws Error unless exactly one reading fits. `subject` is what it calls the entries.
Weighing weigh(std::span<const Entry> entries, const Meaning& meaning, const std::string& subject);

// Whether plain numbers add up to 1 or to 100.
bool make_a_whole(std::span<const Entry> entries);

}  // namespace oddsmith::io::loot
