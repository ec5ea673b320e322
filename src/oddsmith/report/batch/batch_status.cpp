#include <fmt/format.h>

#include <array>

#include "oddsmith/report/batch/batch.h"

namespace oddsmith::report {
namespace {

using ShardState = ShardStatus::State;

constexpr std::array shard_state_names = {"complete", "running", "stopped", "missing", "refused"};

std::vector<std::uint64_t> shards_that_are(const BatchStatus& status, ShardState state) {
  std::vector<std::uint64_t> numbers;
  for (std::size_t i = 0; i < status.shards.size(); ++i) {
    if (status.shards[i].state == state) numbers.push_back(i);
  }
  return numbers;
}

double batch_progress(const BatchStatus& status) {
  double sum = 0;
  for (const ShardStatus& shard : status.shards) sum += shard.progress;
  return sum / static_cast<double>(status.shards.size());
}

}  // namespace

std::string number_ranges(const std::vector<std::uint64_t>& numbers) {
  std::string text;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    text += fmt::format("{}{}", first > 0 ? "," : "", numbers[first]);
    if (last > first) text += fmt::format("-{}", numbers[last]);
  }
  return text;
}

bool BatchStatus::is_complete() const {
  return strays.empty() && shards_that_are(*this, ShardState::complete).size() == shards.size();
}

std::string BatchStatus::obstacles_text() const {
  std::string text;
  for (const auto& [state, words] : {std::pair{ShardState::running, "still running"},
                                     {ShardState::stopped, "stopped part way"},
                                     {ShardState::missing, "missing"}}) {
    const std::vector<std::uint64_t> numbers = shards_that_are(*this, state);
    if (numbers.empty()) continue;
    const bool one = numbers.size() == 1;
    text += fmt::format("  {} {} of {} {} {}\n", one ? "shard" : "shards", number_ranges(numbers),
                        shards.size(), one ? "is" : "are", words);
  }
  for (const std::uint64_t i : shards_that_are(*this, ShardState::refused)) {
    text += fmt::format("  shard {} of {} is refused: {}\n", i, shards.size(), printable(shards[i].problem));
  }
  for (const std::string& path : strays) {
    text += fmt::format("  {} is not one of this job's shards: move it away\n", printable(path));
  }
  return text;
}

std::string batch_status_text(const BatchStatus& status) {
  const double progress = batch_progress(status);
  const std::string next = !status.results.empty() ? "Merged into " + printable(status.results) + "\n"
                           : status.is_complete()  ? "Ready to merge.\n"
                                                   : status.obstacles_text();
  return fmt::format("{} in {}: {} complete\n  {} {}\n{}", counted(status.runs, "run"),
                     counted(status.shards.size(), "shard"),
                     grouped(shards_that_are(status, ShardState::complete).size()), percent(progress),
                     bar(progress, 40), next);
}

Json batch_status_json(const BatchStatus& status) {
  Json json = json_document("batch status");
  json["runs"] = status.runs;
  json["complete"] = status.is_complete();
  json["merged"] = !status.results.empty();
  json["progress"] = ten_digits(batch_progress(status));
  Json& shards = json["shards"] = Json::array();
  for (const ShardStatus& shard : status.shards) {
    shards.push_back({{"shard", shards.size()},
                      {"state", shard_state_names.at(static_cast<std::size_t>(shard.state))},
                      {"progress", ten_digits(shard.progress)},
                      {"problem", shard.problem.empty() ? Json() : Json(shard.problem)}});
  }
  json["strays"] = status.strays;
  return json;
}

}  // namespace oddsmith::report
