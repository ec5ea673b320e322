// Many threads of a story of any kind. The items of its work are threads.
#pragma once

#include "oddsmith/ink/findings.h"
#include "oddsmith/run/story/rare_request.h"
#include "oddsmith/run/story/story_work.h"
#include "oddsmith/threads/diagnosis.h"

namespace oddsmith::run {

struct ThreadtestRequest : StoryTestRequest {
  RareRequest rare;

  Options options() override {
    return {world_option().required(),
            max_events_option(),
            measure_option(),
            expect_option(),
            start_options(),
            ink_options(),
            sample_options(),
            player_options(),
            run_options(),
            rare.options()};
  }
  std::unique_ptr<StoryWork> story_work(const Host& host) const override;
};

struct ThreadtestResult {
  std::shared_ptr<const threads::Playable> story;
  threads::Setting setting;
  std::uint64_t seed = 0;
  std::uint64_t samples = 0;  // asked for
  threads::ThreadTally tally;
  threads::Diagnosis diagnosis;           // empty without details, as are `end_values` and `ink`
  std::vector<stats::Interval> possible;  // what each measure could be
  std::vector<threads::Expectation> expectations;
  std::vector<threads::Judgement> judgements;  // as `expectations`
  std::optional<threads::EndValues> end_values;
  std::optional<ink::Findings> ink;
  Status status = Status::done;
  std::optional<FoundPlayer> player = {};  // with --player, unless it was interrupted before they were found
  std::optional<rare::Estimate> rare = {};

  const threads::Outline& outline() const { return story->outline(); }
  bool partial() const { return status == Status::interrupted; }
};

// With two players or more, its result is a SideBySideResult.
std::unique_ptr<StoryWork> threadtest_work(StoryRequest::Loaded loaded, const StoryWork::Plan& plan,
                                           const std::shared_ptr<LearnedPlayers>& learned = nullptr);
// Of a request that sweeps nothing, and has at most one player.
ThreadtestResult perform(const ThreadtestRequest& request, const Host& host);

}  // namespace oddsmith::run
