#include "oddsmith/report/story/exact.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

#include "oddsmith/report/story/exact_measures.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {
namespace {

Json route_json(const threads::Outline& outline, const threads::Route& route) {
  if (!route) return {};
  Json events = Json::array();
  for (const threads::Event& event : *route) events.push_back(event_json(outline, event));
  return events;
}

std::string route_sentence(const threads::Outline& outline, const threads::Route& route) {
  constexpr std::size_t most_events_shown = 8;
  if (!route || route->empty()) return "";
  return "One way there: " + last_events_text(outline, *route, most_events_shown, ", ");
}

std::string fates_text(const run::ExactResult& run) {
  const threads::Outline& outline = run.story->outline();
  TextTable table("llllll");
  for (const threads::Fate& fate : run.solution.fates) {
    const bool is_loop = fate.outcome.kind == threads::Outcome::Kind::loopybooby;
    table.add({std::string(threads::kind_name(fate.outcome.kind)),
               is_loop ? "" : threads::outcome_name(outline, fate.outcome),
               exact_share_text(fate.probability), fate.probability > 0 ? one_in(fate.probability) : "",
               bar(fate.probability, 24),
               fate.mean_length ? fmt::format("{:.4g} {}s", *fate.mean_length, outline.event_word()) : ""});
  }
  for (const MissedEnding& ending : missed_endings(run))
    table.add({"ending", ending.name, exact_share_text(0), ending.remark()});
  return fmt::format("\nEvery way that {} can end, with its mean length\n{}",
                     has_aim(run.player) ? "this player's threads" : "a thread", table.text());
}

std::string verdicts_text(const std::vector<threads::ExactVerdict>& verdicts) {
  TextTable table("lll");
  for (const threads::ExactVerdict& verdict : verdicts)
    table.add({verdict.holds ? "ok" : "FAILED", verdict.claim, observed_text(verdict)});
  return verdicts.empty() ? "" : "\nExpectations\n" + table.text();
}

}  // namespace

std::string exact_share_text(double probability) { return fmt::format("{:.10g}%", 100 * probability); }

Json solved_json(std::optional<double> value) {
  return value && !std::isnan(*value) ? Json(rounded_to_digits(*value, 13)) : Json();
}

std::string observed_text(const threads::ExactVerdict& verdict) {
  if (std::isnan(verdict.observed)) return "it is never a finite number";
  return "it is " +
         (verdict.is_share ? exact_share_text(verdict.observed) : threads::value_text(verdict.observed, 10));
}

std::vector<MissedEnding> missed_endings(const run::ExactResult& run) {
  const threads::Outline& outline = run.story->outline();
  const threads::Solution& solution = run.solution;
  std::set<int> reached;
  for (const threads::Fate& fate : solution.fates) {
    if (fate.outcome.kind == threads::Outcome::Kind::ending) reached.insert(fate.outcome.verb);
  }
  std::vector<MissedEnding> endings;
  for (const threads::Outcome& outcome : outline.outcomes) {
    if (!is_meant_ending(outline, outcome) || reached.contains(outcome.verb)) continue;
    const std::string name = threads::outcome_name(outline, outcome);
    endings.push_back({name, has_aim(run.player) && !run::is_among(name, solution.coverage.verbs)});
  }
  return endings;
}

std::string_view coverage_scope(const run::ExactResult& run) {
  return has_aim(run.player) ? "all possible threads, whatever the player chooses" : "all possible threads";
}

std::vector<std::string> exact_fault_sentences(const threads::Outline& outline,
                                               const threads::Solution& solution) {
  std::vector<std::string> sentences;
  for (std::size_t id = 0; id < solution.faults.size(); ++id) {
    if (solution.faults[id].count > 0) sentences.push_back(source_text(outline.sources[id]));
  }
  return sentences;
}

std::vector<std::string> guessed_externals(const threads::Outline& outline,
                                           const threads::Solution& solution) {
  std::vector<std::string> names;
  for (std::size_t id = 0; id < solution.guesses.size(); ++id) {
    if (solution.guesses[id] > 0) names.push_back(outline.externals[id]);
  }
  return names;
}

std::string exact_setting(const threads::Playable& story, const threads::Solution& solution) {
  return story_setting(story, "Exact odds over " + counted(solution.states, "state"), std::nullopt);
}

