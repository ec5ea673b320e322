#include "oddsmith/report/threadtest.h"
#include "oddsmith/batch/threadtest_work.h"
#include "oddsmith/report/json.h"
#include "tools/cli/batch_command.h"
#include "tools/cli/story_flags.h"

namespace oddsmith::cli {
namespace {

class Threadtest : public BatchCommand {
 public:
  void declare(Flags& flags) override { flags_.declare_all(flags); }

  Exit run() override {
    batch::ThreadtestWork test = load();
    test.play({0, flags_.samples}, flags_.machine.control());
    const report::ThreadtestRun run = test.report();
    print(flags_.json ? report::json_text(report::threadtest_json(run)) : report::threadtest_text(run));
    if (run.partial()) return Exit::interrupted;
    return test.failed() ? Exit::failed : Exit::done;
  }

  std::unique_ptr<BatchCommand> fresh() const override { return std::make_unique<Threadtest>(); }
  std::unique_ptr<batch::Work> work() override { return std::make_unique<batch::ThreadtestWork>(load()); }

 private:
  batch::ThreadtestWork load() {
    story::Story story = flags_.load();
    return {std::move(story), flags_.expectations, flags_.seed, flags_.samples};
  }

  ThreadFlags flags_;
};

const Registration<Threadtest> threadtest_command(
    "threadtest", "Play many threads of a storyworld: where do they end, die or loop?");

}  // namespace
}  // namespace oddsmith::cli
