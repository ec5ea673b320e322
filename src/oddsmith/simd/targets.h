// Which instruction set the Highway kernels run on. The choice holds for the whole process.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace oddsmith::simd {

// Those that this build and this CPU both have, best first; the last is "scalar".
std::vector<std::string> available_targets();

// Takes one of available_targets(), or "auto" for the best. Throws Error for any other.
void select_target(std::string_view name);

// The one that a kernel runs on now, as such a kernel reports it.
std::string selected_target();

}  // namespace oddsmith::simd
