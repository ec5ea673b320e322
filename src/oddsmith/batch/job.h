// A job with its sweeps spelt out: each run is a command and its flags. An output folder stores it as JSON.
#pragma once

#include <iosfwd>
#include <memory>
#include <string>
#include <vector>

#include "oddsmith/base/error.h"
#include "oddsmith/report/json.h"
#include "oddsmith/run/work.h"

namespace oddsmith::batch {

inline constexpr std::uint64_t max_shards = 100'000;

struct Argument {
  std::string flag;       // "--samples", or "WORLD"
  std::string value;      // empty for a switch
  bool is_input = false;  // the value is the name of a JobInput
};

struct Run {
  std::string name;
  std::string command;
  std::vector<Argument> arguments = {};
  report::Json constants = report::Json::object();  // its values of the sweep
  std::uint64_t entry = 0;                          // the runs of one sweep share this
  run::Extent extent = {};
  Location location = {};  // for messages; not stored
};

// A file that runs read.
struct JobInput {
  std::string name;  // as the job has it
  std::string digest;
  std::string path = {};     // where it is now; not stored
  bool is_original = false;  // and not the folder's copy; likewise

  // Results name it as the job does, wherever its copy is. A mistake is best shown where it can be mended.
  Input opened(const run::Host& host) const { return {is_original ? path : name, host.open(path).read}; }
};

struct Job {
  std::vector<Run> runs;
  std::vector<JobInput> inputs;
  std::uint64_t shards = 0;

  // Of all that the results depend on, and so not of the number of shards.
  std::string hash() const;
  const JobInput& input(const std::string& name) const;
  // Calls `body`, and names the run in its Error: "in run 'brawls' {"tiring":0}".
  void in_run(std::size_t run, const std::function<void()>& body) const;
  // Fills the command's request from the run's arguments.
  std::unique_ptr<run::Work> work(std::size_t run, const run::Host& host) const;
};

struct LaterFormat : Error {
  using Error::Error;
};

std::string stored_job_text(const Job& job);
// Throws Error if it is damaged, and LaterFormat if it has a format that this release does not read.
Job parse_stored_job(std::istream& text);

}  // namespace oddsmith::batch
