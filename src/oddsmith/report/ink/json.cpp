// The parts of a threadtest's JSON that only an ink story has.
#include "oddsmith/report/ink/ink.h"
#include "oddsmith/report/ink/reading.h"
#include "oddsmith/report/story/story_words.h"

namespace oddsmith::report {
namespace {

Json knots_json(const threads::Outline& outline, const threads::ThreadTally& tally) {
  Json list = Json::array();
  for (const int place : plot_places(outline))
    list.push_back(share_json(outline.places[place].name, tally.script.entered[place], tally.threads));
  return list;
}

Json fault_json(const run::ThreadtestResult& run, int place, const stats::Sighting& sighting,
                const Location& location) {
  Json json = share_json(run.outline().places[place].name, sighting.count, run.tally.threads);
  json["example"] = sighting.example;
  json.update(location_json(location));
  return json;
}

void add_faults(Json& outcome, const run::ThreadtestResult& run) {
  if (outcome["kind"] == "loopybooby") {
    Json& list = outcome["without_choice"] = Json::array();
    for (const ink::Stall& stall : run.ink->stalls) {
      list.push_back(fault_json(run, stall.place, stall.sighting, stall.location));
      list.back().update({{"last_line", stall.last_line == 0 ? Json() : Json(stall.last_line)},
                          {"depth", stall.depth},
                          {"goes_on", stall.goes_on}});
    }
  }
  if (outcome["kind"] != "threadkiller") return;
  Json& list = outcome["errors"] = Json::array();
  for (const ink::Death& death : run.ink->deaths) {
    if (run.outline().places[death.place].name != outcome["name"].get<std::string>()) continue;
    const threads::Turn& turn = death.example.last_turn;
    list.push_back(fault_json(run, death.place, death.sighting, turn.error->location));
    list.back().update({{"message", turn.error->what}, {"choices", choices_json(turn)}});
  }
}

void add_coverage(Json& coverage, const run::ThreadtestResult& run) {
  coverage["lines"] = coverage["choices"] = Json::array();
  for (const ink::Lines& lines : run.ink->unreached)
    coverage["lines"].push_back({{"file", lines.file}, {"lines", lines.numbers}});
  for (const threads::Place& place : run.outline().places) {
    for (const threads::Option& option :
         place.roles.empty() ? std::span<const threads::Option>() : place.roles[0].options) {
      if (run.tally.offered[option.id] > 0) continue;
      coverage["choices"].push_back({{"knot", place.name}, {"text", option.name}});
      coverage["choices"].back().update(location_json(option.location));
    }
  }
}

Json shipped_json(const run::ThreadtestResult& run) {
  if (!run.ink->shipped) return nullptr;
  constexpr std::array kinds = {"outcome", "knot", "line", "mean"};
  const threads::ThreadTally& tally = *run.ink->shipped;
  Json json = {
      {"samples", tally.threads}, {"outcomes", Json::array()}, {"knots", knots_json(run.outline(), tally)}};
  for (const auto& [outcome, sighting] : tally.outcomes(run.outline())) {
    json["outcomes"].push_back(
        share_json(outcome_name(run.outline(), outcome), sighting.count, tally.threads));
    json["outcomes"].back().update({{"kind", kind_name(outcome.kind)}, {"example", sighting.example}});
  }
  for (const auto& [kind, name, independent, shipped] : run.ink->differences) {
    json["differences"].push_back({{"kind", kinds.at(static_cast<std::size_t>(kind))},
                                   {"name", name},
                                   {"independent", ten_digits(independent)},
                                   {"shipped", ten_digits(shipped)}});
  }
  return json;
}

}  // namespace

Json guesses_json(const run::ThreadtestResult& run) {
  Json list = Json::array();
  for (std::size_t id = 0; const std::uint64_t count : run.tally.script.guesses) {
    if (count > 0) list.push_back(share_json(run.outline().externals[id], count, run.tally.threads));
    ++id;
  }
  return list;
}

void add_ink_json(Json& json, const run::ThreadtestResult& run) {
  for (Json& outcome : json["outcomes"]) add_faults(outcome, run);
  add_coverage(json["coverage"], run);
  json["knots"] = knots_json(run.outline(), run.tally);
  json["shipped"] = shipped_json(run);
  json["guesses"] = guesses_json(run);
  const Guesswork resting = guesswork(run);
  json["depends_on_guess"] = {{"outcomes", resting.outcomes}, {"knots", resting.knots}};
}

}  // namespace oddsmith::report
