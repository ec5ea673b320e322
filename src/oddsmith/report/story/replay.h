#pragma once

#include "oddsmith/report/json.h"
#include "oddsmith/run/story/replay.h"

namespace oddsmith::report {

std::string replay_text(const run::ReplayResult& run);
Json replay_json(const run::ReplayResult& run);

}  // namespace oddsmith::report
