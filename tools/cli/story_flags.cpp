#include "tools/cli/story_flags.h"

#include <fmt/format.h>

#include <set>

#include "oddsmith/io/story_arguments.h"
#include "oddsmith/io/world_file.h"
#include "oddsmith/report/text.h"

namespace oddsmith::cli {

void add_nudge_flag(Flags& flags, io::sweepweave::Nudge& nudge) {
  flags.add("--additive-nudge", "", "In a SweepWeave project, Nudge simply adds",
            [&nudge](const std::string&) { nudge = io::sweepweave::Nudge::additive; });
}

void add_expect_flag(Flags& flags, std::vector<std::string>& claims) {
  flags.list("--expect", "CLAIM", claims, "Exit 1 unless it holds: 'threadkiller<0.1%'. Repeatable");
}

void tell_repairs(const std::vector<std::string>& repairs, std::size_t most) {
  for (std::size_t i = 0; i < std::min(repairs.size(), most); ++i)
    fmt::print(stderr, "repair: {}\n", report::printable(repairs[i]));
  if (repairs.size() > most)
    fmt::print(stderr, "repair: {} more, which `oddsmith import` lists\n", repairs.size() - most);
}

story::World WorldFlags::read_world() const {
  constexpr std::size_t most_repairs_told = 20;
  story::World world = io::read_world(world_path, nudge);
  // A batch reads its world for every run.
  static std::set<std::string> told;
  if (told.insert(world_path).second) tell_repairs(world.repairs, most_repairs_told);
  return world;
}

Flag& WorldFlags::declare_world(Flags& flags) {
  return flags.text("WORLD", "FILE", world_path,
                    "A storyworld file, a SweepWeave project, or - for standard input");
}

void WorldFlags::declare(Flags& flags) {
  flags.text("--context", "NAME", setup.context, "Start from this context of the world");
  flags.text("--from", "VERB", setup.from, "Start at this verb in place of the context's");
  flags.list("--given", "EFFECT", setup.given, "Change the starting state: 'anger[fred]=0.8'. Repeatable");
  flags
      .add("--set", "NAME=VALUE", "Override a constant. Repeatable",
           [this](const std::string& text) { setup.constants.push_back(io::parse_constant(text)); })
      .repeatable();
  add_nudge_flag(flags, nudge);
}

void StoryFlags::declare(Flags& flags) {
  WorldFlags::declare(flags);
  flags.count("--samples", samples, "How many to play, such as 1e9 or 10M", 1, max_samples).then([this] {
    has_samples = true;
  });
  add_seed_flag(flags, seed);
  machine.declare(flags);
  add_json_flag(flags, json);
}

void StoryFlags::declare_threads(Flags& flags) {
  declare_world(flags).required();
  flags.count("--max-events", max_events, "", 1, story::max_events_limit)
      .then([this] { setup.max_events = static_cast<std::uint32_t>(max_events); })
      .help = "A thread that needs more is a loopybooby (default 1000, or the world's max_events)";
}

void ThreadFlags::declare_all(Flags& flags) {
  declare_threads(flags);
  flags.list("--measure", "FORMULA", setup.measures,
             "Report its value at the end of the threads. Repeatable");
  add_expect_flag(flags, expected_);
  declare(flags);
}

story::World ThreadFlags::read_world_and_claims() {
  story::World world = read_world();
  for (const std::string& text : expected_)
    expectations.push_back(io::parse_expectation(text, world, setup.measures));
  return world;
}

}  // namespace oddsmith::cli
