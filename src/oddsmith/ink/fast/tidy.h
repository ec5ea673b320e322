#pragma once

#include "oddsmith/ink/fast/program.h"

namespace oddsmith::ink::fast {

// Shortens the code: jumps go straight to where they end, what cannot run is dropped, and some pairs become
// one. Its targets are a script's addresses, and become positions. `positions` has where each address is now.
void tidy(Program& program, std::vector<std::int32_t> positions);

}  // namespace oddsmith::ink::fast
