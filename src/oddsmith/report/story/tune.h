#pragma once

#include "oddsmith/report/json.h"
#include "oddsmith/run/story/tune.h"

namespace oddsmith::report {

std::string tune_text(const run::TuneResult& run);
Json tune_json(const run::TuneResult& run);

}  // namespace oddsmith::report
