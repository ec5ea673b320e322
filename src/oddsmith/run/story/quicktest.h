// One role's choice at a time, in a storyworld. The items of its work are samples, which every role plays.
#pragma once

#include "oddsmith/run/story/sketch.h"
#include "oddsmith/run/story/story_work.h"
#include "oddsmith/story/sensitivity.h"
#include "oddsmith/story/watch.h"

namespace oddsmith::run {

struct QuicktestRequest : StoryTestRequest {
  std::vector<std::string> roles;
  bool no_pins = false;
  Sketch sketch;

  Options options() override;
  std::unique_ptr<StoryWork> story_work(const Host& host) const override;
};

struct QuicktestResult {
  std::shared_ptr<const story::Story> story;
  std::uint64_t seed = 0;
  std::uint64_t samples = 0;  // asked for, for each role
  Status status = Status::done;
  std::vector<story::RoleTally> roles = {};
  std::vector<story::Sensitivity> sensitivities = {};  // as `roles`; none without pins
  std::optional<story::Watch> play = {};               // its roles are as `roles`

  bool partial() const { return status == Status::interrupted; }
};

QuicktestResult perform(const QuicktestRequest& request, const Host& host);

}  // namespace oddsmith::run
