// The page of a --sweep, a table sweep or a batch job. It takes each run's JSON in turn, and keeps only what
// it will draw.
#pragma once

#include "oddsmith/report/batch/rare_runs.h"
#include "oddsmith/report/batch/run_notes.h"
#include "oddsmith/report/html/page.h"
#include "oddsmith/report/html/sweep.h"
#include "oddsmith/report/json.h"

namespace oddsmith::report::html {

class RunsPage {
 public:
  // Runs of one name are compared with each other.
  void add(const std::string& name, const Json& constants, const Json& result);

  // An empty title stands for the world's.
  Page page(std::string command, std::string title = "", std::string setting = "") const;

 private:
  // One thing that was measured in each run of a name: the outcomes, a role's options or a mean.
  struct Subject {
    std::string run_name;
    std::string title;
    Sweep sweep;
  };
  struct GeneratorRun {
    std::string name;
    std::string verdict;
    std::uint64_t bytes = 0;
    std::string summary;
  };

  SweptRun& next_run(const std::string& name, const std::string& title, const Sweep& empty,
                     const std::vector<Setting>& settings);
  void add_threadtest(const std::string& name, const std::vector<Setting>& settings, const Json& result);
  void add_story(const std::string& name, const std::vector<Setting>& settings, const Json& result);
  void add_generators(const std::string& name, const std::vector<Setting>& settings, const Json& result);
  void add_table_sweep(const std::string& name, const Json& result);
  void describe_stories(Page& page, const std::string& name) const;
  void describe_generators(Page& page) const;

  std::size_t runs_ = 0, runs_drawn_ = 0, figures_ = 0;
  bool is_exact_ = false;  // the runs then have no intervals
  std::string world_title_;
  std::set<std::uint64_t> seeds_;
  std::vector<std::string> names_;  // those that are drawn
  std::set<std::string> other_names_;
  std::vector<Subject> subjects_;
  RunNotes notes_;
  RareRuns rare_;
  TextTable headlines_{"ll"};  // of the commands that have no chart
  std::vector<GeneratorRun> generators_;
  Page tables_;  // the findings and sections of the table sweeps
};

}  // namespace oddsmith::report::html
