#include "oddsmith/story/exact/exact.h"

#include <algorithm>
#include <set>

#include "oddsmith/stats/absorption.h"
#include "oddsmith/story/exact/state_space.h"
#include "oddsmith/story/unmet_context.h"

namespace oddsmith::story::exact {
namespace {

class Routes {
 public:
  explicit Routes(StateSpace& space) : space_(space) {}

  Route to(std::uint32_t state) {
    constexpr std::size_t most_events = 1000;
    std::vector<Event> backward;
    for (; state != 0 && backward.size() <= most_events; state = space_.parents()[state]) {
      const std::vector<Event>& events = last_leg(state);
      backward.insert(backward.end(), events.rbegin(), events.rend());
    }
    if (backward.size() > most_events) return std::nullopt;
    return std::vector<Event>(backward.rbegin(), backward.rend());
  }

 private:
  const std::vector<Event>& last_leg(std::uint32_t state) {
    const auto [leg, is_new] = legs_.try_emplace(state);
    std::vector<Event>& events = leg->second;
    if (!is_new) return events;
    space_.explorer().for_each_way(space_.keys()[space_.parents()[state]], [&](const Way& way) {
      events = way.events;
      return way.to != space_.keys()[state];
    });
    return events;
  }

  StateSpace& space_;
  std::map<std::uint32_t, std::vector<Event>> legs_;
};

// Sorts things that each have a probability and a first state, and gives the rarest a route.
template <class Finding>
std::vector<Finding> likeliest_first(std::vector<std::pair<Finding, std::uint32_t>> found, Routes& routes) {
  constexpr std::size_t most_routes = 100;
  std::ranges::sort(found, {},
                    [](const auto& each) { return std::pair(-each.first.probability, each.second); });
  std::vector<Finding> sorted;
  for (auto& [finding, state] : found) {
    if (found.size() - sorted.size() <= most_routes) finding.route = routes.to(state);
    sorted.push_back(std::move(finding));
  }
  return sorted;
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

// The events so far, summed over all arrivals at each state, flow through the chain just as chance does.
std::vector<double> events_on_arrival(const stats::MarkovChain& chain, const stats::Absorption& absorption,
                                      const std::vector<double>& visits) {
  std::vector<double> added(chain.size());
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    if (absorption.is_trapped(state)) continue;
    for (const stats::Transition& step : chain.from(state))
      added[step.to] += visits[state] * step.chance * step.label;
  }
  return absorption.flow(std::move(added));
}

}  // namespace

void Solution::judge(const threads::Expectation& claim) {
  // However rare, an outcome that is possible keeps its share above 0 and the others' below 1.
  double claimed = 0, others = 0;
  for (const Fate& fate : fates)
    (claim.is_about(fate.outcome) ? claimed : others) += std::max(fate.probability, 1e-300);
  const double probability = others > 0 ? std::min(claimed, 1 - 0x1p-53) : 1;
  verdicts.push_back({claim.text, probability, claim.admits(probability)});
}

std::optional<Solution> solve(const Story& story, std::uint64_t max_states,
                              const parallel::Control& control) {
  const Plan plan(story);
  StateSpace space(plan, max_states);
  if (!space.explore(control)) return std::nullopt;
  const stats::MarkovChain& chain = space.chain();
  if (chain.from(0).empty()) {
    throw UnmetContext(fmt::format("context '{}' can never be met", story.opening.name),
                       scalar::Player::unmet_conditions(story), story.opening.location);
  }

  // Solve. The start's chances fall short of 1 by the draws that fail the context, and flow() makes that up.
  const stats::Absorption absorption(chain);
  std::vector<double> start(chain.size());
  start[0] = 1;
  const std::vector<double> chances = absorption.flow(std::move(start));
  const std::vector<double> events = events_on_arrival(chain, absorption, chances);

  // Name the traps
  std::vector<std::pair<Fate, std::uint32_t>> fates;
  std::vector<std::pair<EndlessLoop, std::uint32_t>> loops;
  std::map<std::vector<int>, std::size_t> loop_places;
  double ended = 0, events_if_ended = 0, looping = 0;
  std::uint32_t first_looping = ~0U;
  for (const std::span<const std::uint32_t> trap : absorption.traps()) {
    double probability = 0;
    for (const std::uint32_t state : trap) probability += chances[state];
    if (const std::optional<Outcome> outcome = outcome_at(story.world, space.keys()[trap[0]])) {
      fates.emplace_back(Fate{*outcome, probability}, trap[0]);
      if (probability > 0) fates.back().first.mean_length = events[trap[0]] / probability;
      ended += probability;
      events_if_ended += events[trap[0]];
      continue;
    }
    const auto [place, is_new] = loop_places.try_emplace(verbs_within(trap, space), loops.size());
    if (is_new) loops.emplace_back(EndlessLoop{place->first}, trap[0]);
    auto& [loop, first_state] = loops[place->second];
    loop.probability += probability;
    first_state = std::min(first_state, trap[0]);
    looping += probability;
    first_looping = std::min(first_looping, trap[0]);
  }
  if (!loops.empty()) fates.emplace_back(Fate{{Outcome::Kind::loopybooby}, looping}, first_looping);

  const ThreadTally seen = space.seen();
  Routes routes(space);
  return Solution{.states = chain.size(),
                  .fates = likeliest_first(std::move(fates), routes),
                  .loops = likeliest_first(std::move(loops), routes),
                  .mean_length = ended > 0 ? std::optional(events_if_ended / ended) : std::nullopt,
                  .coverage = coverage_of(story.world, seen),
                  .faults = seen.faults};
}

}  // namespace oddsmith::story::exact
