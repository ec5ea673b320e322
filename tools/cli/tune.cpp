#include "oddsmith/report/tune.h"

#include <fmt/format.h>

#include "oddsmith/io/story_arguments.h"
#include "oddsmith/report/json.h"
#include "tools/cli/command.h"
#include "tools/cli/story_flags.h"

namespace oddsmith::cli {
namespace {

class Tune : public Command {
 public:
  void declare(Flags& flags) override {
    flags_.declare_threads(flags);
    flags.list("--vary", "NAME=LOW:HIGH", dials_, "A constant to tune, and its range. Repeatable").required();
    flags
        .list("--target", "CLAIM", targets_,
              "What should hold: 'ending:flee=15%' or 'loopybooby<0.1%'. Repeatable")
        .required();
    flags_.declare(flags);
  }

  Exit run() override {
    const story::World world = flags_.read_world();
    const story::TuneRequest request = request_for(world);
    const std::optional<story::Tuning> tuning = story::tune(world, request, flags_.machine.control());
    if (!tuning) {
      fmt::print(stderr, "oddsmith: interrupted before any values were confirmed\n");
      return Exit::interrupted;
    }
    const report::TuneRun run = {world, request, *tuning};
    print(flags_.json ? report::json_text(report::tune_json(run)) : report::tune_text(run));
    return tuning->met() ? Exit::done : Exit::failed;
  }

 private:
  story::TuneRequest request_for(const story::World& world) const {
    if (dials_.size() > story::TuneRequest::most_dials)
      throw std::invalid_argument(
          fmt::format("--vary is over the limit of {} constants", story::TuneRequest::most_dials));
    story::TuneRequest request = {flags_.setup, {}, {}, flags_.seed, flags_.samples};
    for (const std::string& text : dials_) {
      const story::Dial dial = io::parse_dial(text, world);
      if (std::ranges::count(request.dials, dial.constant, &story::Dial::constant) > 0)
        throw std::invalid_argument(
            fmt::format("--vary names '{}' twice", world.names.constants[dial.constant]));
      request.dials.push_back(dial);
    }
    for (const std::string& text : targets_)
      request.targets.push_back(io::parse_target(text, world, request.setup.measures));
    return request;
  }

  StoryFlags flags_;
  std::vector<std::string> dials_, targets_;
};

const Registration<Tune> tune_command("tune",
                                      "Find values of a storyworld's constants that meet target shares");

}  // namespace
}  // namespace oddsmith::cli
