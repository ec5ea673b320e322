// The flags that the batch commands share.
#pragma once

#include <string>

#include "oddsmith/batch/runner.h"
#include "tools/cli/command.h"
#include "tools/cli/common_flags.h"
#include "tools/cli/report_files.h"

namespace oddsmith::cli {

// JOB, --out, --shards and --checkpoint.
class JobFlags {
 public:
  void declare(Flags& flags);

  // JOB itself, if that is an output folder.
  std::string folder_path() const;
  // Sets the folder up if need be. Throws if it has another job, or another number of shards.
  std::unique_ptr<batch::Folder> open() const;
  // Throws what open() would for a new folder, and writes nothing.
  void check() const;

  std::uint64_t shards = 0;  // 0: as many as the folder has, or else one
  batch::RunnerSettings runner;

 private:
  bool job_is_folder() const;

  std::string job_;
  std::string out_;
};

// --json, --csv and --html.
class ResultFlags {
 public:
  void declare(Flags& flags);

  bool any() const { return json_ || !csv_.empty() || files_.wants_page(); }
  // Without any flag, writes the JSON and the CSV into the folder.
  Exit merge(batch::Folder& folder, const parallel::Control& control) const;

 private:
  bool json_ = false;
  std::string csv_;
  ReportFiles files_;
};

// With the cores of --jobs, or else those that the launcher gave.
parallel::Control batch_control(const MachineFlags& machine);

// To standard error.
void print_note(const std::string& text);

}  // namespace oddsmith::cli
