// Sends each thread of a block through its exit, in the cheapest way for how many take each.
#pragma once

#include "oddsmith/story/vector/queues.h"

namespace oddsmith::story::vector {

inline constexpr std::uint32_t most_block_lanes = 512;

// By exit. A thread that goes alone is counted in a byte, so that a large story's counts stay in the cache.
struct ExitCounts {
  std::uint8_t* small;
  std::uint32_t* large;
};

// `taken` has each lane's exit, and needs formula::padding. Adds to `counts` and uses up the block.
void route(Queues& queues, Block block, std::uint32_t* taken, const Exit* exits, ExitCounts counts);

}  // namespace oddsmith::story::vector
