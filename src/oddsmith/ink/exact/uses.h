// How much of a count the story can tell: `{hub > 2}` cannot tell 3 visits from 300.
#pragma once

#include "oddsmith/ink/fast/program.h"

namespace oddsmith::ink::exact {

inline constexpr std::int32_t uncapped = INT32_MAX;

struct Caps {
  // By slot. A count that is past its cap may as well be at it, and a cycle's comes round.
  std::vector<std::int32_t> counts, periods;
  std::int32_t turns = 0, turns_since = 0;
};

Caps caps_of(const fast::Program& program, bool may_be_seeded);

// Whether the value that is loaded here only decides between words.
bool is_idle_read(const fast::Program& program, std::int32_t position);

}  // namespace oddsmith::ink::exact
