// Joins a folder's shards into each run's result.
#pragma once

#include "oddsmith/batch/folder.h"

namespace oddsmith::batch {

// Calls `take` with {"name", "constants", "result"} for each run in order, and whether it failed. Unless
// every shard is complete and sound, throws Error and names those that are not. Returns false if cancelled.
bool merge_shards(Folder& folder, const parallel::Control& control,
                  const std::function<void(const report::Json& run, bool failed)>& take);

// The names of the constants that any run sweeps, in the order that they first appear.
std::vector<std::string> swept_names(const Job& job);

}  // namespace oddsmith::batch
