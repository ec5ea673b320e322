// The chance of one count, or of two together.
#pragma once

#include "oddsmith/report/json.h"
#include "oddsmith/run/dice/chance.h"

namespace oddsmith::report {

std::string chance_text(const run::ChanceResult& run);
Json chance_json(const run::ChanceResult& run);

}  // namespace oddsmith::report
