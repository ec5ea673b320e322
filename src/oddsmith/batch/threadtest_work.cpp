#include "oddsmith/batch/threadtest_work.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "oddsmith/batch/tallies.h"
#include "oddsmith/story/threadtest.h"

namespace oddsmith::batch {

ThreadtestWork::ThreadtestWork(story::Story story, std::vector<story::Expectation> expectations,
                               std::uint64_t seed, std::uint64_t samples)
    : story_(std::move(story)),
      expectations_(std::move(expectations)),
      seed_(seed),
      samples_(samples),
      tally_(story_) {}

void ThreadtestWork::play(parallel::Range items, const parallel::Control& control) {
  tally_.merge(story::threadtest(story_, seed_, items, control));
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
  return {story_, seed_, samples_, tally_, story::diagnose(story_, seed_, tally_), expectations_};
}

nlohmann::ordered_json ThreadtestWork::json() const { return report::threadtest_json(report()); }

bool ThreadtestWork::failed() const {
  return !std::ranges::all_of(expectations_, [&](const story::Expectation& expectation) {
    return expectation.holds(story_.world, tally_);
  });
}

}  // namespace oddsmith::batch
