#include "workbench/engine/margin.h"

#include "oddsmith/report/html/blocks.h"

namespace oddsmith::workbench {
namespace {

std::vector<MarginLine> ink_margin(const run::ThreadtestResult& run) {
  std::vector<MarginLine> lines;
  for (const auto& [source, is_heading, reached, note] : report::html::source_lines(run)) {
    if (!reached && note.words.empty()) continue;
    lines.push_back(reached ? counted_line(source->location, *reached, run.tally.threads)
                            : MarginLine{source->location});
    lines.back().note = note;
  }
  return lines;
}

}  // namespace

MarginLine counted_line(Location location, std::uint64_t reached, std::uint64_t threads) {
  const double share = report::share_of(reached, threads);
  return {std::move(location), share, reached == 0 ? "never" : report::html::short_percent(share),
          fmt::format("{} of {}", reached == 0 ? "None" : report::grouped(reached),
                      report::counted(threads, "thread"))};
}

Json margin_json(const run::ThreadtestResult& run, std::uint64_t work, const Places& places) {
  Json marks = Json::array();
  for (const auto& [location, share, label, tip, note] :
       run.ink ? ink_margin(run) : world_margin(run, work)) {
    if (location.line == 0) continue;
    marks.push_back(report::json_object({{"place", places.json(location)},
                                         {"share", share ? Json(*share) : Json()},
                                         {"label", label},
                                         {"tip", tip},
                                         {"note", note.words},
                                         {"colour", report::html::colour_class(note.colour)},
                                         {"example", note.example ? Json(*note.example) : Json()}}));
  }
  return marks;
}

}  // namespace oddsmith::workbench
