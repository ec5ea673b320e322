// Finds what in a world may tell how near a thread is to some outcome: what the conditions on the way there
// read, what the effects on that depend on, and so on.
#pragma once

#include "oddsmith/story/story.h"
#include "oddsmith/threads/terrain.h"

namespace oddsmith::story {

// Fills in the terrain's clues, gates and distances, and returns the formula of each clue. A point is a verb.
// Throws Error for a mistake in `progress`.
std::vector<Rule> find_clues(const Story& story, const threads::Expectation& goal,
                             const std::string& progress, threads::Terrain& terrain);

}  // namespace oddsmith::story
