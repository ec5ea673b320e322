#include "tools/cli/story_runs.h"

#include <fmt/format.h>

#include <algorithm>

#include "oddsmith/io/numbers.h"
#include "oddsmith/report/html/runs_page.h"
#include "oddsmith/report/json.h"
#include "oddsmith/report/story_sweep.h"
#include "oddsmith/report/story_words.h"
#include "oddsmith/report/text.h"

namespace oddsmith::cli {

void StoryRuns::declare(Flags& flags) {
  flags.add("--precision", "WIDTH",
            "Play until no share's 95% interval is wider, such as 0.1%; --samples is then a cap",
            [this](const std::string& text) {
              constexpr double narrowest = 1e-6;
              precision_ = io::parse_number(text);
              if (!(*precision_ >= narrowest && *precision_ < 1))
                throw std::invalid_argument(fmt::format("'{}' is not from 0.0001% to under 100%", text));
            });
  flags
      .add("--sweep", "NAME=VALUES",
           "Tabulate a constant's effect: tiring=0,0.1,0.25 or tiring=0:1:0.05. Repeatable",
           [this](const std::string& text) { sweeps_.push_back(io::parse_sweep(text)); })
      .repeatable();
  flags.count("--watch", watching_.threads, "", 0, StoryFlags::max_samples)
      .then([this] { watching_.fewer_if_long = false; })
      .help = "Threads whose values are summed up; 0 for none (default 100,000, fewer if they are long)";
  files_.declare(flags);
}

batch::StoryPlan StoryRuns::plan() const {
  return {flags_.seed, precision_ && !flags_.has_samples ? StoryFlags::max_samples : flags_.samples,
          shows_details() ? watching_ : story::WatchLimit{.threads = 0}};
}

Exit StoryRuns::play(batch::StoryWork& test) const {
  if (!precision_) {
    test.play({0, flags_.samples}, flags_.machine.control());
  } else if (!test.play_to_width(*precision_, flags_.machine.control()) && !test.partial()) {
    fmt::print(stderr, "oddsmith: --samples ran out before the intervals were {} wide\n",
               report::percent(*precision_));
  }
  return test.partial() ? Exit::interrupted : test.failed() ? Exit::failed : Exit::done;
}

std::vector<std::vector<std::pair<std::string, float>>> StoryRuns::combinations() const {
  std::vector<std::vector<std::pair<std::string, float>>> all(1);
  for (const io::Sweep& sweep : sweeps_) {
    if (std::ranges::count(sweeps_, sweep.constant, &io::Sweep::constant) > 1)
      throw std::invalid_argument(fmt::format("--sweep names '{}' twice", sweep.constant));
    if (all.size() * sweep.values.size() > io::Sweep::most_runs)
      throw std::invalid_argument(
          fmt::format("--sweep is over the limit of {} runs; a batch job takes more", io::Sweep::most_runs));
    for (const auto& earlier : std::exchange(all, {})) {
      for (const float value : sweep.values) all.emplace_back(earlier).emplace_back(sweep.constant, value);
    }
  }
  return all;
}

Exit StoryRuns::sweep(std::string_view command, const Load& load) const {
  if (files_.wants_dot()) throw std::invalid_argument("--dot draws one run: give --set in place of --sweep");
  report::Json runs = report::Json::array();
  Exit status = Exit::done;
  for (const auto& constants : combinations()) {
    story::Setup setup = flags_.setup;
    setup.constants.insert(setup.constants.end(), constants.begin(), constants.end());
    const std::unique_ptr<batch::StoryWork> test = load(setup);
    status = std::max(status, play(*test));
    if (status == Exit::interrupted) break;
    report::Json swept;
    for (const auto& [name, value] : constants) swept[name] = report::float_json(value);
    runs.push_back({{"constants", std::move(swept)}, {"result", test->json()}});
  }
  const bool partial = status == Exit::interrupted;
  const std::string note = partial ? "Partial: interrupted before the other runs were done." : "";
  const auto page = [&] {
    report::html::RunsPage all;
    for (const report::Json& run : runs) all.add("", run.at("constants"), run.at("result"));
    report::html::Page made = all.page(std::string(command));

    if (partial)
      made.findings.insert(made.findings.begin(), {report::html::Colour::orange, "Interrupted", note});
    return made;
  };
  if (flags_.json) {
    report::Json json = report::json_document(command);
    json["partial"] = partial;
    json["runs"] = runs;
    files_.deliver(report::json_text(json), page);
  } else {
    files_.deliver(report::story_sweep_text(runs) + note + (partial ? "\n" : ""), page);
  }
  return status;
}

}  // namespace oddsmith::cli
