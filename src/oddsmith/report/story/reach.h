#pragma once

#include "oddsmith/report/json.h"
#include "oddsmith/run/story/reach.h"

namespace oddsmith::report {

// `replay` is the command that plays a route, but for that flag.
std::string reach_text(const run::ReachResult& run, const std::string& replay);
Json reach_json(const run::ReachResult& run);

}  // namespace oddsmith::report
