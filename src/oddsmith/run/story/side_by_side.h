// One threadtest with each of several players. The items of its work are threads, which every player plays.
#pragma once

#include "oddsmith/run/story/threadtest.h"

namespace oddsmith::run {

struct SideBySideResult {
  std::vector<ThreadtestResult> players = {};  // as they were given; if interrupted, those that had begun
  Status status = Status::done;
};

std::unique_ptr<StoryWork> side_by_side(std::vector<std::unique_ptr<StoryWork>> threadtests,
                                        const StoryWork::Plan& plan);

}  // namespace oddsmith::run
