// A table of chances is a role that takes its first open option, where several open by chance. As one role, n
// of them can fall in 2^n ways. As a role each, they fall in n + 1.
#pragma once

#include "oddsmith/story/world.h"

namespace oddsmith::story::exact {

// Gives each option of each table a role of its own. Returns, by verb and role, whether it goes on with the
// table of the role before.
std::vector<std::vector<bool>> split_tables(World& world);

}  // namespace oddsmith::story::exact
