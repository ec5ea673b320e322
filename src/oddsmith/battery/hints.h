#pragma once

#include <string>
#include <vector>

#include "oddsmith/battery/sample.h"

namespace oddsmith::battery {

// Sentences on what a failing sample seems to be, if not random words of its shape: text, a constant,
// floating-point fractions, or words with dead bits.
std::vector<std::string> input_hints(const Sample& sample);

}  // namespace oddsmith::battery
