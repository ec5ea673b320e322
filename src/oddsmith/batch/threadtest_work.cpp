#include "oddsmith/batch/threadtest_work.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "oddsmith/batch/tallies.h"
#include "oddsmith/story/threadtest.h"

namespace oddsmith::batch {

ThreadtestWork::ThreadtestWork(story::Story story, std::vector<story::Expectation> expectations,
                               const StoryPlan& plan)
    : StoryWork(std::move(story), plan), expectations_(std::move(expectations)), tally_(story_) {}

void ThreadtestWork::play(parallel::Range items, const parallel::Control& control) {
  control_ = control;
  tally_.merge(story::threadtest(story_, plan_.seed, items, control));
}

std::string ThreadtestWork::saved() const { return pack(tally_); }

void ThreadtestWork::merge(std::string_view saved) {
  const story::ThreadTally part = unpack(saved, story::ThreadTally(story_));
  const auto is_verb = [&](int verb) { return verb >= 0 && verb < story_.world.names.verbs.size(); };
  for (const auto& [verbs, counts] : part.transitions) {
    Unpacker::expect((verbs.first == story::start_verb || is_verb(verbs.first)) && is_verb(verbs.second));
  }
  for (const auto& [verbs, sighting] : part.loop_groups)
    Unpacker::expect(std::ranges::all_of(verbs, is_verb));
  Unpacker::expect(part.faults.size() == tally_.faults.size());
  tally_.merge(part);
}

report::ThreadtestRun ThreadtestWork::report() const {
  report::ThreadtestRun run = {
      story_, plan_.seed, plan_.samples, tally_, story::diagnose(story_, plan_.seed, tally_), expectations_};
  story::WatchLimit limit = plan_.watching;
  limit.threads = std::min(limit.threads, tally_.threads);
  run.end_values =
      story::watch(story_, story::Watch::of_ends(story_.world, tally_), plan_.seed, limit, control_);
  return run;
}

std::vector<std::uint64_t> ThreadtestWork::share_counts() const {
  std::vector<std::uint64_t> counts;
  for (const auto& [outcome, sighting] : tally_.outcomes(story_.world)) counts.push_back(sighting.count);
  for (const auto& [verbs, sighting] : tally_.loop_groups) counts.push_back(sighting.count);
  return counts;
}

nlohmann::ordered_json ThreadtestWork::json() const { return report::threadtest_json(report()); }

bool ThreadtestWork::failed() const {
  return !std::ranges::all_of(expectations_, [&](const story::Expectation& expectation) {
    return expectation.holds(story_.world, tally_);
  });
}

}  // namespace oddsmith::batch
