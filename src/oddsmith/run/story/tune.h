// Values of a storyworld's constants that meet targets.
#pragma once

#include "oddsmith/run/story/story_request.h"
#include "oddsmith/story/tune.h"

namespace oddsmith::run {

struct TuneRequest : StoryRequest {
  std::vector<std::string> dials;
  std::vector<std::string> targets;

  Options options();
};

struct TuneResult {
  story::World world;  // with the sources of --given and of the means
  story::TuneRequest request;
  story::Tuning tuning = {};
  Status status = Status::done;
};

TuneResult perform(const TuneRequest& request, const Host& host);

}  // namespace oddsmith::run
