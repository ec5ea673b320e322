#include "oddsmith/batch/slurm.h"

#include <fmt/ranges.h>

#include <map>

#include "oddsmith/base/error.h"
#include "oddsmith/batch/digest.h"
#include "oddsmith/batch/shell.h"
#include "oddsmith/report/batch/batch.h"

namespace oddsmith::batch {
namespace {

// A job inherits the environment of whoever submits it, who may be inside srun or mpirun.
constexpr const char* forget_outer_ranks =
    R"(unset "${!SLURM_STEP@}" "${!PMI_@}" "${!OMPI_COMM_WORLD_@}" MPI_LOCALNRANKS)";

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
                      "#SBATCH --array={tasks}{throttle}\n"
                      "#SBATCH --ntasks=1\n"
                      "#SBATCH --cpus-per-task={cpus}\n"
                      "#SBATCH --requeue\n"
                      "#SBATCH --open-mode=append\n"
                      "{forget}\n"
                      "exec {command} --shard \"$(({first} + SLURM_ARRAY_TASK_ID))/{shards}\"\n",
                      fmt::arg("prefix", slurm_name_prefix(request)), fmt::arg("first", first),
                      fmt::arg("tasks", report::number_ranges(tasks)),
                      fmt::arg("throttle", request.at_once > 0 ? fmt::format("%{}", request.at_once) : ""),
                      fmt::arg("forget", forget_outer_ranks), fmt::arg("cpus", request.cpus),
                      fmt::arg("command", shell_words(command)), fmt::arg("shards", request.shards))};
}

Submission merge_submission(const SlurmRequest& request) {
  return {"the merge", sbatch_arguments(request, "%j_merge"),
          fmt::format("#!/bin/bash\n"
                      "#SBATCH --job-name={}merge\n"
                      "#SBATCH --ntasks=1\n"
                      "#SBATCH --cpus-per-task={}\n"
                      "#SBATCH --kill-on-invalid-dep=yes\n"
                      "#SBATCH --open-mode=append\n"
                      "{}\n"
                      "exec {}\n",
                      slurm_name_prefix(request), request.cpus, forget_outer_ranks,
                      shell_words({request.program, "batch", "merge", request.folder}))};
}

}  // namespace

std::string sbatch_value(const std::vector<std::string>& options, std::string_view letter,
                         std::string_view stem) {
  std::string value;
  for (std::size_t i = 0; i < options.size(); ++i) {
    const std::string &option = options[i], name = option.substr(0, option.find('='));
    const bool is_short = option.starts_with(letter);
    if (!is_short && !(name.starts_with(stem) && name.find('-', 2) == name.npos)) continue;
    value = option.substr(std::min(option.size(), is_short ? letter.size() : name.size() + 1));
    if (value.empty() && i + 1 < options.size()) value = options[++i];
  }
  return value;
}

void check_sbatch_option(const std::string& option) {
  if (option.starts_with("--job-name") || option.starts_with("-J"))
    throw Error("the jobs keep their own names, by which a later submit finds them in the queue");
  if (option.starts_with("--array") || option.starts_with("-a"))
    throw Error("the array is made of the shards that are missing; give --shards, and perhaps --at-once");
}

std::string slurm_name_prefix(const SlurmRequest& request) {
  return fmt::format("oddsmith-{:.8}-", digest(request.folder));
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

  const std::string users = sbatch_value(request.options, "-d", "--depend");
  // A job can wait only for those on its own cluster, so the first to be queued decides for all.
  std::string cluster = queue.cluster;
  const auto submit_after = [&](Submission submission, std::vector<std::string> dependencies) {
    // Ours would replace the user's. Slurm cannot join a list of alternatives to another.
    if (!dependencies.empty() && !users.empty() && users.find('?') == users.npos)
      dependencies.push_back(users);
    if (!cluster.empty()) submission.arguments.push_back("--clusters=" + cluster);
    if (!dependencies.empty())
      submission.arguments.push_back(fmt::format("--dependency={}", fmt::join(dependencies, ",")));
    const SlurmJob job = submit(submission);
    cluster = job.cluster;
    return job.number;
  };
  // Not afterok: an earlier array may hold the very failure that is being made good.
  std::vector<std::string> earlier;
  earlier.reserve(queue.arrays.size());
  for (const std::string& array : queue.arrays) earlier.push_back("afterany:" + array);
  // Slurm's limit holds within one array, so each must also wait for the one before.
  std::vector<std::string> before = request.at_once > 0 ? earlier : std::vector<std::string>(), all;
  for (const auto& [first, shards] : arrays) {
    const std::string number = submit_after(array_submission(request, first, shards), before);
    if (request.at_once > 0) before = {"afterany:" + number};
    all.push_back("afterok:" + number);
  }
  all.insert(all.end(), earlier.begin(), earlier.end());
  submit_after(merge_submission(request), all);
}

}  // namespace oddsmith::batch
