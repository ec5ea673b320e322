#include "tools/cli/story_flags.h"

#include "oddsmith/io/story_arguments.h"
#include "oddsmith/io/world_file.h"

namespace oddsmith::cli {

void StoryFlags::declare(Flags& flags) {
  flags.text("--context", "NAME", setup.context, "Start from this context of the world");
  flags.text("--from", "VERB", setup.from, "Start at this verb in place of the context's");
  flags.list("--given", "EFFECT", setup.given, "Change the starting state: 'anger[fred]=0.8'. Repeatable");
  flags
      .add("--set", "NAME=VALUE", "Override a constant. Repeatable",
           [this](const std::string& text) { setup.constants.push_back(io::parse_constant(text)); })
      .repeatable();
  flags.count("--samples", samples, "How many to play, such as 1e9 or 10M", 1, max_samples);
  add_seed_flag(flags, seed);
  machine.declare(flags);
  add_json_flag(flags, json);
}

void ThreadFlags::declare_all(Flags& flags) {
  flags.text("WORLD", "FILE", world_path, "A storyworld file, or - for standard input").required();
  flags.count("--max-events", max_events_, "A thread that needs more is a loopybooby", 1,
              story::max_events_limit);
  flags.list("--measure", "FORMULA", setup.measures,
             "Report its value at the end of the threads. Repeatable");
  flags.list("--expect", "CLAIM", expected_, "Exit 1 unless it holds: 'threadkiller<0.1%'. Repeatable");
  declare(flags);
}

story::Story ThreadFlags::load() {
  story::World world = io::read_world(world_path);
  for (const std::string& text : expected_)
    expectations.push_back(io::parse_expectation(text, world, setup.measures));
  setup.max_events = static_cast<std::uint32_t>(max_events_);
  return {std::move(world), setup};
}

}  // namespace oddsmith::cli
