#include "tools/cli/batch_flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <thread>

#include "oddsmith/batch/launcher.h"
#include "oddsmith/batch/merge.h"
#include "oddsmith/io/files.h"
#include "oddsmith/io/job_file.h"
#include "oddsmith/io/numbers.h"
#include "oddsmith/report/html/runs_page.h"
#include "tools/cli/batch_job.h"

namespace oddsmith::cli {
namespace {

// A generator's result does not name its seed, so the seeds come from the job.
report::html::Page batch_page(const report::html::RunsPage& runs, const batch::Job& job) {
  report::html::Page page = runs.page("batch", "Batch results", report::counted(job.runs.size(), "run"));
  for (const batch::Run& run : job.runs) {
    const auto seed = std::ranges::find(run.arguments, "--seed", &batch::Argument::flag);
    page.seeds.insert(seed == run.arguments.end() ? default_seed : io::parse_count(seed->value));
  }
  return page;
}

const GroupRegistration batch_group("batch", "Long jobs in shards, on this machine or a Slurm cluster");

}  // namespace

parallel::Control batch_control(const MachineFlags& machine) {
  parallel::Control control = machine.control();
  if (control.jobs == 0) {
    const unsigned cores = batch::launcher_cores(std::getenv, std::thread::hardware_concurrency());
    control.jobs = std::min(cores, batch::quota_cores().value_or(cores));
  }
  control.jobs = std::min(control.jobs, parallel::available_cores());
  return control;
}

void print_note(const std::string& text) {
  print("");
  // A log on a full disk must not stop the shard.
  std::fprintf(stderr, "oddsmith: %s\n", report::printable(text).c_str());
}

void JobFlags::declare(Flags& flags) {
  flags.text("JOB", "FILE", job_, "A job file, or an output folder to go on with").required();
  flags.text("--out", "DIR", out_, "The folder for the job's inputs, shards and results");
  flags.count("--shards", shards, "", 1, batch::max_shards).help = "How many parts to cut the job into";
  flags.add("--checkpoint", "SECONDS",
            fmt::format("The longest time between a shard's saves (default {})",
                        runner.longest_between_saves.count()),
            [this](const std::string& given) {
              const double seconds = io::parse_number(given);
              if (!(seconds > 0)) throw std::invalid_argument(given + " is not a time above 0");
              runner.longest_between_saves = batch::Seconds(seconds);
            });
  runner.note = print_note;
}

bool JobFlags::job_is_folder() const { return std::filesystem::is_directory(job_); }

std::string JobFlags::folder_path() const {
  if (!job_is_folder()) {
    if (out_.empty()) throw std::invalid_argument("--out is required with a job file");
    return out_;
  }
  if (std::error_code absent; !out_.empty() && !std::filesystem::equivalent(job_, out_, absent)) {
    throw std::invalid_argument(fmt::format("{} is a folder: give it alone, or a job file with --out", job_));
  }
  return job_;
}

std::unique_ptr<batch::Folder> JobFlags::open() const {
  // A quota on the size of files then gives an error, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  const std::string root = folder_path();
  std::optional<batch::Job> job;
  if (!job_is_folder()) {
    const std::string text = io::read_file(job_, io::max_job_bytes);
    job = job_of(text, job_);
    job->shards = std::max<std::uint64_t>(shards, 1);
    batch::Folder::create(root, *job, text, work_of);
  }
  auto folder = std::make_unique<batch::Folder>(root, work_of);
  if (job) folder->check_job_is(*job);
  if (shards != 0 && shards != folder->job().shards) {
    throw std::invalid_argument(fmt::format("{} is cut into {}, not {}. Keep to that, or choose a new --out",
                                            root, report::counted(folder->job().shards, "shard"), shards));
  }
  return folder;
}

void JobFlags::check() const {
  batch::Job job = job_of(io::read_file(job_, io::max_job_bytes), job_);
  batch::measure_runs(job, work_of);
}

void ResultFlags::declare(Flags& flags) {
  add_json_flag(flags, json_);
  flags.text("--csv", "FILE", csv_, "Write a tidy table for pandas or R; - for standard output");
  files_.declare(flags);
}

Exit ResultFlags::merge(batch::Folder& folder, const parallel::Control& control) const {
  if (json_ && csv_ == "-") throw std::invalid_argument("--json and --csv - cannot share standard output");

  report::html::RunsPage runs;
  report::BatchJson json;
  report::BatchCsv csv(batch::swept_names(folder.job()));
  report::BatchSummary summary;
  Exit exit = Exit::done;
  const bool is_merged = batch::merge_shards(folder, control, [&](const report::Json& run, bool failed) {
    if (json_ || !any()) json.add(run);
    if (!csv_.empty() || !any()) csv.add(run);
    if (files_.wants_page()) runs.add(run.at("name"), run.at("constants"), run.at("result"));
    summary.add(run, failed);
    if (failed) exit = Exit::failed;
  });
  if (!is_merged) return Exit::interrupted;
  if (!any()) {
    io::write_file(folder.csv_path(), csv.text());
    // Last, since it marks the folder as merged.
    io::write_file(folder.json_path(), json.text());
    print(fmt::format("{}\nWrote {} and {}\n", summary.text(), report::printable(folder.json_path()),
                      report::printable(folder.csv_path())));
    return exit;
  }
  if (!csv_.empty() && csv_ != "-") io::write_file(csv_, csv.text());
  files_.deliver(json_         ? json.text()
                 : csv_ == "-" ? csv.text()
                               : summary.text(),
                 [&] { return batch_page(runs, folder.job()); });
  return exit;
}

}  // namespace oddsmith::cli
