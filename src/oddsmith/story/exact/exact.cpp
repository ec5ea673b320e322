#include "oddsmith/story/exact/exact.h"

#include <set>

#include "oddsmith/story/exact/state_space.h"
#include "oddsmith/story/unmet_context.h"

namespace oddsmith::story::exact {
namespace {

std::vector<Event> events_from_parent(StateSpace& space, std::uint32_t state) {
  std::vector<Event> events;
  space.explorer().for_each_way(space.keys()[space.parents()[state]], [&](const Way& way) {
    events = way.events;
    return way.to != space.keys()[state];
  });
  return events;
}

std::vector<int> verbs_within(std::span<const std::uint32_t> states, StateSpace& space) {
  std::set<int> verbs;
  for (const std::uint32_t state : states) {
    space.explorer().for_each_way(space.keys()[state], [&verbs](const Way& way) {
      for (const Event& event : way.events) verbs.insert(event.verb);
      return true;
    });
  }
  return {verbs.begin(), verbs.end()};
}

}  // namespace

std::optional<threads::Solution> solve(const Story& story, std::uint64_t max_states,
                                       const parallel::Control& control) {
  const Plan plan(story);
  StateSpace space(plan, max_states);
  if (!space.explore(control)) return std::nullopt;
  const stats::MarkovChain& chain = space.chain();
  if (chain.from(0).empty()) {
    throw UnmetContext(fmt::format("{} can never be met", story.opening_name()),
                       scalar::Player::unmet_conditions(story), story.opening.location);
  }

  threads::Solution solution =
      threads::solve({chain, space.parents(),
                      [&](std::uint32_t state) { return outcome_at(story.world, space.keys()[state]); },
                      std::bind_front(events_from_parent, std::ref(space)),
                      [&](std::span<const std::uint32_t> states) { return verbs_within(states, space); }});
  const ThreadTally seen = space.seen();
  solution.coverage = coverage_of(story.world, seen);
  solution.faults = seen.faults;
  return solution;
}

}  // namespace oddsmith::story::exact
