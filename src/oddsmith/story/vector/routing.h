// Sends each thread of a block through its exit, in the cheapest way for how many take each.
#pragma once

#include "oddsmith/story/vector/queues.h"

namespace oddsmith::story::vector {

inline constexpr std::uint32_t most_block_lanes = 512;

// `taken` has each lane's exit, and needs formula::padding. Adds to `counts`, by exit, and uses up the block.
void route(Queues& queues, Block block, std::uint32_t* taken, const Exit* exits, std::uint32_t* counts);

}  // namespace oddsmith::story::vector
