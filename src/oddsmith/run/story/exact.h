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
  std::optional<FoundPlayer> player = {};  // with --player; neither story has them at the controls
};

// Of a request that sweeps nothing, and has at most one player.
ExactResult perform(const ExactRequest& request, const Host& host);

// Hands over the results of each combination of the swept values in turn, one for each player, and returns
// the worst status. If it sweeps nothing, there is one combination.
Status sweep(const ExactRequest& request, const Host& host,
             const std::function<void(const threads::Constants&, std::span<const ExactResult>)>& take);

}  // namespace oddsmith::run
