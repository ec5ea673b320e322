// A storyworld's exact odds.
#pragma once

#include "oddsmith/run/story/story_request.h"
#include "oddsmith/story/exact/exact.h"

namespace oddsmith::run {

struct ExactRequest : StoryRequest {
  std::uint64_t max_states = story::exact::default_max_states;

  Options options();
};

struct ExactResult {
  story::Story story;
  story::exact::Solution solution;  // empty if interrupted
  Status status = Status::done;
};

ExactResult perform(const ExactRequest& request, const Host& host);

}  // namespace oddsmith::run
