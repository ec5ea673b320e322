// A story's exact odds.
#pragma once

#include "oddsmith/run/story/story_request.h"

namespace oddsmith::run {

struct ExactRequest : StoryRequest {
  std::uint64_t max_states = threads::default_max_states;

  Options options();
};

struct ExactResult {
  std::shared_ptr<const threads::Playable> story;
  threads::Solution solution;  // empty if interrupted
  Status status = Status::done;
};

ExactResult perform(const ExactRequest& request, const Host& host);

}  // namespace oddsmith::run
