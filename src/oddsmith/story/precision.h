// Finds what each of a story's variables is on paper, and has its formulas worked out so that it stays that.
#pragma once

#include "oddsmith/story/story.h"

namespace oddsmith::story {

// Sampling stops at max_events and can show seven digits of a chance. `exact` has neither limit.
enum class Odds { sampled, exact };

// Sets every node's precision and every variable's width, anew.
void plan_precision(Story& story, Odds odds);

}  // namespace oddsmith::story
