#include "oddsmith/report/quicktest.h"
#include "oddsmith/batch/quicktest_work.h"
#include "oddsmith/io/story_arguments.h"
#include "oddsmith/report/html/quicktest_page.h"
#include "oddsmith/report/json.h"
#include "oddsmith/story/replay.h"
#include "tools/cli/batch_command.h"
#include "tools/cli/story_runs.h"

namespace oddsmith::cli {
namespace {

class Quicktest : public BatchCommand {
 public:
  void declare(Flags& flags) override {
    flags_.declare_world(flags);
    flags.list("--role", "VERB/ROLE", roles_,
               "Test only this role (default: all that have a choice). Repeatable");
    flags.on("--no-pins", no_pins_, "Leave out the pies with one term pinned, and the Sobol indices");
    flags.list("--option", "NAME=FORMULA", sketch_.options,
               "An option and its inclination, in place of a file. Repeatable");
    flags.list("--range", "NAME=LOW:HIGH", sketch_.ranges,
               "With --option: a variable's range (default -1:1). Repeatable");
    flags.text("--choose", "WAY", sketch_.choose,
               "With --option: best (default), uniform, weighted or softmax");
    flags.text("--temperature", "FORMULA", sketch_.temperature,
               "With --option: for weighted and softmax (default 1)");
    flags_.declare(flags);
    runs_.declare(flags);
  }

  Exit run() override {
    const story::World world = read_world();
    if (!runs_.sweeps().empty())
      return runs_.sweep("quicktest", [&](const story::Setup& setup) { return load(world, setup); });
    const auto test = load(world, flags_.setup);
    const Exit status = runs_.play(*test);
    const report::QuicktestRun run = test->report();
    // With no role to test, nothing has tried the context, and one that cannot be met is still an error.
    if (run.roles.empty() && !run.partial && !run.story.theoretical)
      story::replay(run.story, flags_.seed, 0, 1);
    runs_.files().deliver(
        flags_.json ? report::json_text(report::quicktest_json(run)) : report::quicktest_text(run),
        [&] { return report::html::quicktest_page(run); });
    return status;
  }

  std::unique_ptr<BatchCommand> fresh() const override { return std::make_unique<Quicktest>(); }
  std::unique_ptr<batch::Work> work() override { return load(read_world(), flags_.setup); }

 private:
  std::unique_ptr<batch::QuicktestWork> load(const story::World& world, const story::Setup& setup) {
    if (!sketch_.options.empty() && roles_.empty()) roles_ = {world.names.verbs[0]};
    return std::make_unique<batch::QuicktestWork>(story::Story(world, setup.for_quicktest()), roles_,
                                                  !no_pins_ && runs_.shows_details(), runs_.plan());
  }

  story::World read_world() const {
    if (flags_.world_path.empty() == sketch_.options.empty()) {
      throw std::invalid_argument(
          "give either a storyworld file or options, such as --option 'fight=anger' --option 'flee=fear'");
    }
    if (flags_.world_path.empty()) {
      auto constants = flags_.setup.constants;
      for (const io::Sweep& sweep : runs_.sweeps()) constants.emplace_back(sweep.constant, 0);
      return io::sketched_world(sketch_, constants);
    }
    if (!sketch_.ranges.empty() || !sketch_.choose.empty() || !sketch_.temperature.empty()) {
      throw std::invalid_argument("--range, --choose and --temperature go with --option; a file has its own");
    }
    return flags_.read_world();
  }

  StoryFlags flags_;
  StoryRuns runs_{flags_};
  io::Sketch sketch_;
  std::vector<std::string> roles_;
  bool no_pins_ = false;
};

const Registration<Quicktest> quicktest_command(
    "quicktest", "How often does a role take each option, and which terms sway it?");

}  // namespace
}  // namespace oddsmith::cli
