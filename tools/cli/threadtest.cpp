#include "oddsmith/report/threadtest.h"
#include "oddsmith/batch/threadtest_work.h"
#include "oddsmith/report/html/flow_picture.h"
#include "oddsmith/report/html/threadtest_page.h"
#include "oddsmith/report/json.h"
#include "tools/cli/batch_command.h"
#include "tools/cli/story_runs.h"

namespace oddsmith::cli {
namespace {

class Threadtest : public BatchCommand {
 public:
  void declare(Flags& flags) override {
    flags_.declare_all(flags);
    runs_.declare(flags);
    runs_.files().declare_dot(flags);
  }

  Exit run() override {
    const story::World world = flags_.read_world_and_claims();
    if (!runs_.sweeps().empty())
      return runs_.sweep("threadtest", [&](const story::Setup& setup) { return load(world, setup); });
    const auto test = load(world, flags_.setup);
    const Exit status = runs_.play(*test);
    const report::ThreadtestRun run = test->report();
    runs_.files().deliver(
        flags_.json ? report::json_text(report::threadtest_json(run)) : report::threadtest_text(run),
        [&] { return report::html::threadtest_page(run); },
        [&] { return report::html::flow_dot(run.story.world, run.tally); });
    return status;
  }

  std::unique_ptr<BatchCommand> fresh() const override { return std::make_unique<Threadtest>(); }
  std::unique_ptr<batch::Work> work() override { return load(flags_.read_world_and_claims(), flags_.setup); }

 private:
  std::unique_ptr<batch::ThreadtestWork> load(const story::World& world, const story::Setup& setup) const {
    return std::make_unique<batch::ThreadtestWork>(story::Story(world, setup), flags_.expectations,
                                                   runs_.plan());
  }

  ThreadFlags flags_;
  StoryRuns runs_{flags_};
};

const Registration<Threadtest> threadtest_command(
    "threadtest", "Play many threads of a storyworld: where do they end, die or loop?");

}  // namespace
}  // namespace oddsmith::cli
