// A route to each ending of a story, or to what is asked for.
#pragma once

#include "oddsmith/routes/reach.h"
#include "oddsmith/run/story/story_request.h"

namespace oddsmith::run {

struct ReachRequest : StoryRequest {
  routes::Quest quest;

  Options options();
  // The story and the flags that replay needs, besides a route.
  std::vector<std::string> replay_words() const;
};

struct ReachResult {
  std::shared_ptr<const threads::Playable> story;
  routes::Quest quest;
  routes::Findings findings;
  Status status = Status::done;  // failed, unless every target is reached
};

ReachResult perform(const ReachRequest& request, const Host& host);

}  // namespace oddsmith::run
