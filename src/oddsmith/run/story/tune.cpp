#include "oddsmith/run/story/tune.h"

#include <cmath>
#include <set>

#include "oddsmith/base/error.h"
#include "oddsmith/run/ranges.h"
#include "oddsmith/story/quicktest.h"
#include "oddsmith/threads/claims.h"

namespace oddsmith::run {
namespace {

tuner::Dial parse_dial(std::string_view given, const threads::Playable& story) {
  const auto [name, ends] = split_named(given, "tiring=0:1");
  const Range range = parse_range(ends, Numbers::real);
  tuner::Dial dial = {name, {range.low, range.high}, story.adjustable(name)};
  if (finite_float(range.low) >= finite_float(range.high))
    throw Error("in '{}': the range must run from low to high", given);
  // Whoever gives a fraction as an end wants fractions.
  dial.start.is_whole =
      dial.start.is_whole && range.low == std::floor(range.low) && range.high == std::floor(range.high);
  return dial;
}

// An option whose share in a quicktest is a target.
struct Aim {
  story::RoleRef role;
  std::size_t option = 0;
  std::size_t target = 0;
};

Aim aim_at_option(std::string_view name, const StoryFile& file) {
  const threads::Outline& outline = file.outline();
  if (outline.is_script) throw Error("an ink story has no quicktest; aim at an outcome or at a mean");
  std::vector<std::string> known;
  for (int verb = 0; verb < outline.place_count(); ++verb) {
    for (int place = 0; const threads::Role& role : outline.places[verb].roles) {
      for (std::size_t option = 0; option < role.options.size(); ++option) {
        if (known.emplace_back(outline.option_name(verb, role, role.options[option])) == name)
          return {{verb, place}, option};
      }
      ++place;
    }
  }
  for (std::size_t scene = 0; file.world && file.world->director.as_role && scene < file.world->scenes.size();
       ++scene) {
    if (known.emplace_back("director/" + outline.places[file.world->scenes[scene]].name) == name)
      return {{story::start_verb}, scene};
  }
  throw Error(unknown_name("option", name, known));
}

tuner::OptionCounts quicktest_options(const story::World& world, story::Setup setup,
                                      const std::vector<Aim>& aims, const threads::Constants& constants,
                                      std::uint64_t seed, std::uint64_t samples,
                                      const parallel::Control& control) {
  std::set<std::string> names;
  for (const Aim& aim : aims) names.insert(world.role_name(aim.role.verb, aim.role.in(world)));
  setup.constants.insert(setup.constants.end(), constants.begin(), constants.end());
  const story::Story story(world, setup.for_quicktest());
  const std::vector<story::RoleTally> pies = quicktest(
      story, roles_to_test(story, {names.begin(), names.end()}), false, seed, {0, samples}, control);
  tuner::OptionCounts counts = {std::vector<std::uint64_t>(aims.back().target + 1),
                                std::vector<stats::Sighting>(story.world.sources.size())};
  for (const Aim& aim : aims)
    counts.by_target[aim.target] =
        std::ranges::find(pies, aim.role, &story::RoleTally::role)->by_option(world, 0)[aim.option];
  for (const story::RoleTally& pie : pies) threads::merge_into(counts.faults, pie.faults);
  return counts;
}

void add_quicktests(tuner::TuneRequest& search, const story::World& world, const story::Setup& setup,
                    const std::vector<Aim>& aims) {
  if (aims.size() == search.targets.size() && setup.max_events != 0)
    throw Error("--max-events has no effect when every target is an option's share in a quicktest");
  std::vector<story::RoleRef> roles(aims.size());
  std::ranges::transform(aims, roles.begin(), &Aim::role);
  refuse_if_any(story::misleading_self({world, setup}, roles));
  search.count_options = std::bind_front(quicktest_options, world, setup, aims);
}

// A quicktest makes a role's choice as it is written, whoever plays the threads.
void refuse_idle_player(const tuner::TuneRequest& search, const std::vector<Aim>& aims,
                        const threads::PlayStyle& style) {
  if (style.kind == threads::PlayStyle::Kind::written) return;
  if (aims.size() == search.targets.size())
    throw Error("--player has no effect when every target is an option's share in a quicktest");
  for (const Aim& aim : aims) {
    if (aim.role.verb != story::start_verb &&
        search.story->outline().places[aim.role.verb].roles[aim.role.role].is_player)
      throw Error("'{}' is about a choice as it is written, which --player {} overrules",
                  search.targets[aim.target].claim.text, style.text);
  }
}

TuneResult tuned(tuner::TuneRequest search, const PlayerRequest* wanted, const parallel::Control& control) {
  std::optional<FoundPlayer> player;
  if (wanted != nullptr && wanted->has_aim()) {
    search.player = wanted->style;
    search.effort = wanted->effort();
  } else if (wanted != nullptr) {
    player = wanted->find(search.story, search.seed, {});
    search.story = player->story;
  }
  tuner::Tuning tuning = tuner::tune(search, control);
  if (tuning.player) player = {*tuning.player, wanted->learn};
  const Status status = status_of(tuning.cancelled, !tuning.met());
  return {std::move(search), std::move(tuning), status, std::move(player)};
}

}  // namespace

Options TuneRequest::options() {
  return {
      world_option().required(),
      max_events_option(),
      texts("--vary", "NAME=LOW:HIGH", dials, "A constant, or an ink VAR, to tune, and its range").required(),
      texts("--target", "CLAIM", targets, "What should hold: 'ending:flee=15%' or 'loopybooby<0.1%'")
          .required(),
      start_options(),
      ink_options(),
      sample_options(),
      player_options()};
}

TuneResult perform(const TuneRequest& request, const Host& host) {
  refuse_if_any(request.idle_set());
  if (request.dials.size() > tuner::TuneRequest::most_dials)
    throw Error("--vary is over the limit of {} constants", tuner::TuneRequest::most_dials);
  const StoryFile file = request.read(host);
  story::Setup setup = request.setup;
  tuner::TuneRequest search = {.seed = request.seed};
  std::vector<Aim> aims;
  for (const std::string& given : request.targets) {
    // "option:insult/target/slap=30%"
    constexpr std::string_view prefix = "option:";
    const bool is_of_option = trim(given).starts_with(prefix);
    const auto read_option = [&](threads::Expectation& /*claim*/, std::string_view subject) {
      aims.push_back(aim_at_option(trim(subject.substr(prefix.size())), file));
      aims.back().target = search.targets.size();
    };
    search.targets.push_back({is_of_option
                                  ? threads::parse_claim(given, read_option)
                                  : threads::parse_expectation(given, file.outline(), setup.measures),
                              is_of_option});
  }
  const std::vector<PlayerRequest> wanted = request.player_requests(file.outline(), setup.measures);
  search.story = request.playable(file, setup, host);
  for (const PlayerRequest& player : wanted) {
    players::require_player(*search.story, player.style);
    refuse_idle_player(search, aims, player.style);
  }
  search.samples = request.samples ? *request.samples : search.story->usual_threads();
  search.has_usual_samples = !request.samples;
  for (const std::string& given : request.dials) {
    const tuner::Dial dial = parse_dial(given, *search.story);
    if (std::ranges::count(search.dials, dial.constant, &tuner::Dial::constant) > 0)
      throw Error("--vary names '{}' twice", dial.constant);
    search.dials.push_back(dial);
  }
  if (!aims.empty()) add_quicktests(search, *file.world, setup, aims);
  return tuned(std::move(search), wanted.empty() ? nullptr : &wanted[request.whose_turn], host.control());
}

}  // namespace oddsmith::run
