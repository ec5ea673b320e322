// Plays one shard from where it last saved. The clock decides only when it saves, never what it counts.
#pragma once

#include <chrono>

#include "oddsmith/batch/folder.h"

namespace oddsmith::batch {

using Seconds = std::chrono::duration<double>;

// Saves come after 1 s, then 2 s, 4 s and so on up to the checkpoint, so that a full disk shows soon.
inline constexpr Seconds default_checkpoint{60};

// Throws Error unless there is such a shard.
void check_shard_number(std::uint64_t index, std::uint64_t shards);

// Waits for any other process that has the shard. A file that is not the shard is renamed to *.refused.
// Returns false if cancelled, having saved. Throws if a save fails, which leaves the one before it.
bool run_shard(Folder& folder, std::uint64_t index, const parallel::Control& control,
               Seconds checkpoint = default_checkpoint);

}  // namespace oddsmith::batch
