#include "oddsmith/batch/slurm.h"

#include <fmt/ranges.h>
#include <unistd.h>

#include <map>
#include <sstream>

#include "oddsmith/base/error.h"
#include "oddsmith/batch/digest.h"
#include "oddsmith/batch/shell.h"
#include "oddsmith/os/process.h"
#include "oddsmith/report/batch/batch.h"

namespace oddsmith::batch {
namespace {

// An array is called this and the shard of its task 0, so the queue itself says which shards are in hand.
std::string slurm_name_prefix(const SlurmRequest& request) {
  return fmt::format("oddsmith-{:.8}-", digest(request.folder));
}

// Slurm expands %j and the like in the whole path of a log, unless there is a backslash in it.
std::string slurm_log_path(const std::string& folder, std::string_view pattern) {
  const bool expands = folder.find('\\') == std::string::npos;
  std::string path;
  for (const char c : folder) path.append(c == (expands ? '%' : '\\') ? 2 : 1, c);
  return fmt::format("{}/logs/{}.log", path, expands ? pattern : "all");
}

std::vector<std::string> sbatch_arguments(const SlurmRequest& request, std::string_view log_pattern) {
  std::vector<std::string> arguments = {"sbatch", "--parsable", "--chdir=" + request.folder,
                                        "--output=" + slurm_log_path(request.folder, log_pattern)};
  arguments.insert(arguments.end(), request.options.begin(), request.options.end());
  return arguments;
}

Submission array_submission(const SlurmRequest& request, std::uint64_t first,
                            const std::vector<std::uint64_t>& shards) {
  std::vector<std::uint64_t> tasks = shards;
  for (std::uint64_t& task : tasks) task -= first;
  std::vector<std::string> command = {request.program, "batch", "run", request.folder};
  command.insert(command.end(), request.run_arguments.begin(), request.run_arguments.end());
  // exec, so that Slurm's SIGTERM reaches the shard and it saves.
  return {fmt::format("{} {}", shards.size() == 1 ? "shard" : "shards", report::number_ranges(shards)),
          sbatch_arguments(request, "%A_%a"),
          fmt::format("#!/bin/bash\n"
                      "#SBATCH --job-name={prefix}{first}\n"
                      "#SBATCH --array={tasks}\n"
                      "#SBATCH --ntasks=1\n"
                      "#SBATCH --cpus-per-task={cpus}\n"
                      "#SBATCH --requeue\n"
                      "#SBATCH --open-mode=append\n"
                      "exec {command} --shard \"$(({first} + SLURM_ARRAY_TASK_ID))/{shards}\"\n",
                      fmt::arg("prefix", slurm_name_prefix(request)), fmt::arg("first", first),
                      fmt::arg("tasks", report::number_ranges(tasks)), fmt::arg("cpus", request.cpus),
                      fmt::arg("command", shell_words(command)), fmt::arg("shards", request.shards))};
}

Submission merge_submission(const SlurmRequest& request, const std::vector<std::string>& dependencies) {
  std::vector<std::string> arguments = sbatch_arguments(request, "%j_merge");
  if (!dependencies.empty())
    arguments.push_back(fmt::format("--dependency={}", fmt::join(dependencies, ",")));
  return {"the merge", std::move(arguments),
          fmt::format("#!/bin/bash\n"
                      "#SBATCH --job-name={}merge\n"
                      "#SBATCH --ntasks=1\n"
                      "#SBATCH --cpus-per-task={}\n"
                      "#SBATCH --kill-on-invalid-dep=yes\n"
                      "#SBATCH --open-mode=append\n"
                      "exec {}\n",
                      slurm_name_prefix(request), request.cpus,
                      shell_words({request.program, "batch", "merge", request.folder}))};
}

}  // namespace

void check_sbatch_option(const std::string& option) {
  if (option.starts_with("--job-name") || option.starts_with("-J"))
    throw Error("the jobs keep their own names, by which a later submit finds them in the queue");
  if (option.starts_with("--array") || option.starts_with("-a"))
    throw Error("the array is made of the shards that are missing; give --shards");
}

SlurmQueue slurm_queue(const SlurmRequest& request) {
  const std::string prefix = slurm_name_prefix(request);
  std::istringstream lines(
      os::process_output({"squeue", "--noheader", "--array", "--all", fmt::format("--user={}", getuid()),
                          "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED", "--format=%j %K %F"}));
  SlurmQueue queue;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(prefix)) continue;
    std::istringstream words(line.substr(prefix.size()));
    std::uint64_t first = 0, task = 0;
    if (std::string array; words >> first >> task >> array) {
      queue.shards.insert(first + task);
      queue.arrays.insert(array);
    } else {
      queue.has_merge = true;
    }
  }
  return queue;
}

std::string submit_with_sbatch(const Submission& submission) {
  // "1234", or "1234;cluster". A site's wrapper may print other lines too.
  std::istringstream lines(os::process_output(submission.arguments, submission.script));
  for (std::string line; std::getline(lines, line);) {
    std::string number = line.substr(0, line.find(';'));
    number.erase(0, number.rfind(' ') + 1);
    if (!number.empty() && number.find_first_not_of("0123456789") == std::string::npos) return number;
  }
  throw std::runtime_error("sbatch printed no job number");
}

std::string submission_text(const Submission& submission) {
  return fmt::format("{} <<'END'\n{}END\n", shell_words(submission.arguments), submission.script);
}

void submit_shards(const SlurmRequest& request, const std::vector<std::uint64_t>& unfinished,
                   const SlurmQueue& queue, const Submit& submit) {
  std::map<std::uint64_t, std::vector<std::uint64_t>> arrays;
  for (const std::uint64_t shard : unfinished) {
    if (!queue.shards.contains(shard)) arrays[shard - shard % request.array_size].push_back(shard);
  }
  if (arrays.empty() && queue.has_merge) return;
  std::vector<std::string> dependencies;
  dependencies.reserve(arrays.size() + queue.arrays.size());
  for (const auto& [first, shards] : arrays)
    dependencies.push_back("afterok:" + submit(array_submission(request, first, shards)));
  // Not afterok: an earlier array may hold the very failure that is being made good.
  for (const std::string& array : queue.arrays) dependencies.push_back("afterany:" + array);
  submit(merge_submission(request, dependencies));
}

}  // namespace oddsmith::batch
