#include "oddsmith/run/story/tune.h"

#include "oddsmith/base/error.h"
#include "oddsmith/run/ranges.h"
#include "oddsmith/story/quicktest.h"
#include "oddsmith/threads/claims.h"

namespace oddsmith::run {
namespace {

story::Dial parse_dial(std::string_view given, const story::World& world) {
  const auto [name, ends] = split_named(given, "tiring=0:1");
  const Range range = parse_range(ends, Numbers::real);
  if (world.names.variables.find(name)) throw Error("'{}' is a variable; only a constant can be tuned", name);
  if (finite_float(range.low) >= finite_float(range.high))
    throw Error("in '{}': the range must run from low to high", given);
  return {world.names.constants.require(name, "constant"), {range.low, range.high}};
}

void aim_at_option(story::Target& target, std::string_view name, const threads::Outline& outline) {
  std::vector<std::string> known;
  for (int verb = 0; verb < outline.place_count(); ++verb) {
    for (int place = 0; const threads::Role& role : outline.places[verb].roles) {
      target.role = {verb, place++};
      for (target.option = 0; target.option < role.options.size(); ++target.option) {
        if (known.emplace_back(outline.option_name(verb, role, role.options[target.option])) == name) return;
      }
    }
  }
  throw Error(unknown_name("option", name, known));
}

// An expectation, or an option's share in a quicktest: "option:insult/target/slap=30%".
story::Target parse_target(std::string_view given, const threads::Outline& outline,
                           std::vector<std::string>& measures) {
  constexpr std::string_view prefix = "option:";
  if (!trim(given).starts_with(prefix)) return {threads::parse_expectation(given, outline, measures)};
  story::Target target;
  target.claim = threads::parse_claim(given, [&](threads::Expectation& /*claim*/, std::string_view subject) {
    aim_at_option(target, trim(subject.substr(prefix.size())), outline);
  });
  return target;
}

void refuse_idle_flags(const TuneRequest& request, const story::World& world,
                       const story::TuneRequest& search) {
  refuse_if_any(request.idle_set());
  std::vector<story::RoleRef> roles;
  for (const story::Target& target : search.targets) {
    if (target.role) roles.push_back(*target.role);
  }
  if (roles.size() == search.targets.size() && request.setup.max_events != 0)
    throw Error("--max-events has no effect when every target is an option's share in a quicktest");
  refuse_if_any(story::misleading_self({world, search.setup}, roles));
}

}  // namespace

Options TuneRequest::options() {
  return {world_option().required(),
          max_events_option(),
          texts("--vary", "NAME=LOW:HIGH", dials, "A constant to tune, and its range").required(),
          texts("--target", "CLAIM", targets, "What should hold: 'ending:flee=15%' or 'loopybooby<0.1%'")
              .required(),
          start_options(),
          sample_options()};
}

TuneResult perform(const TuneRequest& request, const Host& host) {
  TuneResult result = {request.load_world(host),
                       {request.setup, {}, {}, request.seed, request.samples.value_or(default_samples)}};
  story::TuneRequest& search = result.request;
  if (request.dials.size() > story::TuneRequest::most_dials)
    throw Error("--vary is over the limit of {} constants", story::TuneRequest::most_dials);
  for (const std::string& given : request.dials) {
    const story::Dial dial = parse_dial(given, result.world);
    if (std::ranges::count(search.dials, dial.constant, &story::Dial::constant) > 0)
      throw Error("--vary names '{}' twice", result.world.names.constants[dial.constant]);
    search.dials.push_back(dial);
  }
  for (const std::string& given : request.targets)
    search.targets.push_back(parse_target(given, result.world, search.setup.measures));
  refuse_idle_flags(request, result.world, search);
  result.tuning = story::tune(result.world, search, host.control());
  result.status = status_of(result.tuning.cancelled, !result.tuning.met());
  result.world = story::Story(std::move(result.world), search.setup).world;
  return result;
}

}  // namespace oddsmith::run
