#include "oddsmith/report/story/tune.h"

#include <fmt/format.h>

#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/story/verdicts.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {
namespace {

std::string shortfall_sentence(const threads::Expectation& claim, const tuner::Tuning::Result& result,
                               bool has_rivals) {
  if (result.after.verdict == threads::Verdict::undecided)
    return fmt::format("{} is undecided: {}.", claim.text,
                       settling_text(result.after.samples_needed, result.after.obstacle));
  const auto [low, high] = result.seen;
  const std::string span = low == high ? "it was always " + figure_text(claim, low)
                                       : "it ran from " + interval_text(claim, result.seen);
  return claim.admits_some(result.seen)
             ? fmt::format("{} was not reached, though {}: {}.", claim.text, span,
                           has_rivals ? "another target holds it back, or it jumps past this one"
                                      : "it seems to jump past the target")
             : fmt::format("{} cannot be reached in these ranges: {}.", claim.text, span);
}

// A search that held a learned player has not seen what the best player does at other values.
std::string learned_shortfall_sentence(const threads::Expectation& claim,
                                       const tuner::Tuning::Result& result) {
  return fmt::format("{} was not reached with the players that were learned{}.", claim.text,
                     claim.is_bare_figure() && claim.admits_some(result.seen)
                         ? ", who differ a little each time: give it a tolerance, as in +-1%"
                         : "");
}

Json tuned_player_json(const run::TuneResult& run) {
  if (!has_aim(run.player)) return player_json(run.player);
  return player_json(run.player, *run.tuning.tally, run.player->story->measure_extremes(*run.tuning.tally));
}

std::string tuning_summary(const run::TuneResult& run) {
  if (run.tuning.cancelled) {
    return run.tuning.samples == 0
               ? "Interrupted before any setting was played, so these are the values as they were."
               : "Interrupted: these are the best values so far, and they are not confirmed.";
  }
  if (run.tuning.met()) {
    return run.tuning.values == run.tuning.before ? "The constants meet every target as they are."
                                                  : "These values meet every target.";
  }
  std::string text;
  for (std::size_t k = 0; k < run.request.targets.size(); ++k) {
    const threads::Expectation& claim = run.request.targets[k].claim;
    const tuner::Tuning::Result& result = run.tuning.results[k];
    if (result.after.holds()) continue;
    text += run.tuning.held_a_player && result.after.verdict == threads::Verdict::fails
                ? learned_shortfall_sentence(claim, result)
                : shortfall_sentence(claim, result, run.request.targets.size() > 1);
    text += " ";
  }
  return text + "These values come nearest.";
}

threads::Constants dials_at(const run::TuneResult& run, const std::vector<double>& values) {
  threads::Constants constants;
  for (const tuner::Dial& dial : run.request.dials)
    constants.push_back({dial.constant, values[constants.size()]});
  return constants;
}

std::string targets_text(const run::TuneResult& run) {
  if (run.tuning.samples == 0) return "";
  TextTable table("llrrll");
  table.add({"", "", "was", "now", "95% interval"});
  for (std::size_t k = 0; k < run.request.targets.size(); ++k) {
    const threads::Expectation& claim = run.request.targets[k].claim;
    const auto& [before, after, seen] = run.tuning.results[k];
    table.add(
        {after.verdict == threads::Verdict::fails ? "MISSED" : verdict_label(verdict_name(after.verdict)),
         claim.text, before ? figure_text(claim, *before) : "", figure_text(claim, after.observed),
         interval_text(claim, after.interval),
         after.could_hide ? fmt::format("up to {} could still hide", percent(*after.could_hide)) : ""});
  }
  const std::string samples = counted(run.tuning.samples, "sample");
  if (run.tuning.cancelled) return fmt::format("\nIn the search, on {}\n{}", samples, table.text());
  return fmt::format("\nChecked on {} of seed {}, after trying {} on seed {}\n{}", samples,
                     run.request.confirming_seed(), counted(run.tuning.settings_tried, "setting"),
                     run.request.seed, table.text());
}

std::string faults_elsewhere_text(const run::TuneResult& run) {
  std::vector<std::string> sentences;
  for (const auto& [values, faults] : run.tuning.faults_elsewhere) {
    for (const std::string& sentence : fault_sentences(run.outline(), faults, "sample"))
      sentences.push_back(
          fmt::format("{}, with {}", sentence, printable(threads::readings_text(dials_at(run, values)))));
  }
  return titled_list("Arithmetic faults at other values that were tried", sentences);
}

}  // namespace

std::string tune_text(const run::TuneResult& run) {
  TextTable constants("ll");
  for (std::size_t i = 0; const auto& [name, value, text] : dials_at(run, run.tuning.values))
    constants.add({fmt::format("{} = {}", name, value), fmt::format("# was {}", run.tuning.before[i++])});
  const Json player = tuned_player_json(run);
  return fmt::format("{}{}\n\n{}",
                     title_line(run.outline().title) + guess_line(run.request.story->setting().guesses),
                     printable(tuning_summary(run)), constants.text()) +
         targets_text(run) + titled_list("At these values", player_sentences(player)) + advice_text(player) +
         faults_text(run.outline(), run.tuning.faults, "sample") + faults_elsewhere_text(run);
}

Json tune_json(const run::TuneResult& run) {
  Json json = json_document("tune");
  json["title"] = run.outline().title;
  if (run.outline().is_script) json["guesses"] = run.request.story->setting().guesses;
  json["seed"] = run.request.seed;
  json["confirming_seed"] = run.request.confirming_seed();
  json["samples"] = run.tuning.samples;
  json["settings_tried"] = run.tuning.settings_tried;
  json["partial"] = run.tuning.cancelled;
  add_player(json, tuned_player_json(run));
  json["met"] = run.tuning.met();
  json["summary"] = tuning_summary(run);
  json["constants"] = readings_json(dials_at(run, run.tuning.values));
  for (std::size_t k = 0; k < run.request.targets.size(); ++k) {
    const auto& [before, after, seen] = run.tuning.results[k];
    Json target = judgement_json(run.request.targets[k].claim, after);
    target.update({{"met", after.holds()},
                   {"before", before ? Json(*before) : Json()},
                   {"seen", {seen.low, seen.high}}});
    json["targets"].push_back(std::move(target));
  }
  json["faults"] = faults_json(run.outline(), run.tuning.faults);
  json["faults_elsewhere"] = Json::array();
  for (const auto& [values, faults] : run.tuning.faults_elsewhere) {
    for (Json fault : faults_json(run.outline(), faults)) {
      fault["constants"] = readings_json(dials_at(run, values));
      json["faults_elsewhere"].push_back(std::move(fault));
    }
  }
  return json;
}

}  // namespace oddsmith::report
