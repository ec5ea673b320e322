// What an edit did: two stories of any kinds, played from the same draws. The items of its work are threads.
#pragma once

#include "oddsmith/run/story/story_request.h"
#include "oddsmith/run/work.h"
#include "oddsmith/threads/shifts.h"

namespace oddsmith::run {

struct CompareRequest : WorkRequest, StoryRequest {
  threads::Both<std::string> files = {};
  std::uint64_t max_states = 20'000;

  Options options() override;
  // For all its players.
  std::unique_ptr<Work> work(const Host& host) const override;
};

struct ComparedStory {
  std::string file;  // as messages call it
  std::shared_ptr<const threads::Playable> story = nullptr;
  std::vector<bool> has_measure = {};
  std::optional<FoundPlayer> player = {};  // `story` is then theirs
};

struct ComparedMeasure {
  std::string formula;
  threads::Both<std::optional<stats::Distribution>> summaries = {};  // none where the story does not know it
  threads::Both<stats::Interval> possible = {};
  std::optional<stats::Estimate> change = {};  // if both have a mean
  stats::Sighting changed = {};
};

struct CompareResult {
  threads::Both<ComparedStory> sides;
  std::vector<std::string> notes;  // on what was given for both and applies to one
  std::uint64_t seed = 0;
  std::uint64_t samples = 0;  // asked for
  threads::Pairing pairing;
  std::vector<ComparedMeasure> measures = {};
  threads::Shifts shifts = {};
  Status status = Status::done;

  const threads::Outline& outline(threads::Side side) const { return sides[side].story->outline(); }
  bool partial() const { return status == Status::interrupted; }
  bool fails() const { return std::ranges::any_of(shifts.all, &threads::Shift::fails); }
};

struct CompareResults {
  std::vector<CompareResult> each;  // by player, or just one
  Status status = Status::done;
};

// For the player whose turn it is.
CompareResult perform(const CompareRequest& request, const Host& host);

}  // namespace oddsmith::run
