// Reads the two stories of a comparison, and gives each the flags that it can take.
#pragma once

#include "oddsmith/run/story/compare.h"

namespace oddsmith::run {

struct CompareInputs {
  threads::Both<ComparedStory> sides;
  // They have fewer states to solve. Each has no measure but the one that its style aims at.
  threads::Both<std::shared_ptr<const threads::Playable>> unmeasured = {};
  threads::Both<threads::PlayStyle> styles = {};
  std::vector<PlayerRequest> players = {};  // by side; none without --player
  std::vector<std::string> measures = {};
  std::vector<std::string> notes = {};
};

// Throws Error, naming the file, for a start that either lacks or for anything else that both do.
CompareInputs read_inputs(const CompareRequest& request, const Host& host);

}  // namespace oddsmith::run
