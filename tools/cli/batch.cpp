// The commands that run, merge and survey a job on this machine.
#include <cstdlib>
#include <thread>

#include "oddsmith/batch/launcher.h"
#include "oddsmith/batch/merge.h"
#include "oddsmith/batch/request.h"
#include "oddsmith/os/files.h"
#include "oddsmith/platform/platform.h"
#include "oddsmith/report/batch/runs_page.h"
#include "oddsmith/report/story/side_by_side.h"
#include "tools/cli/command.h"
#include "tools/cli/spooled_runs.h"

namespace oddsmith::cli {
namespace {

// With the cores of --jobs, or else those that the launcher gave.
parallel::Control batch_control(Console& console) {
  parallel::Control control = console.host().control();
  if (control.jobs == 0) {
    const unsigned cores = batch::launcher_cores(std::getenv, std::thread::hardware_concurrency());
    control.jobs = std::min(cores, platform::quota_cores().value_or(cores));
  }
  control.jobs = std::min(control.jobs, parallel::available_cores());
  return control;
}

// A generator's result does not name its seed, so the seeds come from the job.
report::html::Page batch_page(const report::html::RunsPage& runs, const batch::Job& job) {
  report::html::Page page = runs.page("batch", "Batch results", report::counted(job.runs.size(), "run"));
  for (const batch::Run& run : job.runs) {
    const auto seed = std::ranges::find(run.arguments, "--seed", &batch::Argument::flag);
    page.seeds.insert(seed == run.arguments.end() ? run::default_seed : parse_count(seed->value));
  }
  return page;
}

run::Option csv_option(std::string& path) {
  return run::output("--csv", "FILE", path, "Write a tidy table for pandas or R; - for standard output");
}

// A line break within quotes came with a name.
std::string one_line_a_row(std::string csv) {
  bool is_quoted = false;
  for (char& c : csv) {
    if (c == '"') is_quoted = !is_quoted;
    if (c == '\n' && is_quoted) c = ' ';
  }
  return csv;
}

bool asks_for_results(const Console& console, const std::string& csv_path) {
  return console.json || !csv_path.empty() || !console.html_path.empty();
}

// Unless a flag asks for them elsewhere, writes the JSON and the CSV into the folder.
run::Status merge_results(batch::Folder& folder, const std::string& csv_path, Console& console) {
  const bool into_folder = !asks_for_results(console, csv_path);
  report::html::RunsPage runs;
  SpooledRuns json(folder.root());
  report::BatchCsv csv(batch::swept_names(folder.job()));
  os::Spool rows(folder.root());
  const auto add_rows = [&](const std::string& text) {
    rows.append(csv_path == "-" ? printable_lines(one_line_a_row(text)) : text);
  };
  add_rows(csv.header());
  report::BatchSummary summary;
  bool any_failed = false;
  const bool is_merged =
      batch::merge_shards(folder, batch_control(console), [&](const report::Json& run, bool failed) {
        if (console.json || into_folder) json.add(run);
        if (!csv_path.empty() || into_folder) add_rows(csv.next(run));
        report::for_each_player(run, [&](const report::Json& one) {
          if (!console.html_path.empty()) runs.add(one.at("name"), one.at("constants"), one.at("result"));
          summary.add(one, failed && !report::do_claims_hold(one.at("result")));
        });
        any_failed |= failed;
      });
  if (!is_merged) return run::Status::interrupted;
  const auto send_csv = std::bind_front(&os::Spool::send, &rows);
  const auto send_json = std::bind_front(&SpooledRuns::send, &json, report::json_document("batch merge"));
  if (into_folder) {
    os::write_file_in_parts(folder.csv_path(), send_csv);
    // Last, since it marks the folder as merged.
    os::write_file_in_parts(folder.json_path(), send_json);
  }
  if (!csv_path.empty())
    csv_path == "-" ? send_csv(print_bytes) : os::write_file_in_parts(csv_path, send_csv);
  if (console.json) send_json(print_bytes);
  const std::string written = into_folder ? fmt::format("\nWrote {} and {}\n", printable(folder.json_path()),
                                                        printable(folder.csv_path()))
                                          : "";
  console.show(
      {[&] { return summary.text() + written; }, {}, [&] { return batch_page(runs, folder.job()); }});
  return run::status_of(false, any_failed);
}

struct StatusCommand {
  std::string folder;

  run::Options options() { return run::text("DIR", "DIR", folder, "The job's output folder").required(); }
  const std::string& folder_path() const { return folder; }
};

run::Status survey(StatusCommand& request, Console& console) {
  console.show(views_of(batch::Folder(request.folder, console.host()).survey(), report::batch_status_text,
                        report::batch_status_json));
  return run::Status::done;
}

struct MergeCommand : StatusCommand {
  std::string csv;

  run::Options options() { return {StatusCommand::options(), csv_option(csv)}; }
};

run::Status merge(MergeCommand& request, Console& console) {
  batch::Folder folder(request.folder, console.host());
  return merge_results(folder, request.csv, console);
}

struct RunCommand : batch::JobRequest {
  std::optional<std::string> shard;
  std::string csv;

  run::Options options() {
    return {job_options(),
            run::value(
                "--shard", "I/N", shard, std::identity(),
                "Run only part I of N, from 0; or auto, for the rank that Slurm, mpirun or Kubernetes gives"),
            csv_option(csv)};
  }
};

run::Status stopped() {
  print_note("stopped, with its progress saved; the same command goes on from there");
  return run::Status::interrupted;
}

run::Status run_one_shard(RunCommand& request, Console& console) {
  if (asks_for_results(console, request.csv))
    throw Error("one shard has no results: give --json, --csv or --html to `batch merge`");
  const std::uint64_t index = request.choose_shard(*request.shard, std::getenv);
  const parallel::Control control = batch_control(console);
  const std::unique_ptr<batch::Folder> folder = request.open(console.host());
  if (!batch::run_shard(*folder, index, control, request.checkpoint)) return stopped();
  print_note(fmt::format("shard {} of {} is complete ({})", index, folder->job().shards,
                         report::counted(control.jobs, "core")));
  return run::Status::done;
}

run::Status run_job(RunCommand& request, Console& console) {
  if (request.shard) return run_one_shard(request, console);
  const parallel::Control control = batch_control(console);
  const std::unique_ptr<batch::Folder> folder = request.open(console.host());
  for (std::uint64_t index = 0, shards = folder->job().shards; index < shards; ++index) {
    parallel::Control part = control;
    if (control.progress) {
      part.progress = [&](std::uint64_t claimed, std::uint64_t total) {
        control.progress(index * total + claimed, shards * total);
      };
    }
    if (!batch::run_shard(*folder, index, part, request.checkpoint)) return stopped();
  }
  return merge_results(*folder, request.csv, console);
}

const std::array batch_commands = {
    add_group("batch", "Long jobs in shards, on this machine or a Slurm cluster"),
    add_command("batch run", "Run a job, or one shard of it, from where it last stopped",
                {Flag::machine, Flag::json, Flag::html}, run_job),
    add_command("batch merge", "Join a job's shards into JSON and a tidy CSV",
                {Flag::machine, Flag::json, Flag::html}, merge),
    add_command("batch status", "Which shards are complete, running, missing or damaged?", {Flag::json},
                survey)};

}  // namespace
}  // namespace oddsmith::cli
