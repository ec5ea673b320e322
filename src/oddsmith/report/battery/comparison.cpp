#include "oddsmith/report/battery/battery.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "oddsmith/report/battery/battery_words.h"

namespace oddsmith::report {
namespace rng {

using battery::Verdict;
using Kind = run::Stream::Kind;

// To a failure, over the seeds that fail; or else those that were tested.
std::string bytes_over_seeds(const run::ComparedStream& row) {
  std::vector<std::uint64_t> bytes;
  const bool fails = row.verdict() == Verdict::fail;
  for (const auto& [seed, result] : row.runs) {
    if (!fails || result.verdict == Verdict::fail) bytes.push_back(result.bytes);
  }
  const auto [least, most] = std::ranges::minmax(bytes);
  return least == most ? size(least) : fmt::format("{} to {}", size(least), size(most));
}

std::string gigabytes_per_second(double bytes_per_second) {
  const double speed = bytes_per_second / 1e9;
  return fmt::format("{:.{}f}", speed, speed >= 0.1 ? 2 : speed >= 0.001 ? 4 : 6);
}

TextTable comparison_table(const run::RngCompareResult& run, int indent) {
  const bool has_seeds = run.seeds > 1;
  TextTable table(has_seeds ? "lrrlrrl" : "lrrlrl", indent);
  const auto add = [&](std::vector<std::string> cells) {
    if (!has_seeds) cells.erase(cells.begin() + 4);
    table.add(std::move(cells));
  };
  add({"Generator", "GB/s", "State", "Verdict", "Seeds that fail", "Bytes", "Failing test"});
  for (const run::ComparedStream& row : run.rows) {
    const battery::Result& worst = row.worst().result;
    std::string failure = worst.verdict == Verdict::fail ? worst.worst().name : "";
    if (worst.only_seeding_fails()) failure += " (the seeding is at fault, not the stream)";
    add({row.name, row.bytes_per_second ? gigabytes_per_second(*row.bytes_per_second) : "",
         row.state_bytes ? size(*row.state_bytes) : "", std::string(name(row.verdict())),
         row.worst().seed ? fmt::format("{} of {}", row.count(Verdict::fail), row.runs.size()) : "no seed",
         bytes_over_seeds(row), failure});
  }
  return table;
}

std::vector<std::string> notes(const run::ComparedStream& row, unsigned seeds) {
  const auto& [seed, worst] = row.worst();
  std::vector<std::string> notes;
  if (row.reading)
    notes.push_back(row.reading->text.empty() ? fmt::format("Read as raw {}.", words(worst.shape))
                                              : row.reading->text);
  if (worst.ending == battery::Ending::end_of_input)
    notes.push_back(
        fmt::format("It ends after {}, so it was tested less than the budget allows.", size(worst.bytes)));
  if (seeds > 1 && !seed)
    notes.push_back(fmt::format("It has no {}, so it was tested once.", run::seed_placeholder));
  if (const std::size_t failed = row.count(Verdict::fail); failed > 0 && failed < row.runs.size())
    notes.push_back(fmt::format("Only some seeds fail, and seed {} soonest.", *seed));
  if (const std::size_t suspicious = row.count(Verdict::suspicious); suspicious > 0 && row.runs.size() > 1)
    notes.push_back(fmt::format("{} gave a suspicious result; chance does that to under 1 seed in 1,000.",
                                counted(suspicious, "seed")));
  if (row.kind == Kind::command) notes.emplace_back("Its speed includes its start and the pipe.");
  if (row.kind != Kind::built_in) notes.insert(notes.end(), worst.hints.begin(), worst.hints.end());
  return notes;
}

}  // namespace rng

std::string comparison_text(const run::RngCompareResult& run) {
  std::string remarks;
  for (const run::ComparedStream& row : run.rows) {
    const std::vector<std::string> notes = rng::notes(row, run.seeds);
    if (!notes.empty()) remarks += printable(fmt::format("{}: {}", row.name, fmt::join(notes, " "))) + "\n";
  }
  return rng::comparison_table(run, 0).text() + (remarks.empty() ? "" : "\n" + remarks);
}

Json comparison_json(const run::RngCompareResult& run) {
  const auto or_null = [](std::optional<std::uint64_t> count) {
    return count ? Json(*count) : Json(nullptr);
  };
  Json json = json_document("rng compare");
  json["seeds"] = run.seeds;
  Json& generators = json["generators"] = Json::array();
  for (const run::ComparedStream& row : run.rows) {
    const battery::Result& worst = row.worst().result;
    Json runs = Json::array();
    for (const auto& [seed, result] : row.runs) {
      runs.push_back(json_object({{"seed", or_null(seed)},
                                  {"verdict", rng::name(result.verdict)},
                                  {"bytes", result.bytes},
                                  {"failing_test", rng::failing_test(result)},
                                  {"p", ten_digits(result.p)}}));
    }
    generators.push_back(json_object(
        {{"name", row.name},
         {"verdict", rng::name(row.verdict())},
         {"bytes", worst.bytes},
         {"failing_test", rng::failing_test(worst)},
         {"at_fault", rng::at_fault(worst)},
         {"p", ten_digits(row.p())},
         {"state_bytes", or_null(row.state_bytes)},
         {"bytes_per_second",
          row.bytes_per_second ? Json(std::llround(*row.bytes_per_second)) : Json(nullptr)},
         {"kind", std::array{"built-in", "file", "command"}.at(static_cast<std::size_t>(row.kind))},
         {"word", worst.shape.word},
         {"bits", worst.shape.bits},
         {"reading", rng::reading_json(row.reading)},
         {"stopped_by", rng::name(worst.ending)},
         {"hints", worst.hints},
         {"failures", row.count(battery::Verdict::fail)},
         {"runs", std::move(runs)}}));
  }
  return json;
}

}  // namespace oddsmith::report
