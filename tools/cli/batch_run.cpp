#include <fmt/format.h>

#include <cstdlib>

#include "oddsmith/batch/launcher.h"
#include "oddsmith/io/numbers.h"
#include "tools/cli/batch_flags.h"
#include "tools/cli/common_flags.h"

namespace oddsmith::cli {
namespace {

// "3/8", "auto" or "auto/8". `count` is that of --shards, or 0.
batch::Rank parse_shard_flag(const std::string& text, std::uint64_t count) {
  const std::size_t slash = text.find('/');
  const std::string index = text.substr(0, slash);
  if (slash != std::string::npos) {
    const std::uint64_t after = io::parse_count(text.substr(slash + 1));
    if (after == 0 || (count != 0 && count != after))
      throw std::invalid_argument(fmt::format("there cannot be {} shards", after));
    count = after;
  }
  return index == "auto" ? batch::launcher_rank(std::getenv, count)
                         : batch::Rank{io::parse_count(index), count};
}

class BatchRun : public Command {
 public:
  void declare(Flags& flags) override {
    job_.declare(flags);
    flags.add("--shard", "I/N",
              "Run only part I of N, from 0; or auto, for the rank that Slurm, mpirun or Kubernetes gives",
              [this](const std::string& given) { shard_ = given; });
    machine_.declare(flags);
    results_.declare(flags);
  }

  Exit run() override {
    const std::uint64_t only = shard_ ? chosen_shard() : 0;
    const parallel::Control control = batch_control(machine_);
    const std::unique_ptr<batch::Folder> folder = job_.open();
    const std::uint64_t shards = folder->job().shards;

    if (shard_) {
      check_within(only, shards);
      if (!batch::run_shard(*folder, only, control, job_.runner)) return interrupted();
      print_note(fmt::format("shard {} of {} is complete ({})", only, shards,
                             report::counted(control.jobs, "core")));
      return Exit::done;
    }
    for (std::uint64_t index = 0; index < shards; ++index) {
      parallel::Control part = control;
      if (control.progress) {
        part.progress = [&](std::uint64_t claimed, std::uint64_t total) {
          control.progress(index * total + claimed, shards * total);
        };
      }
      if (!batch::run_shard(*folder, index, part, job_.runner)) return interrupted();
    }
    return results_.merge(*folder, control);
  }

 private:
  // Also settles the number of shards, unless that is left to the folder.
  std::uint64_t chosen_shard() {
    if (results_.any())
      throw std::invalid_argument("one shard has no results: give --json, --csv or --html to `batch merge`");
    batch::Rank rank;
    try {
      rank = parse_shard_flag(*shard_, job_.shards);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(fmt::format("--shard {}: {}", *shard_, error.what()));
    }
    if (rank.count == 0 && !batch::Folder::has_job(job_.folder_path())) {
      throw std::invalid_argument(fmt::format("say how many shards there are in all: --shard {}/N", *shard_));
    }
    if (rank.count > batch::max_shards) {
      throw std::invalid_argument(
          fmt::format("{} shards are over the limit of {}", rank.count, batch::max_shards));
    }
    if (rank.count != 0) check_within(rank.index, rank.count);
    job_.shards = rank.count;
    return rank.index;
  }

  static void check_within(std::uint64_t index, std::uint64_t count) {
    if (index < count) return;
    throw std::invalid_argument(
        fmt::format("there is no shard {} of {}: they go from 0 to {}", index, count, count - 1));
  }

  static Exit interrupted() {
    print_note("stopped, with its progress saved; the same command goes on from there");
    return Exit::interrupted;
  }

  JobFlags job_;
  std::optional<std::string> shard_;
  MachineFlags machine_;
  ResultFlags results_;
};

const Registration<BatchRun> batch_run("batch run",
                                       "Run a job, or one shard of it, from where it last stopped");

}  // namespace
}  // namespace oddsmith::cli
