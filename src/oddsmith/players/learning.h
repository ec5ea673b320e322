// A player learned from threads, for a story with too many states to solve.
#pragma once

#include "oddsmith/threads/aim.h"
#include "oddsmith/threads/playable.h"

namespace oddsmith::players {

struct Learned {
  // With the aim's skill. There is none if the story as written did better than all that was learned.
  std::shared_ptr<const threads::Strategy> strategy;
  std::uint64_t practice = 0;  // threads
  threads::Advice advice = {};
};

// `effort` is a multiple of the usual work. Nothing if cancelled.
std::optional<Learned> learn(const threads::Playable& story, const threads::Aim& aim, std::uint64_t seed,
                             double effort, const parallel::Control& control);

}  // namespace oddsmith::players
