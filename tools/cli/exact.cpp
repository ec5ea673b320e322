#include "oddsmith/report/exact.h"

#include "oddsmith/io/story_arguments.h"
#include "oddsmith/report/html/exact_page.h"
#include "oddsmith/report/json.h"
#include "tools/cli/command.h"
#include "tools/cli/report_files.h"
#include "tools/cli/story_flags.h"

namespace oddsmith::cli {
namespace {

class Exact : public Command {
 public:
  void declare(Flags& flags) override {
    world_.declare_world(flags).required();
    world_.declare(flags);
    add_expect_flag(flags, expected_);
    flags.count("--max-states", max_states_, "Refuse a world that has more", 1,
                story::exact::max_states_limit);
    machine_.declare(flags);
    add_json_flag(flags, json_);
    files_.declare(flags);
  }

  Exit run() override {
    const story::Story story(world_.read_world(), world_.setup);
    const std::vector<story::Expectation> claims = claims_about(story.world);
    auto solution = story::exact::solve(story, max_states_, machine_.control());
    if (!solution) return Exit::interrupted;
    for (const story::Expectation& claim : claims) solution->judge(claim);
    files_.deliver(json_ ? report::json_text(report::exact_json(story, *solution))
                         : report::exact_text(story, *solution),
                   [&] { return report::html::exact_page(story, *solution); });
    return std::ranges::all_of(solution->verdicts, &story::exact::Verdict::holds) ? Exit::done : Exit::failed;
  }

 private:
  std::vector<story::Expectation> claims_about(const story::World& world) const {
    std::vector<story::Expectation> claims;
    std::vector<std::string> measures;
    for (const std::string& text : expected_) {
      claims.push_back(io::parse_expectation(text, world, measures));
      if (!measures.empty())
        throw std::invalid_argument("in '" + text +
                                    "': exact knows only outcomes; threadtest can check a mean");
    }
    return claims;
  }

  WorldFlags world_;
  std::vector<std::string> expected_;
  std::uint64_t max_states_ = story::exact::default_max_states;
  MachineFlags machine_;
  ReportFiles files_;
  bool json_ = false;
};

const Registration<Exact> exact_command("exact",
                                        "The exact odds of a storyworld whose chance is all discrete");

}  // namespace
}  // namespace oddsmith::cli
