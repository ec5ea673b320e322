// The odds of chance() and of a weighted choice in 64 bits, from the values of formulas.
#pragma once

#include "oddsmith/story/world.h"

namespace oddsmith::story::exact {

// For a value that is only a float, the fraction with a denominator up to 1,000 that rounds to it, or else
// the shortest decimal that does. So chance(hp / max_hp) is 1/3, and not 0.33333334.
double as_meant(double value);

// 1 - chance, without the rounding that 0.999999999999 has in its last digits.
double complement_of(double chance);

// choice_weight(), for an option to which that gives a weight above 0, at a temperature above 0.
double precise_weight(Choose choose, double value, double highest, float temperature);

}  // namespace oddsmith::story::exact
