#include "workbench/engine/odds.h"

#include "oddsmith/report/html/sweep.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/story/threadtest_words.h"
#include "oddsmith/report/story/transcripts.h"
#include "oddsmith/threads/coverage.h"
#include "workbench/engine/contents.h"

namespace oddsmith::workbench {
namespace {

namespace html = report::html;

// The share of one outcome in some odds.
struct Share {
  std::uint64_t count = 0, threads = 0;

  double value() const { return report::share_of(count, threads); }
  stats::Interval interval() const { return stats::share_interval(count, threads); }
};

std::map<std::string, std::uint64_t> counts_by_subject(const Json& odds) {
  std::map<std::string, std::uint64_t> counts;
  for (const Json& outcome : odds.at("outcomes")) counts[outcome.at("subject")] = outcome.at("count");
  return counts;
}

Json change_json(const Json& outcome, Share was, Share is) {
  // Both runs have the same draws, so that intervals which do not meet are a cautious test.
  const bool is_clear = was.interval().high < is.interval().low || is.interval().high < was.interval().low;
  return report::json_object({{"subject", outcome.at("subject")},
                              {"name", outcome.at("name")},
                              {"kind", outcome.at("kind")},
                              {"was", was.value()},
                              {"wasText", report::share_text(was.count, was.threads)},
                              {"text", fmt::format("{:+.2f}", 100 * (is.value() - was.value()))},
                              {"isClear", is_clear}});
}

}  // namespace

Json odds_json(const run::ThreadtestResult& run, const Places& places) {
  const threads::Outline& outline = run.outline();
  const std::uint64_t threads = run.tally.threads;
  auto all = run.tally.outcomes(outline);
  for (const threads::Outcome& ending : threads::unseen_endings(outline, run.tally))
    all.emplace_back(ending, threads::Sighting());
  Json outcomes = Json::array();
  for (const auto& [outcome, sighting] : all) {
    const bool has_place = outcome.verb != threads::start_verb;
    outcomes.push_back(report::json_object(
        {{"subject", subject_of(outline, outcome)},
         {"kind", threads::kind_name(outcome.kind)},
         {"name", threads::outcome_name(outline, outcome)},
         {"place", has_place ? places.json(outline.places[outcome.verb].location) : Json()},
         {"count", sighting.count},
         {"share", report::share_of(sighting.count, threads)},
         {"text", report::share_text(sighting.count, threads)},
         {"margin", report::margin_text(sighting.count, threads)},
         {"example", sighting.count > 0 ? Json(sighting.example) : Json()}}));
  }
  return report::json_object(
      {{"threads", threads}, {"outcomes", std::move(outcomes)}, {"lengths", report::lengths_sentence(run)}});
}

Json changes_json(const Json& pinned, const Json& now) {
  auto before = counts_by_subject(pinned);
  const auto after = counts_by_subject(now);
  Json changes = Json::array();
  for (const Json& outcome : now.at("outcomes")) {
    changes.push_back(change_json(outcome, {before[outcome.at("subject")], pinned.at("threads")},
                                  {outcome.at("count"), now.at("threads")}));
  }
  for (const Json& outcome : pinned.at("outcomes")) {
    if (!after.contains(outcome.at("subject")) && outcome.at("count") > 0)
      changes.push_back(
          change_json(outcome, {outcome.at("count"), pinned.at("threads")}, {0, now.at("threads")}));
  }
  return changes;
}

Json sweep_json(const std::string& constant, const Json& points) {
  constexpr std::size_t most_moves = 5;
  html::Sweep sweep = {"share of threads"};
  for (const Json& point : points) {
    const double value = point.at("value");
    html::SweptRun& run =
        sweep.runs.emplace_back(html::SweptRun{{{constant, fmt::format("{:.6g}", value), value}}});
    for (const Json& outcome : point.at("odds").at("outcomes")) {
      const Share share = {outcome.at("count"), point.at("odds").at("threads")};
      if (share.count == 0) continue;
      std::string name = outcome.at("name");
      if (outcome.at("kind") == "threadkiller")
        sweep.colours[name.insert(0, "threadkiller ")] =
            html::outcome_colour(threads::Outcome::Kind::threadkiller);
      if (outcome.at("kind") == "loopybooby")
        sweep.colours[name] = html::outcome_colour(threads::Outcome::Kind::loopybooby);
      run.figures[name] = {share.value(), share.interval().low, share.interval().high};
    }
  }
  Json moves = Json::array();
  for (const html::Move& move : html::moves_of(sweep)) {
    if (moves.size() < most_moves) moves.push_back(move.sentence);
  }
  return report::json_object({{"html", html::sweep_curves(sweep).markup}, {"moves", std::move(moves)}});
}

}  // namespace oddsmith::workbench
