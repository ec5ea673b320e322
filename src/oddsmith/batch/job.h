// A job with its sweeps spelt out: each run is a command and its flags. An output folder stores it as JSON.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "oddsmith/batch/work.h"
#include "oddsmith/report/json.h"

namespace oddsmith::batch {

inline constexpr std::uint64_t max_shards = 100'000;

struct Argument {
  std::string flag;       // "--samples", or "WORLD"
  std::string value;      // empty for a switch
  bool is_input = false;  // the value is the name of an Input
};

struct Run {
  std::string name;
  std::string command;
  std::vector<Argument> arguments = {};
  report::Json constants = report::Json::object();  // its values of the sweep
  std::uint64_t entry = 0;                          // the runs of one sweep share this
  Extent extent = {};
  std::string place = {};  // for messages; not stored
};

// A file that runs read.
struct Input {
  std::string name;  // as the job has it
  std::string digest;
  std::string path = {};  // where it is now; not stored
};

// Gives a run's flags to its command. An input's value is its path by then.
using MakeWork = std::function<std::unique_ptr<Work>(const Run&)>;

struct Job {
  std::vector<Run> runs;
  std::vector<Input> inputs;
  std::uint64_t shards = 0;

  // Of all that the results depend on, and so not of the number of shards.
  std::string hash() const;
  const Input& input(const std::string& name) const;
  // "in run 'brawls' {"tiring":0}", to begin a message.
  std::string place_of(std::size_t run) const;
  // Throws std::invalid_argument, naming the run, if its command refuses it.
  std::unique_ptr<Work> work(std::size_t run, const MakeWork& make) const;
};

std::string stored_job_text(const Job& job);
// Throws std::invalid_argument if it is damaged, and std::domain_error if it is of a later format.
Job parse_stored_job(std::string_view text);

}  // namespace oddsmith::batch
