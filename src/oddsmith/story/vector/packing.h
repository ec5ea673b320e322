// Chooses what a thread carries. A word costs a little at every event, and a row costs more whenever it is
// used.
#pragma once

#include "oddsmith/story/vector/layout.h"

namespace oddsmith::story::vector {

// Lays out the ticket, and turns stored slots into carried ones.
void pack_words(Layout& layout, const World& world);

}  // namespace oddsmith::story::vector
