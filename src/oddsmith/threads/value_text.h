#pragma once

#include "oddsmith/threads/transcript.h"

namespace oddsmith::threads {

// To `digits` significant digits, but 1234567 coins stay 1234567.
std::string value_text(double value, int digits = 6);

// "tension = 0.1, count(punch) = 2"
std::string readings_text(const std::vector<Reading>& readings);

}  // namespace oddsmith::threads
