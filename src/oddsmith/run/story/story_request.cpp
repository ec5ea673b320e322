#include "oddsmith/run/story/story_request.h"

#include <cmath>

#include "oddsmith/base/error.h"
#include "oddsmith/io/ink/ink_file.h"
#include "oddsmith/io/world_file.h"
#include "oddsmith/run/ranges.h"
#include "oddsmith/threads/claims.h"

namespace oddsmith::run {

threads::Reading parse_constant(std::string_view given) {
  const auto [name, number] = split_named(given, "tiring=0.25");
  if (number == "true" || number == "false") return {name, number == "true" ? 1.0 : 0.0, number};
  try {
    return {name, parse_number(number), number};
  } catch (const Error&) {
    return {name, std::numeric_limits<double>::quiet_NaN(), number};
  }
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
  return input("WORLD", "FILE", world,
               "A storyworld, a SweepWeave project, an ink story, or - for standard input");
}

Option StoryRequest::max_events_option() {
  return count("--max-events", setup.max_events,
               "A thread that needs more events, or choices in ink, is a loopybooby", 1,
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
  return {
      text("--context", "NAME", setup.context, "Start from this context of the world"),
      text("--from", "VERB", setup.from, "Start at this verb in place of the context's, or at this knot"),
      texts("--given", "EFFECT", setup.given, "Change the starting state: 'anger[fred]=0.8'"),
      values("--set", "NAME=VALUE", setup.constants, parse_constant,
             "Override a constant, or an ink VAR or EXTERNAL"),
      nudge_option(nudge),
      text("--subject", "ACTOR", setup.subject,
           "The first event's subject: an actor, or a condition on self"),
      text("--object", "ACTOR", setup.object, "Its object, likewise"),
      texts("--require", "FORMULA", setup.require, "Start only where this holds: 'anger[subject] > 0.5'")};
}

Option StoryRequest::chance_option() {
  const auto parse_chance = [](const std::string& given) {
    Names kinds;
    kinds.add("independent");
    return kinds.add("shipped") == kinds.require(lower_case(given), "kind of chance");
  };
  return value("--chance", "KIND", is_shipped, parse_chance,
               "In ink: independent, or shipped for the engine's 100 seeds")
      .by_default("independent");
}

Options StoryRequest::ink_options() {
  return {chance_option(), count("--max-steps", max_steps,
                                 "In ink, a thread that takes more between two choices is a loopybooby", 1,
                                 ink::max_steps_limit)
                               .by_default(std::to_string(ink::default_max_steps))};
}

Options StoryRequest::sample_options() {
  return {count("--samples", samples, "How many to play, such as 1e9 or 10M", 1, max_samples)
              .by_default(fmt::format("{}, or fewer of a slow ink story", threads::default_threads)),
          seed_option(seed)};
}

Option StoryRequest::player_option() {
  return texts("--player", "WHO", players,
               "Who chooses for the player: written, random, best:X, worst:X or best:X@80%, where X is an "
               "outcome or mean:FORMULA")
      .by_default("written");
}

Options StoryRequest::player_options() {
  const auto parse_effort = [](const std::string& given) {
    constexpr double least = 0.001, most = 1000;
    const double times = parse_number(given);
    if (times < least || times > most) throw Error("'{}' is not from {} to {}", given, least, most);
    return times;
  };
  return {player_option(),
          value("--learn", "N", learn, parse_effort,
                "Learn the player even if the story could be solved, with N times the usual effort")};
}

std::vector<PlayerRequest> StoryRequest::player_requests(const threads::Outline& outline,
                                                         std::vector<std::string>& measures) const {
  std::vector<PlayerRequest> requests;
  for (const std::string& given : players) {
    requests.push_back({threads::parse_play_style(given, outline, measures)});
    if (requests.back().has_aim()) requests.back().learn = learn;
  }
  if (learn && std::ranges::none_of(requests, &PlayerRequest::has_aim))
    throw Error("--learn has no effect without a player who has an aim, such as --player best:ENDING");
  return requests;
}

std::string StoryRequest::idle_set() const {
  for (const auto& [name, value, text] : setup.constants) {
    if (std::ranges::count(setup.constants, name, &threads::Reading::term) > 1)
      return fmt::format("'{}' is set more than once, and only the last value would have an effect", name);
  }
  return "";
}

StoryFile StoryRequest::read(const Host& host) const {
  const Input file = host.open(world);
  const std::string text = file.read_all(io::max_world_bytes);
  if (io::is_ink(text, file.name)) {
    if (nudge != io::sweepweave::Nudge::official)
      throw Error("--additive-nudge is only for SweepWeave projects");
    return {.ink = ink::Story(io::parse_ink(text, world, host.open))};
  }
  story::World read = io::parse_world(text, file.name, nudge);
  host.tell_repairs(world, read.repairs);
  if (host.only_reports) read.trust_ranges();
  return {std::move(read)};
}

std::shared_ptr<const threads::Playable> StoryRequest::playable(StoryFile file, const story::Setup& start,
                                                                const Host& host) const {
  if (file.world) {
    if (is_shipped || max_steps)
      throw Error("{} is only for ink stories", is_shipped ? "--chance" : "--max-steps");
    return std::make_shared<story::Story>(*std::move(file.world), start);
  }
  if (!start.context.empty()) throw Error("an ink story has no contexts; start it at a knot with --from");
  if (!start.given.empty())
    throw Error("--given is only for storyworlds; give a VAR its first value with --set");
  if (!start.subject.empty() || !start.object.empty() || !start.require.empty())
    throw Error(
        "--subject, --object and --require are only for storyworlds; start at a knot with --from, and give a "
        "VAR its first value with --set");
  for (const std::string& warning : file.ink->script().warnings) host.note(warning);
  return std::make_shared<ink::Story>(
      file.ink->with_setup({start.constants, start.from, start.measures,
                            start.max_events > 0 ? start.max_events : ink::default_max_choices,
                            max_steps.value_or(ink::default_max_steps), is_shipped.value_or(false)}));
}

story::World StoryRequest::load_world(const Host& host) const {
  StoryFile file = read(host);
  if (!file.world)
    throw Error(Location{world}, "an ink story has no roles to quicktest; give it to threadtest");
  return *std::move(file.world);
}

StoryRequest::Loaded StoryRequest::load(StoryFile file, const Host& host) const {
  story::Setup measured = setup;
  Loaded loaded;
  for (const std::string& claim : claims)
    loaded.expectations.push_back(threads::parse_expectation(claim, file.outline(), measured.measures));
  loaded.players = player_requests(file.outline(), measured.measures);
  loaded.story = playable(std::move(file), measured, host);
  for (const PlayerRequest& player : loaded.players) players::require_player(*loaded.story, player.style);
  return loaded;
}

}  // namespace oddsmith::run
