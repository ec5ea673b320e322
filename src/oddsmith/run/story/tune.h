// Values of a story's constants that meet targets.
#pragma once

#include "oddsmith/run/story/story_request.h"
#include "oddsmith/tuner/tune.h"

namespace oddsmith::run {

struct TuneRequest : StoryRequest {
  std::vector<std::string> dials;
  std::vector<std::string> targets;

  Options options();
};

struct TuneResult {
  tuner::TuneRequest request;
  tuner::Tuning tuning = {};
  Status status = Status::done;
  std::optional<FoundPlayer> player = {};  // at the tuned values; none if it was interrupted before that

  const threads::Outline& outline() const { return request.story->outline(); }
};

TuneResult perform(const TuneRequest& request, const Host& host);

}  // namespace oddsmith::run
