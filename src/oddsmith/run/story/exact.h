// A story's exact odds.
#pragma once

#include "oddsmith/run/story/constant_sweep.h"

namespace oddsmith::run {

struct ExactRequest : StoryRequest {
  std::optional<std::uint64_t> max_states;
  std::vector<ConstantSweep> sweeps;

  Options options();
};

struct ExactResult {
  std::shared_ptr<const threads::Playable> story;
  threads::Solution solution;  // empty if interrupted
  Status status = Status::done;
};

// Of a request that sweeps nothing.
ExactResult perform(const ExactRequest& request, const Host& host);

// Hands over the result of each combination of the swept values in turn, and returns the worst status.
Status sweep(const ExactRequest& request, const Host& host,
             const std::function<void(const threads::Constants&, const ExactResult&)>& take);

}  // namespace oddsmith::run
