#pragma once

#include <nlohmann/json_fwd.hpp>

#include "oddsmith/story/expectation.h"
#include "oddsmith/story/replay.h"
#include "oddsmith/story/watch.h"

namespace oddsmith::report {

struct ThreadtestRun {
  const story::Story& story;
  std::uint64_t seed = 0;
  std::uint64_t samples = 0;  // asked for; the run is partial if the tally has fewer
  const story::ThreadTally& tally;
  story::Diagnosis diagnosis = {};
  std::vector<story::Expectation> expectations = {};
  std::optional<story::Watch> end_values = {};

  bool partial() const { return tally.threads < samples; }
};

std::string threadtest_text(const ThreadtestRun& run);
nlohmann::ordered_json threadtest_json(const ThreadtestRun& run);

}  // namespace oddsmith::report
