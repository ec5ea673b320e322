#include "oddsmith/story/threadtest.h"

#include <algorithm>

#include "oddsmith/report/json.h"
#include "oddsmith/report/threadtest.h"
#include "tools/cli/command.h"
#include "tools/cli/story_flags.h"

namespace oddsmith::cli {
namespace {

class Threadtest : public Command {
 public:
  void declare(Flags& flags) override { flags_.declare_all(flags); }

  Exit run() override {
    const story::Story story = flags_.load();
    const story::ThreadTally tally =
        story::threadtest(story, flags_.seed, {0, flags_.samples}, flags_.machine.control());
    const report::ThreadtestRun run = {story,
                                       flags_.seed,
                                       flags_.samples,
                                       tally,
                                       story::diagnose(story, flags_.seed, tally),
                                       flags_.expectations};
    print(flags_.json ? report::json_text(report::threadtest_json(run)) : report::threadtest_text(run));
    if (run.partial()) return Exit::interrupted;
    const auto holds = [&](const story::Expectation& expectation) {
      return expectation.holds(story.world, tally);
    };
    return std::ranges::all_of(run.expectations, holds) ? Exit::done : Exit::failed;
  }

 private:
  ThreadFlags flags_;
};

const Registration<Threadtest> threadtest_command(
    "threadtest", "Play many threads of a storyworld: where do they end, die or loop?");

}  // namespace
}  // namespace oddsmith::cli
