// From a Project to the text of a storyworld file.
#pragma once

#include "oddsmith/io/sweepweave/project.h"

namespace oddsmith::io::sweepweave {

// SweepWeave's rehearsals give up on a story after this many choices.
inline constexpr int most_choices = 1000;

std::string world_text(Project project, const std::vector<std::string>& repairs);

}  // namespace oddsmith::io::sweepweave
