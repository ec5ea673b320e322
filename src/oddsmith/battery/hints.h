#pragma once

#include <string>
#include <vector>

#include "oddsmith/battery/sample.h"

namespace oddsmith::battery {

// Sentences on what a failing sample seems to be, if not random words of its shape: a constant,
// something in disguise, or words with dead bits.
std::vector<std::string> input_hints(const Sample& sample);

}  // namespace oddsmith::battery
