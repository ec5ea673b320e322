#pragma once

#include <string>

namespace oddsmith::threads {

// To `digits` significant digits, but 1234567 coins stay 1234567.
std::string value_text(double value, int digits = 6);

}  // namespace oddsmith::threads
