#include "oddsmith/report/story/story_sweep.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "oddsmith/report/batch/batch.h"
#include "oddsmith/report/batch/runs_page.h"
#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/story/exact.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/rare.h"
#include "oddsmith/report/story/side_by_side.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/story/threadtest.h"
#include "oddsmith/report/story/verdicts.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {
namespace {

constexpr const char* partial_sweep_sentence = "Partial: interrupted before the other runs were done.";

// Fewer digits than a single run has, but never 100% for less.
std::string exact_cell(double probability) {
  const std::string text = fmt::format("{:.6g}%", 100 * probability);
  return text == "100%" ? exact_share_text(probability) : text;
}

std::string setting_cell(const Json& value) {
  return value.is_string() ? value.get<std::string>() : fmt::format("{}", value.get<double>());
}

class SweepTable {
 public:
  // `absent` stands for a share that a run does not have.
  explicit SweepTable(std::string absent = percent(0)) : absent_(std::move(absent)) {}

  void add_row(const Json& constants) {
    constants_ = &constants;
    Row& row = rows_.emplace_back();
    for (const Json& value : constants) row.settings.push_back(setting_cell(value));
  }

  void add_shares(const Json& shares) {
    for (const Json& share : shares) {
      const bool is_exact = share.contains("probability");
      if (!is_exact && share["count"] == 0) continue;
      const double part = share[is_exact ? "probability" : "share"];
      const std::string name = share["name"];
      const bool is_killer = share.value("kind", "") == "threadkiller";
      add_cell(is_killer ? "threadkiller " + name : name, is_exact ? exact_cell(part) : percent(part), part);
    }
  }

  // Columns stand in the order of their highest rank.
  void add_cell(const std::string& column, std::string text, double rank) {
    rows_.back().cells[column] = std::move(text);
    auto known = std::ranges::find(columns_, column, &Column::name);
    if (known == columns_.end()) known = columns_.insert(known, {column, rank});
    known->rank = std::max(known->rank, rank);
  }

  std::string text() {
    constexpr std::size_t most_shares = 10;
    std::ranges::stable_sort(columns_, std::greater(), &Column::rank);
    std::size_t shares = 0;
    const std::size_t hidden = std::erase_if(
        columns_, [&](const Column& column) { return column.rank > 0 && ++shares > most_shares; });
    TextTable table(std::string(constants_->size() + columns_.size(), 'r'));
    std::vector<std::string> cells;
    for (const auto& [name, value] : constants_->items()) cells.push_back(name);
    for (const Column& column : columns_) cells.push_back(column.name);
    table.add(cells);
    for (Row& row : rows_) {
      cells = row.settings;
      for (const Column& column : columns_)
        cells.push_back(row.cells.try_emplace(column.name, absent_).first->second);
      table.add(cells);
    }
    return table.text() +
           (hidden > 0 ? fmt::format("  --json also has the {} smaller shares.\n", hidden) : "");
  }

 private:
  struct Column {
    std::string name;
    double rank;
  };
  struct Row {
    std::vector<std::string> settings;
    std::map<std::string, std::string> cells;
  };

