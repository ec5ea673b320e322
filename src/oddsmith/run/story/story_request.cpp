#include "oddsmith/run/story/story_request.h"

#include <cmath>

#include "oddsmith/base/error.h"
#include "oddsmith/io/world_file.h"
#include "oddsmith/run/ranges.h"
#include "oddsmith/threads/claims.h"

namespace oddsmith::run {

threads::Reading parse_constant(std::string_view given) {
  const auto [name, number] = split_named(given, "tiring=0.25");
  if (number == "true" || number == "false") return {name, number == "true" ? 1.0 : 0.0};
  return {name, parse_number(number)};
}

double finite_float(double number) {
  if (!std::isfinite(static_cast<float>(number)))
    throw Error("'{:g}' is not a finite number within ±3.4e38", number);
  return number;
}

void refuse_if_any(const std::string& objection) {
  if (!objection.empty()) throw Error(objection);
}

Option nudge_option(io::sweepweave::Nudge& nudge) {
  return flag("--additive-nudge", nudge, "In a SweepWeave project, Nudge simply adds",
              io::sweepweave::Nudge::additive);
}

Option StoryRequest::world_option() {
  return input("WORLD", "FILE", world, "A storyworld file, a SweepWeave project, or - for standard input");
}

Option StoryRequest::max_events_option() {
  return count("--max-events", setup.max_events, "A thread that needs more is a loopybooby", 1,
               threads::max_events_limit)
      .by_default("1000, or the world's max_events");
}

Option StoryRequest::measure_option() {
  return texts("--measure", "FORMULA", setup.measures, "Report its value at the end of the threads");
}

Option StoryRequest::expect_option() {
  return texts("--expect", "CLAIM", claims, "Exit 1 if it fails or is undecided: 'threadkiller<0.1%'");
}

Options StoryRequest::start_options() {
  return {text("--context", "NAME", setup.context, "Start from this context of the world"),
          text("--from", "VERB", setup.from, "Start at this verb in place of the context's"),
          texts("--given", "EFFECT", setup.given, "Change the starting state: 'anger[fred]=0.8'"),
          values("--set", "NAME=VALUE", setup.constants, parse_constant, "Override a constant"),
          nudge_option(nudge)};
}

Options StoryRequest::sample_options() {
  return {count("--samples", samples, "How many to play, such as 1e9 or 10M", 1, max_samples)
              .by_default(std::to_string(default_samples)),
          seed_option(seed)};
}

std::string StoryRequest::idle_set() const {
  for (const auto& [name, value] : setup.constants) {
    if (std::ranges::count(setup.constants, name, &threads::Reading::term) > 1)
      return fmt::format("'{}' is set more than once, and only the last value would have an effect", name);
  }
  return "";
}

story::World StoryRequest::load_world(const Host& host) const {
  const Input file = host.open(world);
  story::World read = io::parse_world(file.read_all(io::max_world_bytes), file.name, nudge);
  host.tell_repairs(world, read.repairs);
  if (host.only_reports) read.trust_ranges();
  return read;
}

StoryRequest::Loaded StoryRequest::load(const Host& host) const {
  story::World read = load_world(host);
  story::Setup measured = setup;
  Loaded loaded;
  for (const std::string& claim : claims)
    loaded.expectations.push_back(threads::parse_expectation(claim, read, measured.measures));
  loaded.story = std::make_shared<story::Story>(std::move(read), measured);
  return loaded;
}

}  // namespace oddsmith::run
