// A script's states: the fast player at each question, as `exact` keeps it. A step is one answer.
#pragma once

#include "oddsmith/ink/story.h"
#include "oddsmith/routes/terrain.h"

namespace oddsmith::routes::script {

// It refers to both.
std::unique_ptr<Space> space_of(const ink::Story& story, std::span<const Target> targets);

}  // namespace oddsmith::routes::script