  std::string absent_;
  const Json* constants_ = nullptr;
  std::vector<Column> columns_;
  std::vector<Row> rows_;
};

std::string swept_outcomes_text(const Json& runs) {
  SweepTable table;
  for (const Json& run : runs) {
    const Json& result = run["result"];
    table.add_row(run["constants"]);
    table.add_shares(result["outcomes"]);
    table.add_cell("(events)", threads::value_text(result["lengths"]["mean"], 4), 0);
    for (const Json& measure : result["measures"]) {
      const std::string name = measure["name"];
      for (const Json& share : measure.value("names", Json::array()))
        table.add_cell(name + " = " + share["name"].get<std::string>(), percent(share["share"].get<double>()),
                       0);
      if (measure.contains("names")) continue;
      table.add_cell("mean " + name, measure_cell(measure), 0);
      table.add_cell("p10, p50, p90 " + name, percentiles_cell(measure["percentiles"]), 0);
    }
    for (const Json& claim : result["expectations"])
      table.add_cell(claim["name"], verdict_label(claim["verdict"].get<std::string>()), 0);
  }
  return "\nHow the threads end\n" + table.text();
}

// Empty without --rare.
TextTable swept_rare_table(const Json& runs) {
  TextTable table("ll");
  for (const Json& run : runs) {
    if (!run["result"].contains("rare")) continue;
    std::vector<std::string> settings;
    for (const auto& [name, value] : run["constants"].items())
      settings.push_back(name + " = " + setting_cell(value));
    table.add({fmt::format("{}", fmt::join(settings, ", ")), rare_cell(run["result"]["rare"])});
  }
  return table;
}

std::string swept_rare_title(const Json& runs) {
  return fmt::format("The chance of {}, with its 95% interval",
                     printable(runs[0]["result"]["rare"]["name"].get<std::string>()));
}

std::string figure_cell(const Json& figure) { return figure.is_null() ? "-" : threads::value_text(figure); }

// "never" would say that it cannot happen, where a player may only avoid it.
std::string no_chance_text(const Json& runs) {
  const auto aims = [](const Json& run) { return has_aim(player_of(run["result"])); };
  return std::ranges::any_of(runs, aims) ? exact_share_text(0) : "never";
}

std::string swept_exact_text(const Json& runs) {
  SweepTable table(no_chance_text(runs));
  for (const Json& run : runs) {
    const Json& result = run["result"];
    table.add_row(run["constants"]);
    table.add_shares(result["outcomes"]);
    table.add_cell("(events)", figure_cell(result["expected_length"]), 0);
    for (const Json& claim : result["expectations"])
      table.add_cell(claim["name"], verdict_label(claim["verdict"].get<std::string>()), 0);
  }
  return "\nHow the threads end\n" + table.text();
}

std::string swept_measure_text(const Json& runs, std::size_t place) {
  SweepTable table(no_chance_text(runs));
  bool leaves_some_out = false;
  for (const Json& run : runs) {
    const Json& measure = run["result"]["measures"][place];
    table.add_row(run["constants"]);
    if (measure.contains("names")) {
      table.add_shares(measure["names"]);
    } else {
      table.add_cell("mean", figure_cell(measure["mean"]), 0);
      for (const auto& [share, value] : measure["percentiles"].items())
        table.add_cell("p" + share, figure_cell(value), 0);
    }
    leaves_some_out = leaves_some_out || measure["not_finite"] > 0 || measure["never_ends"] > 0;
  }
  return fmt::format("\n{} at the end{}\n{}",
                     printable(runs[0]["result"]["measures"][place]["name"].get<std::string>()),
                     leaves_some_out ? ", of the threads that end with a finite number" : "", table.text());
}

std::string swept_role_text(const Json& runs, std::size_t role) {
  SweepTable table;
  for (const Json& run : runs) {
    table.add_row(run["constants"]);
    table.add_shares(run["result"]["roles"][role]["options"]);
  }
  return fmt::format("\n{}\n{}", printable(runs[0]["result"]["roles"][role]["name"].get<std::string>()),
                     table.text());
}

Json figures_json(const run::WorkResult& result) {
  if (const auto* const one = std::get_if<run::ThreadtestResult>(&result))
    return threadtest_figures_json(*one);
  if (const auto* const several = std::get_if<run::SideBySideResult>(&result))
    return side_by_side_json(*several, threadtest_figures_json);
  return result_json(result);
}

Json runs_by_player(const StorySweep& sweep) {
  Json runs = Json::array();
  for (const Json& run : sweep.runs) for_each_player(run, [&runs](const Json& one) { runs.push_back(one); });
  return runs;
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

void StorySweep::add(const threads::Constants& constants, const run::WorkResult& result) {
  runs.push_back(json_object({{"constants", readings_json(constants)},
                              {"result", with_details ? result_json(result) : figures_json(result)}}));
}

void StorySweep::add_exact(const threads::Constants& constants, std::span<const run::ExactResult> results) {
  Json each = Json::array();
  for (const run::ExactResult& result : results) {
    for (Json& measure : each.emplace_back(exact_json(result))["measures"]) {
      if (!with_details) measure.erase("distribution");
    }
  }
  Json json = results.size() == 1 ? std::move(each[0]) : players_document("exact", std::move(each), false);
  runs.push_back(json_object({{"constants", readings_json(constants)}, {"result", std::move(json)}}));
}

std::string story_sweep_text(const StorySweep& sweep) {
  const Json runs = runs_by_player(sweep);
  std::string note = sweep.partial ? fmt::format("{}\n", partial_sweep_sentence) : "";
  if (runs.empty()) return note;
  const Json& first = runs[0]["result"];
  const bool is_exact = sweep.command == "exact";
  std::string text = fmt::format("{}{} with {}\n", title_line(first["title"].get<std::string>()),
                                 counted(runs.size(), "run"),
                                 is_exact ? "exact odds" : "the same draws, seed " + first["seed"].dump());
  RunNotes notes;
  std::set<std::string> guessed;
  for (const Json& run : runs) add_guessed(guessed, run["result"]);
  text += guess_line({guessed.begin(), guessed.end()});
  for (const Json& run : runs) notes.add("", run["constants"], run["result"]);
  note = notes.text() + note;
  if (is_exact) {
    text += swept_exact_text(runs);
    for (std::size_t place = 0; place < first["measures"].size(); ++place)
      text += swept_measure_text(runs, place);
    return text + note;
  }
  if (first.contains("rare"))
    text += fmt::format("\n{}\n{}", swept_rare_title(runs), swept_rare_table(runs).text());
  if (first.contains("outcomes")) return text + swept_outcomes_text(runs) + note;
  for (std::size_t role = 0; role < first["roles"].size(); ++role) text += swept_role_text(runs, role);
  return text + note;
}

Json story_sweep_json(const StorySweep& sweep) {
  Json json = json_document(sweep.command);
  json["partial"] = sweep.partial;
  json["runs"] = sweep.runs;
  return json;
}

html::Page story_sweep_page(const StorySweep& sweep) {
  html::RunsPage all;
  const Json runs = runs_by_player(sweep);
  for (const Json& run : runs) all.add("", run.at("constants"), run.at("result"));
  html::Page page = all.page(sweep.command);
  if (const TextTable rare = swept_rare_table(runs); !rare.rows().empty()) {
    page.sections.insert(page.sections.begin(), {"Rare outcome", swept_rare_title(runs) + ".",
                                                 html::card("", html::table_of(rare, {"run", "chance"}))});
  }
  if (sweep.partial)
    page.findings.insert(page.findings.begin(),
                         {html::Colour::orange, "Interrupted", partial_sweep_sentence});
  return page;
}

}  // namespace oddsmith::report
