#pragma once

#include "oddsmith/ink/fast/program.h"

namespace oddsmith::ink::fast {

// Adds the fused form of the program's code, and slots for its constants.
void fuse(Program& program);

}  // namespace oddsmith::ink::fast
