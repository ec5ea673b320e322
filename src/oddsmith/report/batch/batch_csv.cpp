#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "oddsmith/report/batch/batch.h"
#include "oddsmith/report/batch/tidy_rows.h"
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

}  // namespace

std::string BatchCsv::header() const {
  std::string text = fmt::format("{}", fmt::join(tidy_run_columns, ","));
  for (const std::string& name : swept_) {
    const bool is_taken =
        std::ranges::count(tidy_run_columns, name) + std::ranges::count(tidy_row_columns, name) > 0;
    text += "," + tidy_text(is_taken ? "sweep." + name : name);
  }
  return text + fmt::format(",{}\n", fmt::join(tidy_row_columns, ","));
}

std::string BatchCsv::next(const Json& run) {
  std::string text;
  for_each_player(run, [&](const Json& one) {
    const Json& result = one.at("result");
    std::string start =
        fmt::format("{},{},{}", runs_, tidy_cell(one.at("name")), tidy_cell(result.at("command")));
    for (const std::string& name : swept_) start += "," + tidy_cell(one.at("constants").value(name, Json()));
    for_each_tidy_row(result, [&](const Json& row) {
      text += start;
      for (const std::string_view column : tidy_row_columns) {
        text += ',';
        if (const auto cell = row.find(column); cell != row.end()) text += tidy_cell(*cell);
      }
      text += '\n';
    });
  });
  ++runs_;
  return text;
}

}  // namespace oddsmith::report
