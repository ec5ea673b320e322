// What the fast player must keep of a script, and where.
#pragma once

#include "oddsmith/ink/fast/program.h"

namespace oddsmith::ink::fast {

struct Layout {
  std::vector<bool> is_dropped;     // by address: it is in a sequence that only varies words
  std::vector<std::int32_t> temps;  // by address: the place in the frame of the temp that it names
  std::vector<bool> enters_place;   // by address: a divert from another place may land here
};

// Fills in the program's slots and frames too.
Layout lay_out(Program& program, bool counts_lines);

}  // namespace oddsmith::ink::fast
