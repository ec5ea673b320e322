// What a quicktest and a threadtest have in common.
#pragma once

#include "oddsmith/batch/work.h"
#include "oddsmith/story/watch.h"

namespace oddsmith::batch {

struct StoryPlan {
  std::uint64_t seed = 0;
  std::uint64_t samples = 0;
  story::WatchLimit watching = {};
};

class StoryWork : public Work {
 public:
  StoryWork(story::Story story, const StoryPlan& plan) : story_(std::move(story)), plan_(plan) {}

  void rehearse() override { play({0, 1}, {.jobs = 1}); }

  // Plays from the first sample until no share's interval is wider than `width`, or the plan's samples are
  // done, and makes that the plan. Returns whether the intervals are that narrow.
  bool play_to_width(double width, const parallel::Control& control);

  virtual bool partial() const = 0;

 protected:
  // Each is a part of the samples played.
  virtual std::vector<std::uint64_t> share_counts() const = 0;

  story::Story story_;
  StoryPlan plan_;
  parallel::Control control_;  // of the latest play(), for the smaller runs that a report makes
};

}  // namespace oddsmith::batch
