#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "oddsmith/report/batch/batch.h"
#include "oddsmith/report/story/side_by_side.h"

namespace oddsmith::report {
namespace {

constexpr std::array<std::string_view, 3> tidy_run_columns = {"run", "name", "command"};
constexpr std::array<std::string_view, 13> tidy_row_columns = {"role",    "term", "level", "shift", "hot",
                                                               "explode", "kind", "item",  "count", "samples",
                                                               "value",   "low",  "high"};

std::string tidy_text(std::string_view text) {
  // A spreadsheet would take it for a formula, even in quotes.
  const bool needs_guard = text.find_first_of("=+-@\t\r") == 0;
  if (!needs_guard && text.find_first_of(",;\"'\t\r\n #") == std::string_view::npos) return std::string(text);
  std::string cell = needs_guard ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

std::string tidy_cell(const Json& value) {
  if (value.is_string()) return tidy_text(value.get_ref<const std::string&>());
  const std::string number = value.dump();
  return number == "null" ? "" : number;
}

// Writes the rows of one run. `where` has the columns from role to explode that apply.
class TidyRows {
 public:
  TidyRows(std::string& text, std::string run_cells) : text_(text), run_cells_(std::move(run_cells)) {}

  void add(Json where, const Json& cells) {
    where.update(cells);
    text_ += run_cells_;
    for (const std::string_view column : tidy_row_columns) {
      const auto cell = where.find(column);
      text_ += ',';
      if (cell != where.end()) text_ += tidy_cell(*cell);
    }
    text_ += '\n';
  }

  void add_share(const Json& where, const Json& kind, const Json& share) {
    add(where, {{"kind", kind},
                {"item", share.at("name")},
                {"count", share.at("count")},
                {"value", share.at("share")},
                {"low", share.at("ci").at(0)},
                {"high", share.at("ci").at(1)}});
  }

  void add_faults(const Json& where, const Json& faults) {
    for (const Json& fault : faults)
      add(where, {{"kind", "fault"},
                  {"item", fault.at("name")},
                  {"term", fault.at("formula")},
                  {"count", fault.at("count")}});
  }

 private:
  std::string& text_;
  std::string run_cells_;
};

void add_quicktest_rows(TidyRows& rows, const Json& result) {
  for (const Json& role : result.at("roles")) {
    Json where = {{"role", role.at("name")}, {"samples", role.at("samples")}};
    for (const Json& share : role.at("options")) rows.add_share(where, "option", share);
    rows.add_faults(where, role.at("faults"));
    for (const Json& pin : role.at("pinned")) {
      where.update({{"term", pin.at("term")}, {"level", pin.at("level")}});
      for (const Json& share : pin.at("options")) rows.add_share(where, "pinned", share);
    }
  }
}

void add_threadtest_rows(TidyRows& rows, const Json& result) {
  const Json where = {{"samples", result.at("samples")}};
  if (result.contains("player")) {
    const Json& player = result.at("player");
    const Json interval = player.value("ci", Json::array({nullptr, nullptr}));
    rows.add(where, {{"kind", "player"},
                     {"item", player.at("name")},
                     {"term", player.at("method")},
                     {"value", player.value("value", Json())},
                     {"low", interval.at(0)},
                     {"high", interval.at(1)}});
  }
  for (const Json& outcome : result.at("outcomes")) rows.add_share(where, outcome.at("kind"), outcome);
  for (const Json& ending : result.at("unseen_endings")) rows.add_share(where, "ending", ending);
  rows.add_faults(where, result.at("faults"));
  for (const Json& verb : result.at("verbs")) {
    const double a_thread = verb.at("count").get<double>() / result.at("samples").get<double>();
    rows.add(where,
             {{"kind", "verb"}, {"item", verb.at("name")}, {"count", verb.at("count")}, {"value", a_thread}});
  }
  for (const char* item : {"mean", "median", "max"}) {
    rows.add(where, {{"kind", "length"}, {"item", item}, {"value", result.at("lengths").at(item)}});
  }
  for (const Json& measure : result.at("measures")) {
    rows.add(where, {{"kind", "measure"},
                     {"item", measure.at("name")},
                     {"count", measure.at("count")},
                     {"value", measure.at("mean")},
                     {"low", measure.at("ci").at(0)},
                     {"high", measure.at("ci").at(1)}});
    for (const auto& [level, value] : measure.at("percentiles").items()) {
      rows.add(where, {{"kind", "percentile"},
                       {"item", measure.at("name")},
                       {"level", level},
                       {"count", measure.at("count")},
                       {"value", value}});
    }
  }
  for (const Json& claim : result.at("expectations")) {
    const Json& verdict = claim.at("verdict");
    rows.add(where, {{"kind", verdict == "holds"   ? "held"
                              : verdict == "fails" ? "failed"
                                                   : "undecided"},
                     {"item", claim.at("name")},
                     {"count", claim.at("samples_needed")},
                     {"value", claim.at("observed")},
                     {"low", claim.at("ci").at(0)},
                     {"high", claim.at("ci").at(1)}});
  }
}

void add_battery_rows(TidyRows& rows, const Json& result) {
  const Json where = {{"samples", result.at("bytes")}};
  rows.add(where, {{"kind", "verdict"}, {"item", result.at("verdict")}, {"value", result.at("p")}});
  for (const char* kind : {"p", "p_adjusted"}) {
    for (const Json& test : result.at("tests"))
      rows.add(where, {{"kind", kind}, {"item", test.at("name")}, {"value", test.at(kind)}});
  }
}

void add_table_sweep_rows(TidyRows& rows, const Json& result) {
  for (const Json& setting : result.at("settings")) {
    Json where = {{"samples", result.at("samples")}};
    for (const char* key : {"shift", "hot", "explode"}) where[key] = setting.at(key);
    for (const Json& share : setting.at("outcomes")) rows.add_share(where, "fate", share);
    for (const char* item : {"mean_life", "longest_cycle"}) {
      rows.add(where, {{"kind", "generations"}, {"item", item}, {"value", setting.at(item)}});
    }
  }
}

}  // namespace

BatchCsv::BatchCsv(std::vector<std::string> swept)
    : swept_(std::move(swept)), text_(fmt::format("{}", fmt::join(tidy_run_columns, ","))) {
  for (const std::string& name : swept_) {
    const bool is_taken =
        std::ranges::count(tidy_run_columns, name) + std::ranges::count(tidy_row_columns, name) > 0;
    text_ += "," + tidy_text(is_taken ? "sweep." + name : name);
  }
  text_ += fmt::format(",{}\n", fmt::join(tidy_row_columns, ","));
}

void BatchCsv::add(const Json& run) {
  for_each_player(run, [this](const Json& one) { add_rows(one); });
  ++runs_;
}

void BatchCsv::add_rows(const Json& run) {
  const Json& result = run.at("result");
  const std::string command = result.at("command");
  std::string cells = fmt::format("{},{},{}", runs_, tidy_cell(run.at("name")), tidy_text(command));
  for (const std::string& name : swept_) cells += "," + tidy_cell(run.at("constants").value(name, Json()));
  TidyRows rows(text_, std::move(cells));
  if (command == "quicktest") add_quicktest_rows(rows, result);
  if (command == "threadtest") add_threadtest_rows(rows, result);
  if (command == "rng test") add_battery_rows(rows, result);
  if (command == "table sweep") add_table_sweep_rows(rows, result);
}

}  // namespace oddsmith::report
