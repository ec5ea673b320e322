#include "oddsmith/batch/slurm_client.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "oddsmith/base/detailed_error.h"
#include "oddsmith/os/files.h"
#include "oddsmith/os/process.h"

namespace oddsmith::batch {
namespace {

std::set<std::string> split_names(const std::string& text, char separator) {
  std::set<std::string> names;
  std::istringstream list(text);
  for (std::string name; std::getline(list, name, separator);) names.insert(name);
  names.erase("");
  return names;
}

std::set<std::string> clusters_asked_for(const std::vector<std::string>& options) {
  return split_names(sbatch_value(options, "-M", "--cluster"), ',');
}

std::string used_clusters_path(const SlurmRequest& request) { return request.folder + "/logs/clusters"; }

std::string used_clusters_text(const SlurmRequest& request) {
  const std::string path = used_clusters_path(request);
  return std::filesystem::exists(path) ? os::read_file(path, 1U << 20) : "";
}

SlurmQueue queue_on(const std::string& cluster, const SlurmRequest& request) {
  std::vector<std::string> command = {"squeue",
                                      "--noheader",
                                      "--array",
                                      "--all",
                                      fmt::format("--user={}", getuid()),
                                      "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED",
                                      "--format=%j %K %F"};
  if (!cluster.empty()) command.push_back("--clusters=" + cluster);
  const std::string prefix = slurm_name_prefix(request);
  std::istringstream lines(os::process_output(command));
  SlurmQueue queue = {{}, {}, false, cluster};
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

std::string sbatch_output(const Submission& submission) {
  try {
    return os::process_output(submission.arguments, submission.script);
  } catch (const std::runtime_error& error) {
    if (std::string_view(error.what()).find("temporarily unable to accept job") == std::string_view::npos)
      throw;
    throw DetailedError(
        fmt::format(
            "Slurm had no room for {}: its queue is at MaxJobCount, in which every task of an array counts.",
            submission.what),
        "What was submitted stays. Submit again later for the rest, perhaps with a smaller --array-size.");
  }
}

}  // namespace

void take_over_slurm_settings(SlurmRequest& request) {
  for (const char* name : {"SBATCH_CLUSTERS", "SLURM_CLUSTERS"}) {
    const char* const clusters = std::getenv(name);
    if (clusters != nullptr && *clusters != '\0' && clusters_asked_for(request.options).empty())
      request.options.push_back(fmt::format("--clusters={}", clusters));
  }
  for (const char* prefix :
       {"SBATCH_CLUSTERS", "SLURM_CLUSTERS", "SBATCH_ARRAY_INX", "SBATCH_JOB_NAME", "SQUEUE_"})
    os::forget_variables(prefix);
}

SlurmQueue slurm_queue(const SlurmRequest& request, const run::Host::Note& note) {
  const std::set<std::string> asked = clusters_asked_for(request.options);
  std::set<std::string> named = split_names(used_clusters_text(request), '\n');
  named.insert(asked.begin(), asked.end());
  named.erase("all");
  // This machine's own is last, since it may be one of the others.
  std::vector<std::string> clusters(named.begin(), named.end());
  clusters.emplace_back();
  for (const std::string& cluster : clusters) {
    SlurmQueue queue;
    try {
      queue = queue_on(cluster, request);
    } catch (const std::runtime_error& error) {
      note(fmt::format("{}, so shards that are still in the queue may be submitted twice", error.what()));
    }
    if (queue.shards.empty() && !queue.has_merge) continue;
    if (!asked.empty() && !asked.contains(cluster) && !(asked.contains("all") && !cluster.empty())) {
      throw Error("this folder still has jobs on {}. Leave out --clusters, or cancel them first",
                  cluster.empty() ? "this machine's cluster" : "the cluster " + cluster);
    }
    return queue;
  }
  return {};
}

SlurmJob submit_with_sbatch(const SlurmRequest& request, const Submission& submission) {
  // "1234", or "1234;cluster". A site's wrapper may print other lines too.
  std::istringstream lines(sbatch_output(submission));
  for (std::string line; std::getline(lines, line);) {
    const std::size_t mark = std::min(line.find(';'), line.size());
    SlurmJob job = {line.substr(0, mark), line.substr(std::min(mark + 1, line.size()))};
    job.number.erase(0, job.number.rfind(' ') + 1);
    if (job.number.empty() || job.number.find_first_not_of("0123456789") != std::string::npos) continue;
    const std::string used = used_clusters_text(request);
    if (!job.cluster.empty() && !split_names(used, '\n').contains(job.cluster))
      os::write_file(used_clusters_path(request), used + job.cluster + "\n");
    return job;
  }
  throw std::runtime_error("sbatch printed no job number");
}

}  // namespace oddsmith::batch
