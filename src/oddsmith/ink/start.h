// A story's first values and its first place, with what a user has set.
#pragma once

#include "oddsmith/ink/story.h"

namespace oddsmith::ink {

// Both throw Error.
Start start_of(const Script& script, const Setup& setup);
std::size_t variable_named(const std::string& name, const Script& script);

threads::Reading reading_of(std::string name, Value value, const Script& script, const Heap& heap);

}  // namespace oddsmith::ink
