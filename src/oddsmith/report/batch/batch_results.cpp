#include <fmt/format.h>

#include "oddsmith/report/batch/batch.h"
#include "oddsmith/report/battery/battery.h"
#include "oddsmith/report/story/compare.h"
#include "oddsmith/report/story/quicktest.h"
#include "oddsmith/report/story/side_by_side.h"
#include "oddsmith/report/story/threadtest.h"
#include "oddsmith/report/table/table.h"

namespace oddsmith::report {
namespace {

constexpr std::size_t most_runs_listed = 200;

}  // namespace

Json result_json(const run::WorkResult& result) {
  struct Reporter {
    Json operator()(const run::QuicktestResult& run) const { return quicktest_json(run); }
    Json operator()(const run::ThreadtestResult& run) const { return threadtest_json(run); }
    Json operator()(const run::SideBySideResult& run) const {
      return side_by_side_json(run, threadtest_json);
    }
    Json operator()(const run::CompareResults& run) const {
      Json each = Json::array();
      for (const run::CompareResult& result : run.each) each.push_back(compare_json(result));
      return one_or_several_players(std::move(each));
    }
    Json operator()(const run::ReportedResult& run) const { return Json::parse(run.json); }
    Json operator()(const run::RngCompareResult& run) const { return comparison_json(run); }
    Json operator()(const run::RngTestResult& run) const { return battery_json(run); }
    Json operator()(const run::TableSweepResult& run) const { return table_sweep_json(run); }
  };
  return std::visit(Reporter(), result);
}

std::string RunsJson::next(const Json& run) {
  constexpr std::string_view new_line = "\n    ";
  const std::string lines = json_text(run);
  std::string text = std::exchange(has_runs_, true) ? "," : "";
  for (std::size_t begin = 0; begin < lines.size();) {
    const std::size_t end = lines.find('\n', begin);
    text.append(new_line).append(lines, begin, end - begin);
    begin = end + 1;
  }
  return text;
}

std::pair<std::string, std::string> RunsJson::around(Json document) const {
  document["runs"] = Json::array();
  const std::string text = json_text(document);
  const std::size_t inside = text.rfind(']');
  return {text.substr(0, inside), (has_runs_ ? "\n  " : "") + text.substr(inside)};
}

void BatchSummary::add(const Json& run, bool failed) {
  failures_ += failed ? 1 : 0;
  notes_.add(run.at("name"), run.at("constants"), run.at("result"));
  if (++runs_ > most_runs_listed) return;
  table_.add({run.at("name"), settings_text(run.at("constants")), result_headline(run.at("result"))});
}

std::string BatchSummary::text() const {
  return fmt::format(
      "{}{}\n\n{}{}{}", counted(runs_, "run"),
      failures_ > 0 ? fmt::format(", of which {} failed", failures_) : "", table_.text(),
      runs_ > most_runs_listed ? fmt::format("  and {} more\n", grouped(runs_ - most_runs_listed)) : "",
      notes_.text());
}

}  // namespace oddsmith::report
