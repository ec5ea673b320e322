// How quicktest and threadtest run: once or at each value of a sweep, to a count or to a precision.
#pragma once

#include "oddsmith/batch/story_work.h"
#include "oddsmith/io/story_arguments.h"
#include "tools/cli/command.h"
#include "tools/cli/report_files.h"
#include "tools/cli/story_flags.h"

namespace oddsmith::cli {

class StoryRuns {
 public:
  using Load = std::function<std::unique_ptr<batch::StoryWork>(const story::Setup&)>;

  explicit StoryRuns(const StoryFlags& flags) : flags_(flags) {}
  void declare(Flags& flags);

  ReportFiles& files() { return files_; }

  // A sweep's text and page have only shares and means: no pins, Sobol indices or watched values.
  bool shows_details() const { return sweeps_.empty() || flags_.json; }
  batch::StoryPlan plan() const;
  // Plays a test that has the plan. Returns the exit status.
  Exit play(batch::StoryWork& test) const;

  const std::vector<io::Sweep>& sweeps() const { return sweeps_; }
  // Plays every combination of the swept values, and prints them.
  Exit sweep(std::string_view command, const Load& load) const;

 private:
  std::vector<std::vector<std::pair<std::string, float>>> combinations() const;

  const StoryFlags& flags_;
  std::vector<io::Sweep> sweeps_;
  std::optional<double> precision_;
  story::WatchLimit watching_;
  ReportFiles files_;
};

}  // namespace oddsmith::cli
