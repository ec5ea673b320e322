// A guess at how a story's threads spread out. A wrong one costs only time.
#pragma once

#include "oddsmith/story/story.h"

namespace oddsmith::story::vector {

// Whether threads may be spread over so many verbs at one step that few of them are at each.
bool is_broad(const Story& story);

}  // namespace oddsmith::story::vector
