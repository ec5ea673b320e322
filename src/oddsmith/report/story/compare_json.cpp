#include "oddsmith/report/story/compare_words.h"
#include "oddsmith/report/story/dead_end.h"
#include "oddsmith/report/story/percentiles.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/story_words.h"

namespace oddsmith::report {
namespace {

Json example_or_null(const threads::Sighting& sighting) {
  return sighting.count == 0 ? Json() : Json(sighting.example);
}

Json compared_story_json(const run::CompareResult& run, threads::Side side) {
  const threads::Playable& story = *run.sides[side].story;
  Json json = {{"file", run.sides[side].file}};
  json.update(story_document("compare", story, std::nullopt));
  json.erase("format");
  json.erase("command");
  json["max_events"] = story.setting().max_events;
  json["solved"] = run.shifts.is_solved[side];
  add_player(json, side_player_json(run, side));
  return json;
}

Json movers_json(const run::CompareResult& run, const threads::Movers& movers) {
  Json instead;
  if (movers.sighting.count > 0) {
    const threads::PairedOutcome& other = run.pairing.outcomes[movers.instead];
    instead = json_object({{"name", other.name}, {"kind", threads::kind_name(other.kind)}});
  }
  return json_object({{"count", movers.sighting.count},
                      {"example", example_or_null(movers.sighting)},
                      {"instead", std::move(instead)}});
}

Json outcome_changes_json(const run::CompareResult& run) {
  Json list = Json::array();
  for (const threads::PairedOutcome* outcome : outcomes_by_change(run)) {
    const stats::Estimate change = run.pairing.change(*outcome);
    list.push_back(json_object({{"name", outcome->name},
                                {"kind", threads::kind_name(outcome->kind)},
                                {"old", share_of(outcome->counts[threads::old_side], run.pairing.threads())},
                                {"new", share_of(outcome->counts[threads::new_side], run.pairing.threads())},
                                {"change", change.value},
                                {"ci", interval_json(change.interval())},
                                {"example", example_or_null(telling_movers(*outcome).sighting)},
                                {"gained", movers_json(run, outcome->only[threads::new_side])},
                                {"lost", movers_json(run, outcome->only[threads::old_side])}}));
  }
  return list;
}

Json measure_change_json(const run::ComparedMeasure& measure) {
  Json json = {{"name", measure.formula}}, summaries;
  for (const threads::Side side : threads::both_sides) {
    const std::optional<stats::Distribution>& summary = measure.summaries[side];
    json[side_names[side]] = summary && summary->count() > 0 ? Json(summary->mean()) : Json();
    summaries[side_names[side]] =
        summary ? summary_json(measure.formula, *summary, measure.possible[side]) : Json();
    if (summary) add_percentiles_json(summaries[side_names[side]], summary->percentiles());
  }
  json["change"] = measure.change ? Json(measure.change->value) : Json();
  json["ci"] = measure.change ? interval_json(measure.change->interval()) : Json();
  json["changed"] = measure.changed.count;
  json["example"] = example_or_null(measure.changed);
  json["summaries"] = std::move(summaries);
  return json;
}

Json shift_json(const run::CompareResult& run, const threads::Shift& shift) {
  constexpr std::array bases = {"file", "proof", "sample", "unsure"};
  const threads::Outline& outline = run.outline(shift.side);
  const threads::Feature& feature = shift.feature;
  Json json = json_object({{"name", feature.name},
                           {"kind", feature_kind_name(feature.kind)},
                           {"basis", bases.at(static_cast<std::size_t>(shift.basis))},
                           {"count", feature.sighting.count}});
  if (feature.kind < threads::Feature::Kind::verb) json["example"] = example_or_null(feature.sighting);
  if (feature.probability) json["probability"] = ten_digits(*feature.probability);
  if (feature.route) {
    Json& route = json["route"] = Json::array();
    for (const threads::Event& event : *feature.route) route.push_back(event_json(outline, event));
  }
  if (feature.source) {
    if (feature.kind == threads::Feature::Kind::fault) json["formula"] = feature.source->text;
    json["line"] = source_json(*feature.source)["line"];
  }
  if (shift.dead_end) json["why"] = reasons_json(outline, shift.dead_end->last_turn);
  if (shift.loop) {
    Json& cycle = json["cycle"] = Json::array();
    for (const threads::Event& event : shift.loop->cycle) cycle.push_back(event_json(outline, event));
    json["proven"] = shift.loop->verdict == threads::Loop::Verdict::proven;
  }
  return json;
}

Json shifts_json(const run::CompareResult& run, const std::function<bool(const threads::Shift&)>& belongs) {
  Json list = Json::array();
  for (const threads::Shift& shift : run.shifts.all) {
    if (belongs(shift)) list.push_back(shift_json(run, shift));
  }
  return list;
}

Json only_in_json(const std::vector<threads::Feature>& features) {
  Json list = Json::array();
  for (const threads::Feature& feature : features) {
    list.push_back(json_object({{"name", feature.name},
                                {"kind", feature_kind_name(feature.kind)},
                                {"count", feature.sighting.count}}));
  }
  return list;
}

}  // namespace

Json compare_json(const run::CompareResult& run) {
  const auto is_sure_on = [](threads::Side side) {
    return [side](const threads::Shift& shift) {
      return shift.side == side && shift.basis != threads::Shift::Basis::unsure;
    };
  };
  Json json = json_document("compare");
  for (const threads::Side side : threads::both_sides)
    json[side_names[side]] = compared_story_json(run, side);
  json["seed"] = run.seed;
  if (const auto& player = run.sides[threads::new_side].player)
    json["player"] = {{"name", player->style.text}};
  json["samples"] = run.pairing.threads();
  json["searched"] = run.shifts.threads;
  json["partial"] = run.partial();
  json["notes"] = compare_notes(run);
  json["verdict"] = run.fails() ? "fails" : (run.partial() ? "undecided" : "passes");
  json["failures"] = shifts_json(run, &threads::Shift::fails);
  const threads::Sighting changed = run.pairing.changed();
  json["changed"] = share_json("changed", changed.count, run.pairing.threads());
  json["changed"]["example"] = example_or_null(changed);
  json["outcomes"] = outcome_changes_json(run);
  json["measures"] = Json::array();
  for (const run::ComparedMeasure& measure : run.measures)
    json["measures"].push_back(measure_change_json(measure));
  json["now_reachable"] = shifts_json(run, is_sure_on(threads::new_side));
  json["now_unreachable"] = shifts_json(run, is_sure_on(threads::old_side));
  json["unsure"] = Json::array();
  for (const threads::Shift& shift : run.shifts.all) {
    if (shift.basis != threads::Shift::Basis::unsure) continue;
    json["unsure"].push_back(shift_json(run, shift));
    json["unsure"].back()["seen_in"] = side_names[shift.side];
  }
  json["added"] = only_in_json(run.shifts.only_in[threads::new_side]);
  json["removed"] = only_in_json(run.shifts.only_in[threads::old_side]);
  return json;
}

}  // namespace oddsmith::report
