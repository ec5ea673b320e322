#include "oddsmith/report/table/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <span>

#include "oddsmith/report/batch/runs_page.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report {
namespace {

constexpr std::array board_state_names = {"changing", "dead", "frozen"};

std::string staggered_heats(const table::Board& board) {
  constexpr std::size_t most_columns = 40;
  constexpr std::size_t most_rows = 100;
  if (board.size.width > most_columns || board.size.height > most_rows) {
    return "The board is too large to print; --out or --json gives its cells.\n";
  }
  std::string text;
  for (std::size_t y = 0; y < board.size.height; ++y) {
    text.append(y % 2 * 2, ' ');
    for (const std::uint8_t heat : std::span(board.row(y), board.size.width)) {
      text += heat == 0 ? "   ." : fmt::format("{:4}", heat);
    }
    text += '\n';
  }
  return text;
}

// What was run: the starts, the board and the generations.
std::string table_sweep_setting(const run::TableSweepResult& run) {
  const auto& [request, result, most_rows, status] = run;
  const table::StartCells cells = table::start_cells_for(request.size, request.start_cells);
  return fmt::format("{} of {} to {} cells on {} x {} hexagons, for {}", counted(result.starts, "start"),
                     cells.fewest, cells.most, request.size.width, request.size.height,
                     counted(request.generations, "generation"));
}

}  // namespace

std::string table_rule_text(table::Rule rule) {
  return fmt::format("shift {}, hot {}, explode {}", rule.shift, rule.hot, rule.explode);
}

Json table_rule_json(table::Rule rule) {
  return {{"shift", rule.shift}, {"hot", rule.hot}, {"explode", rule.explode}};
}

std::string table_run_text(const run::TableRunResult& run) {
  const auto& [request, result, status] = run;
  const std::vector<std::uint8_t>& heats = result.board.heats;
  const std::uint64_t total = std::accumulate(heats.begin(), heats.end(), std::uint64_t{0});
  return fmt::format("{} x {} hexagons; {}\n\n{}\nGeneration {}: {}, {} warm, mean heat {:.1f}, {}\n",
                     result.board.size.width, result.board.size.height, table_rule_text(request.rule),
                     staggered_heats(result.board), grouped(result.generations),
                     board_state_names[static_cast<std::size_t>(result.state)],
                     counted(heats.size() - std::ranges::count(heats, 0), "cell"),
                     static_cast<double>(total) / static_cast<double>(heats.size()),
                     counted(result.reseeds, "reseed"));
}

Json table_run_json(const run::TableRunResult& run) {
  const auto& [request, result, status] = run;
  const table::Board& board = result.board;
  Json json = json_document("table run");
  json["width"] = board.size.width;
  json["height"] = board.size.height;
  json["rule"] = table_rule_json(request.rule);
  json["seed"] = request.seed;
  json["start"] = request.start;
  json["generations"] = result.generations;
  json["reseeds"] = result.reseeds;
  json["state"] = board_state_names[static_cast<std::size_t>(result.state)];
  Json& cells = json["cells"];
  for (std::size_t y = 0; y < board.size.height; ++y) {
    cells.push_back(std::vector<std::uint8_t>(board.row(y), board.row(y) + board.size.width));
  }
  return json;
}

std::string table_sweep_text(const run::TableSweepResult& run) {
  const auto& [request, result, most_rows, status] = run;
  const std::vector<std::size_t> order = table::ranking(result);
  TextTable rows("rrrrrrrrl");
  rows.add({"shift", "hot", "explode", "lives", "dies", "freezes", "cycles", "mean life"});
  for (const std::size_t index : std::span(order).first(std::min(most_rows, order.size()))) {
    const table::Rule rule = request.rules[index];
    const table::RuleTally& tally = result.tallies[index];
    std::vector<std::string> cells = {fmt::to_string(+rule.shift), fmt::to_string(+rule.hot),
                                      fmt::to_string(+rule.explode)};
    for (const table::FateTally& fate : tally.fates) {
      cells.push_back(fate.count == 0 ? "-" : percent(share_of(fate.count, result.starts)));
    }
    cells.push_back(grouped(tally.lifetimes / std::max<std::uint64_t>(result.starts, 1)));
    cells.push_back(bar(share_of(tally[table::Fate::lives].count, result.starts), 16));
    rows.add(std::move(cells));
  }

  std::string text = fmt::format("{}; best first\n\n{}", table_sweep_setting(run), rows.text());
  if (order.size() > most_rows)
    text += fmt::format("  and {} more; see --top\n", grouped(order.size() - most_rows));
  return text;
}

Json table_sweep_json(const run::TableSweepResult& run) {
  const auto& [request, result, most_rows, status] = run;
  const table::StartCells cells = table::start_cells_for(request.size, request.start_cells);
  Json json = json_document("table sweep");
  json["width"] = request.size.width;
  json["height"] = request.size.height;
  json["seed"] = request.seed;
  json["samples"] = result.starts;
  json["generations"] = request.generations;
  json["start_cells"] = {cells.fewest, cells.most};
  Json& settings = json["settings"] = Json::array();
  for (const std::size_t index : table::ranking(result)) {
    const table::RuleTally& tally = result.tallies[index];
    Json setting = table_rule_json(request.rules[index]);
    for (std::size_t i = 0; i < tally.fates.size(); ++i) {
      Json outcome = share_json(board_fate_names[i], tally.fates[i].count, result.starts);
      outcome["example"] = tally.fates[i].count == 0 ? Json() : Json(tally.fates[i].example);
      setting["outcomes"].push_back(std::move(outcome));
    }
    setting["mean_life"] = share_of(tally.lifetimes, result.starts);
    setting["longest_cycle"] = tally.longest_cycle;
    settings.push_back(std::move(setting));
  }
  return json;
}

html::Page table_sweep_page(const run::TableSweepResult& run) {
  html::RunsPage runs;
  runs.add("", Json::object(), table_sweep_json(run));
  return runs.page("table sweep", "Rules for the LED table", table_sweep_setting(run));
}

}  // namespace oddsmith::report
