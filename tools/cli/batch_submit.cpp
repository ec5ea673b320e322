#include <fmt/format.h>

#include <filesystem>

#include "oddsmith/batch/slurm.h"
#include "tools/cli/batch_flags.h"
#include "tools/cli/common_flags.h"

namespace oddsmith::cli {
namespace {

class BatchSubmit : public Command {
 public:
  void declare(Flags& flags) override {
    job_.declare(flags);
    const auto passed_on = [&](const std::string& name, const char* value_name, const char* help) {
      flags.add(name, value_name, help,
                [this, name](const std::string& given) { request_.options.push_back(name + "=" + given); });
    };
    passed_on("--partition", "NAME", "Slurm's partition");
    passed_on("--time", "LIMIT", "The time limit of each shard and of the merge, such as 30 or 2:00:00");
    passed_on("--account", "NAME", "The account to charge");
    flags.count("--cpus", request_.cpus, "Cores for each shard, and for the merge", 1, 1 << 16);
    flags
        .list("--sbatch", "OPTION", request_.options,
              "Any other option of sbatch: --sbatch=--mem=2G. Repeatable")
        .then([this] { batch::check_sbatch_option(request_.options.back()); });
    flags.count("--array-size", request_.array_size, "The most tasks in one job array", 1);
    flags.on("--dry-run", dry_run_, "Check the job and print the scripts; write and submit nothing");
  }

  Exit run() override {
    namespace fs = std::filesystem;
    const fs::path root = job_.folder_path();
    const bool is_new = !batch::Folder::has_job(root);
    if (is_new && job_.shards == 0) throw std::invalid_argument("--shards is required for a new folder");
    request_.program = fs::read_symlink("/proc/self/exe");
    request_.folder = (fs::weakly_canonical(fs::absolute(root)) / "").parent_path();  // with no final slash
    request_.run_arguments = {"--checkpoint", fmt::format("{}", job_.runner.longest_between_saves.count())};

    // Asked before the shards are read, so that one which finishes in between is not run again.
    const batch::SlurmQueue queue =
        !is_new && fs::exists(root / "logs") ? earlier_submissions() : batch::SlurmQueue();
    const report::BatchStatus status = is_new && dry_run_ ? status_if_begun() : job_.open()->survey();
    request_.shards = status.shards.size();
    if (!status.results.empty()) {
      print("Nothing to submit: every shard is complete, and merged.\n");
      return Exit::done;
    }
    if (!queue.shards.empty())
      print_note(report::counted(queue.shards.size(), "shard") + " already in the queue");
    if (!dry_run_) fs::create_directory(root / "logs");
    batch::submit_shards(request_, unfinished_shards(status), queue,
                         [this](const batch::Submission& submission) { return submit(submission); });
    return Exit::done;
  }

 private:
  batch::SlurmQueue earlier_submissions() const {
    try {
      return batch::slurm_queue(request_);
    } catch (const std::runtime_error& error) {
      print_note(
          fmt::format("{}, so shards that are still in the queue may be submitted twice", error.what()));
      return {};
    }
  }

  report::BatchStatus status_if_begun() const {
    job_.check();
    return {.shards = std::vector<report::ShardStatus>(job_.shards)};
  }

  static std::vector<std::uint64_t> unfinished_shards(const report::BatchStatus& status) {
    std::vector<std::uint64_t> shards;
    for (std::uint64_t i = 0; i < status.shards.size(); ++i) {
      if (status.shards[i].state != report::ShardStatus::State::complete) shards.push_back(i);
      if (!status.shards[i].problem.empty()) print_note(status.shards[i].problem);
    }
    return shards;
  }

  std::string submit(const batch::Submission& submission) {
    if (dry_run_) {
      std::string number = fmt::format("JOB{}", ++shown_);
      print(fmt::format("# {}: {}\n{}\n", number, submission.what, batch::submission_text(submission)));
      return number;
    }
    std::string number = batch::submit_with_sbatch(submission);
    print(fmt::format("Submitted {} as job {}\n", submission.what, number));
    return number;
  }

  JobFlags job_;
  batch::SlurmRequest request_;
  bool dry_run_ = false;
  int shown_ = 0;
};

const Registration<BatchSubmit> batch_submit(
    "batch submit", "Give Slurm the shards that are missing, and a merge to follow them");

}  // namespace
}  // namespace oddsmith::cli
