#include <fmt/ranges.h>

#include <algorithm>

#include "oddsmith/report/batch/batch.h"
#include "oddsmith/report/battery/battery.h"
#include "oddsmith/report/story/quicktest.h"
#include "oddsmith/report/story/side_by_side.h"
#include "oddsmith/report/story/threadtest.h"
#include "oddsmith/report/story/verdicts.h"
#include "oddsmith/report/table/table.h"

namespace oddsmith::report {
namespace {

constexpr std::size_t most_runs_listed = 200;

std::string unquoted(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string largest_shares_text(const Json& shares) {
  constexpr std::size_t most_shown = 3;
  std::vector<std::pair<double, std::string>> sorted;
  for (const Json& share : shares) {
    const std::string warning = share.value("kind", "") == "threadkiller" ? "threadkiller " : "";
    if (share.at("count") != 0) sorted.emplace_back(share.at("share"), warning + unquoted(share.at("name")));
  }
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& share) { return share.first; });
  std::vector<std::string> parts;
  for (const auto& [share, name] : sorted) {
    parts.push_back(parts.size() < most_shown ? name + " " + percent(share) : "...");
    if (parts.size() > most_shown) break;
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string result_headline(const Json& result) {
  const std::string command = result.at("command");
  if (command == "rng test") {
    return fmt::format("{}: {} after {}", unquoted(result.at("source")), unquoted(result.at("verdict")),
                       counted(result.at("bytes"), "byte"));
  }
  if (command == "table sweep") {
    const Json& best = result.at("settings").at(0);
    return fmt::format("best is shift {}, hot {}, explode {}: {}", unquoted(best.at("shift")),
                       unquoted(best.at("hot")), unquoted(best.at("explode")),
                       largest_shares_text(best.at("outcomes")));
  }
  if (command == "quicktest") {
    const Json& roles = result.at("roles");
    if (roles.empty()) return "no role has a choice to make";
    return fmt::format("{}: {}{}", unquoted(roles[0].at("name")), largest_shares_text(roles[0].at("options")),
                       roles.size() > 1 ? fmt::format(" (1 of {} roles)", roles.size()) : "");
  }
  std::string text = largest_shares_text(result.at("outcomes"));
  for (const Json& expectation : result.at("expectations")) {
    if (!expectation.at("holds").get<bool>())
      text += fmt::format("; {} {}", verdict_label(unquoted(expectation.at("verdict"))),
                          unquoted(expectation.at("name")));
  }
  return text;
}

}  // namespace

Json result_json(const run::WorkResult& result) {
  struct Reporter {
    Json operator()(const run::QuicktestResult& run) const { return quicktest_json(run); }
    Json operator()(const run::ThreadtestResult& run) const { return threadtest_json(run); }
    Json operator()(const run::SideBySideResult& run) const {
      return side_by_side_json(run, threadtest_json);
    }
    Json operator()(const run::RngTestResult& run) const { return battery_json(run); }
    Json operator()(const run::TableSweepResult& run) const { return table_sweep_json(run); }
  };
  return std::visit(Reporter(), result);
}

void BatchJson::add(const Json& run) {
  constexpr std::string_view new_line = "\n    ";
  const std::string lines = json_text(run);
  if (!runs_.empty()) runs_ += ',';
  for (std::size_t begin = 0; begin < lines.size();) {
    const std::size_t end = lines.find('\n', begin);
    runs_.append(new_line).append(lines, begin, end - begin);
    begin = end + 1;
  }
}

std::string BatchJson::text() const {
  Json document = json_document("batch merge");
  document["runs"] = Json::array();
  std::string text = json_text(document);
  const std::size_t inside = text.rfind(']');
  return text.insert(inside, "\n  ").insert(inside, runs_);
}

void BatchSummary::add(const Json& run, bool failed) {
  failures_ += failed ? 1 : 0;
  notes_.add(run.at("name"), run.at("constants"), run.at("result"));
  if (++runs_ > most_runs_listed) return;
  std::vector<std::string> constants;
  for (const auto& constant : run.at("constants").items())
    constants.push_back(constant.key() + "=" + unquoted(constant.value()));
  table_.add(
      {run.at("name"), fmt::format("{}", fmt::join(constants, " ")), result_headline(run.at("result"))});
}

std::string BatchSummary::text() const {
  return fmt::format(
      "{}{}\n\n{}{}{}", counted(runs_, "run"),
      failures_ > 0 ? fmt::format(", of which {} failed", failures_) : "", table_.text(),
      runs_ > most_runs_listed ? fmt::format("  and {} more\n", grouped(runs_ - most_runs_listed)) : "",
      notes_.text());
}

}  // namespace oddsmith::report
