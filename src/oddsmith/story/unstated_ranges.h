// A variable without a range is a feeling from -1 to 1. One that is plainly used as anything else would be
// clamped to a range that its author never chose.
#pragma once

#include "oddsmith/story/story.h"

namespace oddsmith::story {

// Throws Error for the first such variable, with the formula that shows it and the range to write.
void check_unstated_ranges(Story& story);

}  // namespace oddsmith::story
