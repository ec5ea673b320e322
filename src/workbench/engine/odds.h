// A threadtest's outcomes as the page shows them: alone, against a pinned result, and over a sweep.
#pragma once

#include "oddsmith/run/story/threadtest.h"
#include "workbench/engine/files.h"

namespace oddsmith::workbench {

// {"threads", "outcomes", "lengths"}
Json odds_json(const run::ThreadtestResult& run, const Places& places);

// Both are of odds_json(). For each outcome that either has: {"subject", "name", "kind", "was", "wasText",
// "text", "isClear"}.
Json changes_json(const Json& pinned, const Json& now);

// Of [{"value", "odds"}]: {"html", "moves"}.
Json sweep_json(const std::string& constant, const Json& points);

}  // namespace oddsmith::workbench
