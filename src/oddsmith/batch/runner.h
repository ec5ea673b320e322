// Plays one shard from where it last saved. The clock decides only when it saves, never what it counts.
#pragma once

#include <chrono>

#include "oddsmith/batch/folder.h"

namespace oddsmith::batch {

using Seconds = std::chrono::duration<double>;

struct RunnerSettings {
  // Saves come after 1 s, then 2 s, 4 s and so on up to this, so that a full disk shows soon.
  Seconds longest_between_saves{60};
  std::function<void(const std::string&)> note = [](const std::string&) {};
};

// Waits for any other process that has the shard. A file that is not the shard is renamed to *.refused.
// Returns false if cancelled, having saved. Throws if a save fails, which leaves the one before it.
bool run_shard(Folder& folder, std::uint64_t index, const parallel::Control& control,
               const RunnerSettings& settings = {});

}  // namespace oddsmith::batch
