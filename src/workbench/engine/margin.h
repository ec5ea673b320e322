// What stands beside the lines of a story: the share of threads that reach each, and where they die.
#pragma once

#include "oddsmith/report/ink/lines.h"
#include "workbench/engine/files.h"

namespace oddsmith::workbench {

struct MarginLine {
  Location location;
  std::optional<double> share = {};  // none if there is only a note
  std::string label = {};            // "4.9%", "≈12%" or "never"
  std::string tip = {};
  report::html::LineNote note = {};
};

// Of a share that all the threads were counted for.
MarginLine counted_line(Location location, std::uint64_t reached, std::uint64_t threads);

// A world's tally counts events and not threads, so it steps through the first threads again, for as long as
// `work` offers and events allow.
std::vector<MarginLine> world_margin(const run::ThreadtestResult& run, std::uint64_t work);

// Of a result with details.
Json margin_json(const run::ThreadtestResult& run, std::uint64_t work, const Places& places);

}  // namespace oddsmith::workbench
