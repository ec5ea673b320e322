// The odds of chance() and of a weighted choice in 64 bits, from the 32-bit values of formulas.
#pragma once

#include "oddsmith/story/world.h"

namespace oddsmith::story::exact {

// The fraction with a denominator up to 1,000 that rounds to x, or else the shortest decimal that does. So
// chance(0.3) and chance(1/3) are just that, and not 0.30000001 and 0.33333334.
double as_meant(float x);

// choice_weight(), for an option to which that gives a weight between 0 and 1.
double precise_weight(Choose choose, float value, float highest, float temperature);

}  // namespace oddsmith::story::exact
