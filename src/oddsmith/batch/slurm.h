// Job arrays for a folder's shards, and a merge that waits for them. A user's text reaches Slurm only as an
// argument of sbatch, and a script only as a quoted word: #SBATCH lines have rules of their own.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

namespace oddsmith::batch {

struct SlurmRequest {
  std::string program;  // absolute paths, which the nodes share
  std::string folder;
  std::uint64_t shards = 1;
  std::uint64_t cpus = 1;                       // for each shard, and for the merge
  std::uint64_t array_size = 1000;              // task numbers stay below this
  std::uint64_t at_once = 0;                    // the most shards that may run together; 0 for any number
  std::vector<std::string> options = {};        // for sbatch
  std::vector<std::string> run_arguments = {};  // for `batch run`
};

// What the last of these options gives: -MA, -M A, --clusters=A or --clusters A, for "-M" and "--cluster".
std::string sbatch_value(const std::vector<std::string>& options, std::string_view letter,
                         std::string_view stem);

// Throws Error for an option that would replace one that the shards depend on.
void check_sbatch_option(const std::string& option);

// What Slurm has of a folder's earlier submissions, waiting or running.
struct SlurmQueue {
  std::set<std::uint64_t> shards;
  std::set<std::string> arrays;
  bool has_merge = false;
  std::string cluster = {};  // empty for this machine's own
};

// An array is called this and the shard of its task 0, so the queue itself says which shards are in hand.
std::string slurm_name_prefix(const SlurmRequest& request);

struct Submission {
  std::string what;  // "shards 0-7"
  std::vector<std::string> arguments;
  std::string script;
};

struct SlurmJob {
  std::string number;
  std::string cluster = {};  // if sbatch was told of clusters
};

// Hands one to Slurm, or only shows it.
using Submit = std::function<SlurmJob(const Submission&)>;

// As a bash command.
std::string submission_text(const Submission& submission);

// Submits the `unfinished` shards that are not in the queue, and the merge unless that is all in hand.
void submit_shards(const SlurmRequest& request, const std::vector<std::uint64_t>& unfinished,
                   const SlurmQueue& queue, const Submit& submit);

}  // namespace oddsmith::batch
