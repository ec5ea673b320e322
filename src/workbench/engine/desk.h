// The engine's one door. src/workbench/crew/calls.ts has the shape of each call and of its answer.
#pragma once

#include <optional>

#include "oddsmith/report/html/page.h"
#include "workbench/engine/threadtest.h"

namespace oddsmith::workbench {

// It remembers the files, and what it last made of them. No answer depends on any other call, so whichever
// worker is free may be asked.
class Desk {
 public:
  explicit Desk(Files::Fold fold) : fold_(fold) {}

  // {"answer"}, or {"problems"} if the story or a setting has a mistake.
  Json answer(const Json& call);

 private:
  Json take_files(const Json& call);
  Json survey(const Json& call);
  Json read(const Json& call);
  Json play(const Json& call);
  Json look(const Json& call);
  Json explain(const Json& call);
  Json document(const Json& call);
  Json replay(const Json& call);
  Json quicktest(const Json& call);
  Json sweep_plan(const Json& call);
  Json sweep_chart(const Json& call);
  Json tune(const Json& call);
  Json reach(const Json& call);

  run::Host host() const;
  Places places(const Json& call) const { return {files_, call.value("story", "")}; }
  const run::StoryFile& story_file(const Words& words);
  const Threadtest& threadtest(const Words& words);
  // Of the call's `tallies`, which are of its first `threads`.
  std::unique_ptr<run::StoryWork> merged(const Json& call, Threadtest::Detail detail);
  std::vector<report::html::Finding> with_repairs(std::vector<report::html::Finding> findings) const;

  Files::Fold fold_;
  Files files_ = {{}, fold_};
  std::optional<std::pair<std::string, run::StoryFile>> read_;  // with its name
  std::optional<Threadtest> threadtest_;
};

}  // namespace oddsmith::workbench
