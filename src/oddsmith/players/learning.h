// A player learned from threads, for a story with too many states to solve.
#pragma once

#include "oddsmith/threads/aim.h"
#include "oddsmith/threads/playable.h"

namespace oddsmith::players {

struct Learned {
  std::shared_ptr<const threads::Strategy> strategy;  // with the aim's skill
  std::uint64_t practice = 0;                         // threads
  threads::Advice advice = {};
};

// `effort` is a multiple of the usual work. Nothing if cancelled.
std::optional<Learned> learn(const threads::Playable& story, const threads::Aim& aim, std::uint64_t seed,
                             double effort, const parallel::Control& control);

}  // namespace oddsmith::players
