// What a measure is worth where a thread has stopped, for each way that its own draws can fall.
#pragma once

#include "oddsmith/ink/story.h"

namespace oddsmith::ink::exact {

// The machine must be exploring. Adds the draws that it followed to `answers`. Throws Error if they are too
// many, or if the measure never finishes.
std::vector<stats::Mass> values_of(const Story& story, std::size_t measure, fast::Machine& machine,
                                   std::uint64_t& answers);

}  // namespace oddsmith::ink::exact