std::vector<ExactFlaw> largest_flaws(const threads::Outline& outline, const threads::Solution& solution) {
  constexpr std::size_t most_of_a_kind = 5;
  std::vector<ExactFlaw> flaws;
  for (const threads::Fate& fate : solution.fates) {
    if (fate.outcome.kind != threads::Outcome::Kind::threadkiller || flaws.size() == most_of_a_kind) continue;
    flaws.push_back({fate.outcome.kind, "Threadkiller",
                     fmt::format("{} of threads die at {}", percent(rounded_to_digits(fate.probability, 13)),
                                 printable(threads::outcome_name(outline, fate.outcome))),
                     route_sentence(outline, fate.route)});
  }
  for (const threads::EndlessLoop& loop :
       std::span(solution.loops).first(std::min(solution.loops.size(), most_of_a_kind))) {
    flaws.push_back(
        {threads::Outcome::Kind::loopybooby, "Loopybooby",
         fmt::format("{} of threads can never leave {}", percent(rounded_to_digits(loop.probability, 13)),
                     first_few(verb_names(outline, loop.verbs), 12)),
         route_sentence(outline, loop.route)});
  }
  return flaws;
}

std::string expected_length_sentence(const threads::Outline& outline, const threads::Solution& solution) {
  if (!solution.mean_length) return "No thread ever ends";
  return fmt::format("Expected length{}: {:.10g} {}s",
                     solution.loops.empty() ? "" : " of the threads that end", *solution.mean_length,
                     outline.event_word());
}

std::string exact_text(const run::ExactResult& run) {
  const auto& [story, solution, status, found] = run;
  const threads::Outline& outline = story->outline();
  const Json player = player_json(found, solution);
  std::string text = title_line(outline.title);
  text += exact_setting(*story, solution) + "\n" + player_text(player) +
          guess_line(guessed_externals(outline, solution)) + fates_text(run);
  for (const ExactFlaw& flaw : largest_flaws(outline, solution)) {
    text += fmt::format("\n{}: {}\n", flaw.label, flaw.sentence);
    if (!flaw.route.empty()) text += fmt::format("  {}\n", flaw.route);
  }
  return text +
         fmt::format("\n{}\n\nCoverage, over {}\n  {}\n", expected_length_sentence(outline, solution),
                     coverage_scope(run), fmt::join(coverage_sentences(outline, solution.coverage), "\n  ")) +
         advice_text(player) + titled_list(faults_title, exact_fault_sentences(outline, solution)) +
         exact_measures_text(run) + verdicts_text(solution.verdicts);
}

Json exact_json(const run::ExactResult& run) {
  const auto& [story, solution, status, found] = run;
  const threads::Outline& outline = story->outline();
  Json json = story_document("exact", *story, std::nullopt);
  if (outline.is_script) json["guesses"] = guessed_externals(outline, solution);
  json["states"] = solution.states;
  add_player(json, player_json(found, solution));
  json["outcomes"] = Json::array();
  for (const threads::Fate& fate : solution.fates) {
    json["outcomes"].push_back({{"kind", threads::kind_name(fate.outcome.kind)},
                                {"name", threads::outcome_name(outline, fate.outcome)},
                                {"probability", solved_json(fate.probability)},
                                {"expected_length", solved_json(fate.mean_length)},
                                {"route", route_json(outline, fate.route)}});
  }
  json["unseen_endings"] = Json::array();
  for (const auto& [name, is_avoided] : missed_endings(run)) {
    json["unseen_endings"].push_back({{"name", name}, {"probability", 0}});
    if (has_aim(found)) json["unseen_endings"].back()["avoided"] = is_avoided;
  }
  json["expected_length"] = solved_json(solution.mean_length);
  json["loops"] = Json::array();
  for (const threads::EndlessLoop& loop : solution.loops) {
    json["loops"].push_back({{"verbs", verb_names(outline, loop.verbs)},
                             {"probability", solved_json(loop.probability)},
                             {"route", route_json(outline, loop.route)}});
  }
  json["coverage"] = coverage_json(solution.coverage);
  json["faults"] = Json::array();
  for (std::size_t id = 0; id < solution.faults.size(); ++id) {
    if (solution.faults[id].count > 0) json["faults"].push_back(source_json(outline.sources[id]));
  }
  json["measures"] = exact_measures_json(run);
  json["expectations"] = Json::array();
  for (const auto& [claim, observed, holds, is_share] : solution.verdicts)
    json["expectations"].push_back(
        {{"name", claim},
         {"observed", solved_json(observed)},
         {"holds", holds},
         {"verdict", verdict_name(holds ? threads::Verdict::holds : threads::Verdict::fails)}});
  return json;
}

}  // namespace oddsmith::report
