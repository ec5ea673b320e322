#include "oddsmith/report/story/story_sweep.h"

#include <fmt/format.h>

#include "oddsmith/report/batch/batch.h"
#include "oddsmith/report/story/exact.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/side_by_side.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/story/threadtest.h"
#include "oddsmith/report/story/verdicts.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {
namespace {

constexpr const char* outcomes_table_title = "How the threads end";

std::string figure_cell(const Json& figure) { return figure.is_null() ? "-" : threads::value_text(figure); }

void add_verdict_cells(SweepTable& table, const Json& result) {
  for (const Json& claim : result["expectations"])
    table.add_cell(claim["name"], verdict_label(claim["verdict"].get<std::string>()));
}

Json figures_json(const run::WorkResult& result) {
  if (const auto* const one = std::get_if<run::ThreadtestResult>(&result))
    return threadtest_figures_json(*one);
  if (const auto* const several = std::get_if<run::SideBySideResult>(&result))
    return side_by_side_json(*several, threadtest_figures_json);
  return result_json(result);
}

}  // namespace

std::string measure_cell(const Json& measure) {
  return measure["count"] == 0 ? "" : mean_text(measure["mean"], {measure["ci"][0], measure["ci"][1]});
}

std::string percentiles_cell(const Json& percentiles) {
  if (percentiles.is_null() || percentiles["50"].is_null()) return "";
  const auto at = [&](const char* level) { return threads::value_text(percentiles[level]); };
  return fmt::format("{}, {}, {}", at("10"), at("50"), at("90"));
}

void add_guessed(std::set<std::string>& externals, const Json& result) {
  for (const Json& guess : result.value("guesses", Json::array()))
    externals.insert((guess.is_string() ? guess : guess["name"]).get<std::string>());
}

Json swept_run_json(const threads::Constants& constants, const run::WorkResult& result, bool with_details) {
  return json_object({{"constants", readings_json(constants)},
                      {"result", with_details ? result_json(result) : figures_json(result)}});
}

Json swept_exact_json(const threads::Constants& constants, std::span<const run::ExactResult> by_player,
                      bool with_details) {
  Json each = Json::array();
  for (const run::ExactResult& result : by_player) {
    for (Json& measure : each.emplace_back(exact_json(result))["measures"]) {
      if (!with_details) measure.erase("distribution");
    }
  }
  return json_object(
      {{"constants", readings_json(constants)}, {"result", one_or_several_players(std::move(each))}});
}

SweepTable& SweepText::next_row(std::size_t place, const std::string& title, const Json& constants) {
  if (place == tables_.size()) tables_.push_back({printable(title)});
  tables_.at(place).table.add_row(constants);
  return tables_[place].table;
}

void SweepText::add_threadtest(const Json& constants, const Json& result) {
  SweepTable& table = next_row(0, outcomes_table_title, constants);
  table.add_shares(result["outcomes"]);
  table.add_cell("(events)", threads::value_text(result["lengths"]["mean"], 4));
  for (const Json& measure : result["measures"]) {
    const std::string name = measure["name"];
    for (const Json& share : measure.value("names", Json::array()))
      table.add_cell(name + " = " + share["name"].get<std::string>(), percent(share["share"].get<double>()));
    if (measure.contains("names")) continue;
    table.add_cell("mean " + name, measure_cell(measure));
    table.add_cell("p10, p50, p90 " + name, percentiles_cell(measure["percentiles"]));
  }
  add_verdict_cells(table, result);
}

void SweepText::add_exact(const Json& constants, const Json& result) {
  // "never" would say that it cannot happen, where a player may only avoid it.
  if (runs_ == 1) absent_ = "never";
  if (has_aim(player_of(result))) absent_ = exact_share_text(0);
  SweepTable& outcomes = next_row(0, outcomes_table_title, constants);
  outcomes.add_shares(result["outcomes"]);
  outcomes.add_cell("(events)", figure_cell(result["expected_length"]));
  add_verdict_cells(outcomes, result);
  for (std::size_t place = 1; const Json& measure : result["measures"]) {
    SweepTable& table = next_row(place, measure["name"].get<std::string>() + " at the end", constants);
    if (measure.contains("names")) {
      table.add_shares(measure["names"]);
    } else {
      table.add_cell("mean", figure_cell(measure["mean"]));
      for (const auto& [share, value] : measure["percentiles"].items())
        table.add_cell("p" + share, figure_cell(value));
    }
    tables_[place++].leaves_some_out |= measure["not_finite"] > 0 || measure["never_ends"] > 0;
  }
}

void SweepText::add(const Json& run) {
  const Json &constants = run["constants"], &result = run["result"];
  const bool is_exact = result["command"] == "exact";
  if (runs_++ == 0) {
    title_ = title_line(result["title"].get<std::string>());
    method_ = is_exact ? "exact odds" : "the same draws, seed " + result["seed"].dump();
  }
  add_guessed(guessed_, result);
  notes_.add("", constants, result);
  rare_.add("", constants, result);
  if (is_exact) return add_exact(constants, result);
  if (result.contains("outcomes")) return add_threadtest(constants, result);
  for (std::size_t place = 0; const Json& role : result["roles"])
    next_row(place++, role["name"], constants).add_shares(role["options"]);
}

std::string SweepText::text() const {
  if (runs_ == 0) return "";
  std::string text = fmt::format("{}{} with {}\n{}", title_, counted(runs_, "run"), method_,
                                 guess_line({guessed_.begin(), guessed_.end()}));
  if (!rare_.title().empty()) text += fmt::format("\n{}\n{}", rare_.title(), rare_.table().text());
  for (const auto& [title, table, leaves_some_out] : tables_) {
    text += fmt::format("\n{}{}\n{}", title,
                        leaves_some_out ? ", of the threads that end with a finite number" : "",
                        table.text(absent_));
  }
  return text + notes_.text();
}

}  // namespace oddsmith::report
