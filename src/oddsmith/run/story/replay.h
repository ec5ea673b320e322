// One thread of a threadtest, of a story of any kind.
#pragma once

#include "oddsmith/run/story/story_request.h"

namespace oddsmith::run {

struct ReplayRequest : StoryRequest {
  std::uint64_t thread = 0;

  Options options() {
    return {count("--thread", thread, "Its number in the threadtest that has the same start and seed"),
            world_option().required(),
            max_events_option(),
            measure_option(),
            start_options(),
            seed_option(seed)};
  }
};

struct ReplayResult {
  std::shared_ptr<const threads::Playable> story;
  std::uint64_t seed = 0;
  threads::Transcript transcript;
};

inline ReplayResult perform(const ReplayRequest& request, const Host& host) {
  refuse_if_any(request.idle_set());
  const auto story = request.load(host).story;
  return {story, request.seed, story->replay(request.seed, request.thread)};
}

}  // namespace oddsmith::run
