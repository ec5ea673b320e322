// One story test at several values of its constants.
#pragma once

#include "oddsmith/report/batch/rare_runs.h"
#include "oddsmith/report/batch/run_notes.h"
#include "oddsmith/report/story/sweep_table.h"
#include "oddsmith/run/story/exact.h"
#include "oddsmith/run/work_commands.h"

namespace oddsmith::report {

// One run: {"constants": the swept ones, "result": that test's JSON}. Without details, it has only what the
// text and the page show.
Json swept_run_json(const threads::Constants& constants, const run::WorkResult& result, bool with_details);
Json swept_exact_json(const threads::Constants& constants, std::span<const run::ExactResult> by_player,
                      bool with_details);

inline constexpr const char* partial_sweep_sentence = "Partial: interrupted before the other runs were done.";

// A table of the outcomes, or one for each role, with a row for each run and player. It keeps only the cells.
class SweepText {
 public:
  // Of one player.
  void add(const Json& run);
  std::string text() const;

 private:
  void add_threadtest(const Json& constants, const Json& result);
  void add_exact(const Json& constants, const Json& result);
  SweepTable& next_row(std::size_t place, const std::string& title, const Json& constants);

  struct Titled {
    std::string title;
    SweepTable table = {};
    bool leaves_some_out = false;
  };

  std::size_t runs_ = 0;
  std::string title_, method_;
  std::string absent_ = percent(0);
  std::set<std::string> guessed_;
  std::vector<Titled> tables_;
  RareRuns rare_;
  RunNotes notes_;
};

// What a table of players shares with these. Each reads the JSON of results.
std::string measure_cell(const Json& measure);
std::string percentiles_cell(const Json& percentiles);
void add_guessed(std::set<std::string>& externals, const Json& result);

}  // namespace oddsmith::report
