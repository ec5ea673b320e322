// The command that gives a job to Slurm.
#include "oddsmith/batch/request.h"
#include "oddsmith/batch/slurm_client.h"
#include "oddsmith/os/paths.h"
#include "oddsmith/platform/platform.h"
#include "tools/cli/command.h"

namespace oddsmith::cli {
namespace {

struct SubmitCommand : batch::JobRequest {
  batch::SlurmRequest slurm;
  bool dry_run = false;

  run::Options options() {
    const auto passed_on = [this](const std::string& name, const char* value_name, const char* help) {
      return run::Option{name, value_name, help, [this, name](const std::string& given) {
                           slurm.options.push_back(name + "=" + given);
                         }};
    };
    return {
        job_options(),
        passed_on("--partition", "NAME", "Slurm's partition"),
        passed_on("--time", "LIMIT", "The time limit of each shard and of the merge, such as 30 or 2:00:00"),
        passed_on("--account", "NAME", "The account to charge"),
        run::count("--cpus", slurm.cpus, "Cores for each shard, and for the merge", 1, 1 << 16),
        run::texts("--sbatch", "OPTION", slurm.options, "Any other option of sbatch: --sbatch=--mem=2G")
            .then([this] { batch::check_sbatch_option(slurm.options.back()); }),
        run::count("--array-size", slurm.array_size, "The most tasks in one job array", 1),
        run::count("--at-once", slurm.at_once, "The most shards that may run at the same time", 1,
                   batch::max_shards)
            .by_default("no limit"),
        run::flag("--dry-run", dry_run, "Check the job and print the scripts; write and submit nothing")};
  }
};

std::vector<std::uint64_t> unfinished_shards(const report::BatchStatus& status) {
  std::vector<std::uint64_t> shards;
  for (std::uint64_t i = 0; i < status.shards.size(); ++i) {
    if (status.shards[i].state != report::ShardStatus::State::complete) shards.push_back(i);
    if (!status.shards[i].problem.empty()) print_note(status.shards[i].problem);
  }
  return shards;
}

run::Status submit(SubmitCommand& request, Console& console) {
  namespace fs = std::filesystem;
  const fs::path root = request.folder_path();
  const bool is_new = !batch::Folder::has_job(root);
  if (is_new && request.shards == 0) throw Error("--shards is required for a new folder");
  batch::SlurmRequest& slurm = request.slurm;
  slurm.program = platform::own_program();
  slurm.folder = os::resolved(root);
  batch::take_over_slurm_settings(slurm);
  slurm.run_arguments = {"--checkpoint", fmt::to_string(request.checkpoint.count())};

  // Asked before the shards are read, so that one which finishes in between is not run again.
  const auto queue =
      !is_new && fs::exists(root / "logs") ? batch::slurm_queue(slurm, print_note) : batch::SlurmQueue();
  report::BatchStatus status = {.shards = std::vector<report::ShardStatus>(request.shards)};
  if (is_new && request.dry_run) {
    request.check(console.host());
  } else {
    status = request.open(console.host())->survey();
  }
  slurm.shards = status.shards.size();
  if (!status.results.empty()) {
    print("Nothing to submit: every shard is complete, and merged.\n");
    return run::Status::done;
  }
  if (!queue.shards.empty())
    print_note(report::counted(queue.shards.size(), "shard") + " already in the queue");
  if (!request.dry_run) fs::create_directory(root / "logs");
  int shown = 0;
  batch::submit_shards(slurm, unfinished_shards(status), queue, [&](const batch::Submission& submission) {
    if (request.dry_run) {
      const std::string name = fmt::format("JOB{}", ++shown);
      print(fmt::format("# {}: {}\n{}\n", name, submission.what, batch::submission_text(submission)));
      return batch::SlurmJob{name, queue.cluster};
    }
    batch::SlurmJob job = batch::submit_with_sbatch(slurm, submission);
    print(fmt::format("Submitted {} as job {}{}\n", submission.what, job.number,
                      job.cluster.empty() ? "" : " on " + job.cluster));
    return job;
  });
  return run::Status::done;
}

const bool submit_command = add_command(
    "batch submit", "Give Slurm the shards that are missing, and a merge to follow them", {}, submit);

}  // namespace
}  // namespace oddsmith::cli
