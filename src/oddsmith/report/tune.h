#pragma once

#include <nlohmann/json_fwd.hpp>

#include "oddsmith/story/tune.h"

namespace oddsmith::report {

struct TuneRun {
  const story::World& world;
  const story::TuneRequest& request;
  const story::Tuning& tuning;
};

std::string tune_text(const TuneRun& run);
nlohmann::ordered_json tune_json(const TuneRun& run);

}  // namespace oddsmith::report
