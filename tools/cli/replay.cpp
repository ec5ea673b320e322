#include "oddsmith/story/replay.h"

#include "oddsmith/report/json.h"
#include "oddsmith/report/replay.h"
#include "tools/cli/command.h"
#include "tools/cli/story_flags.h"

namespace oddsmith::cli {
namespace {

class Replay : public Command {
 public:
  void declare(Flags& flags) override {
    flags.count("--thread", thread_, "Its number in the threadtest that has the same flags");
    flags_.declare_all(flags);
  }

  Exit run() override {
    const story::Story story = flags_.load();
    const story::Transcript transcript = story::replay(story, flags_.seed, thread_);
    print(flags_.json ? report::json_text(report::replay_json(story, flags_.seed, transcript))
                      : report::replay_text(story, flags_.seed, transcript));
    return Exit::done;
  }

 private:
  ThreadFlags flags_;
  std::uint64_t thread_ = 0;
};

const Registration<Replay> replay_command("replay",
                                          "Show one thread of a threadtest, with the reason for each choice");

}  // namespace
}  // namespace oddsmith::cli
