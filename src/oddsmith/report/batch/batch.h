// The results of `batch merge` and `batch status`.
#pragma once

#include <string>
#include <vector>

#include "oddsmith/report/batch/run_notes.h"
#include "oddsmith/report/json.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/run/work_commands.h"

namespace oddsmith::report {

// What its command prints with --json.
Json result_json(const run::WorkResult& result);

// What it comes to, in a few words.
std::string result_headline(const Json& result);
// "tiring=0.1 seed=4"
std::string settings_text(const Json& constants);

// A run here is {"name", "constants", "result"}. A job can have more results than fit in memory, so these
// take the runs one at a time, and give back their text.

// A JSON document that ends with a list called "runs".
class RunsJson {
 public:
  std::string next(const Json& run);
  // The text that goes before all the runs, and after them.
  std::pair<std::string, std::string> around(Json document) const;

 private:
  bool has_runs_ = false;
};

// One number a row, in columns that are the same for every command.
class BatchCsv {
 public:
  // `swept` names the constants of all the runs.
  explicit BatchCsv(std::vector<std::string> swept) : swept_(std::move(swept)) {}

  std::string header() const;
  std::string next(const Json& run);

 private:
  std::vector<std::string> swept_;
  std::size_t runs_ = 0;
};

// One line a run, and then what those lines leave out.
class BatchSummary {
 public:
  void add(const Json& run, bool failed);
  std::string text() const;

 private:
  TextTable table_{"lll"};
  RunNotes notes_;
  std::size_t runs_ = 0;
  std::size_t failures_ = 0;
};

struct ShardStatus {
  enum class State { complete, running, stopped, missing, refused };

  State state = State::missing;
  double progress = 0;  // as of its last save
  std::string problem = {};
};

struct BatchStatus {
  std::size_t runs = 0;
  std::vector<ShardStatus> shards = {};
  std::vector<std::string> strays = {};  // shard files whose names this job does not have
  std::string results = {};              // the path of the JSON, once it is merged

  bool is_complete() const;
  // A line for each shard, or range of shards, that stands in the way of merging.
  std::string obstacles_text() const;
};

std::string batch_status_text(const BatchStatus& status);
Json batch_status_json(const BatchStatus& status);

// "0-3,7,9-11", from rising numbers.
std::string number_ranges(const std::vector<std::uint64_t>& numbers);

}  // namespace oddsmith::report
