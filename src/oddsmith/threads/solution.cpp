#include "oddsmith/threads/solution.h"

#include <algorithm>

#include "oddsmith/stats/absorption.h"

namespace oddsmith::threads {
namespace {

class Routes {
 public:
  explicit Routes(const StateGraph& graph) : graph_(graph) {}

  Route to(std::uint32_t state) {
    constexpr std::size_t most_events = 1000;
    std::vector<Event> backward;
    for (; state != 0 && backward.size() <= most_events; state = graph_.parents[state]) {
      const std::vector<Event>& events = last_leg(state);
      backward.insert(backward.end(), events.rbegin(), events.rend());
    }
    if (backward.size() > most_events) return std::nullopt;
    return std::vector<Event>(backward.rbegin(), backward.rend());
  }

 private:
  const std::vector<Event>& last_leg(std::uint32_t state) {
    const auto [leg, is_new] = legs_.try_emplace(state);
    if (is_new) leg->second = graph_.events_from_parent(state);
    return leg->second;
  }

  const StateGraph& graph_;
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

void Solution::judge(const Expectation& claim) {
  // However rare, an outcome that is possible keeps its share above 0 and the others' below 1.
  double claimed = 0, others = 0;
  for (const Fate& fate : fates)
    (claim.is_about(fate.outcome) ? claimed : others) += std::max(fate.probability, 1e-300);
  const double probability = others > 0 ? std::min(claimed, 1 - 0x1p-53) : 1;
  verdicts.push_back({claim.text, probability, claim.admits(probability)});
}

Solution solve(const StateGraph& graph) {
  const stats::MarkovChain& chain = graph.chain;
  // The start's chances may fall short of 1, by the draws that fail a context, and flow() makes that up.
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
    if (const std::optional<Outcome> outcome = graph.outcome_at(trap[0])) {
      fates.emplace_back(Fate{*outcome, probability}, trap[0]);
      if (probability > 0) fates.back().first.mean_length = events[trap[0]] / probability;
      ended += probability;
      events_if_ended += events[trap[0]];
      continue;
    }
    const auto [place, is_new] = loop_places.try_emplace(graph.verbs_within(trap), loops.size());
    if (is_new) loops.emplace_back(EndlessLoop{place->first}, trap[0]);
    auto& [loop, first_state] = loops[place->second];
    loop.probability += probability;
    first_state = std::min(first_state, trap[0]);
    looping += probability;
    first_looping = std::min(first_looping, trap[0]);
  }
  if (!loops.empty()) fates.emplace_back(Fate{{Outcome::Kind::loopybooby}, looping}, first_looping);

  Routes routes(graph);
  return Solution{.states = chain.size(),
                  .fates = likeliest_first(std::move(fates), routes),
                  .loops = likeliest_first(std::move(loops), routes),
                  .mean_length = ended > 0 ? std::optional(events_if_ended / ended) : std::nullopt};
}

}  // namespace oddsmith::threads
