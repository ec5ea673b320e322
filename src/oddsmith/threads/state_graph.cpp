#include "oddsmith/threads/state_graph.h"

#include <algorithm>
#include <cmath>

#include "oddsmith/stats/absorption.h"

namespace oddsmith::threads {
namespace {

class Routes {
 public:
  explicit Routes(const StateGraph& graph) : graph_(graph) {}

  Route to(std::uint32_t state) {
    constexpr std::size_t most_events = 1000;
    std::vector<Event> backward;
    if (const auto onward = graph_.chain.from(state).targets; graph_.routes_go_on && !onward.empty())
      backward = graph_.events_between(state, onward[0]);
    std::ranges::reverse(backward);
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
    if (is_new) leg->second = graph_.events_between(graph_.parents[state], state);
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

std::vector<double> chances_from_start(const stats::MarkovChain& chain, const stats::Absorption& absorption) {
  // The start's chances may fall short of 1, by the draws that fail a context, and flow() makes that up.
  std::vector<double> start(chain.size());
  start[0] = 1;
  return absorption.flow(std::move(start));
}

class MeasureSums {
 public:
  explicit MeasureSums(std::size_t measures) : masses_(measures) {}

  void add(std::string_view values, double chance) {
    for (std::vector<stats::Mass>& masses : masses_) {
      // What is possible stays so.
      for (const stats::Mass& mass : take_measure(values))
        masses.push_back({mass.value, std::max(mass.chance * chance, 1e-300)});
    }
  }

  std::vector<ExactMeasure> measures() && {
    std::vector<ExactMeasure> all;
    for (std::vector<stats::Mass>& masses : masses_) {
      ExactMeasure& measure = all.emplace_back();
      stats::gather(masses);
      if (!masses.empty() && std::isnan(masses.back().value)) {
        measure.not_finite = masses.back().chance;
        masses.pop_back();
      }
      for (const stats::Mass& mass : masses) measure.finite += mass.chance;
      measure.values = stats::ExactDistribution(std::move(masses));
    }
    return all;
  }

 private:
  std::vector<std::vector<stats::Mass>> masses_;
};

}  // namespace

void append_measure(std::string& key, std::vector<stats::Mass>& masses) {
  stats::gather(masses);
  const auto count = static_cast<std::uint32_t>(masses.size());
  key.append(reinterpret_cast<const char*>(&count), sizeof count);
  key.append(reinterpret_cast<const char*>(masses.data()), count * sizeof(stats::Mass));
}

std::vector<stats::Mass> take_measure(std::string_view& values) {
  std::uint32_t count = 0;
  values.remove_prefix(values.copy(reinterpret_cast<char*>(&count), sizeof count));
  std::vector<stats::Mass> masses(count);
  values.remove_prefix(values.copy(reinterpret_cast<char*>(masses.data()), count * sizeof(stats::Mass)));
  return masses;
}

Solution solve(const StateGraph& graph, std::vector<double>* visits) {
  const stats::MarkovChain& chain = graph.chain;
  const stats::Absorption absorption(chain);
  const std::vector<double> chances = chances_from_start(chain, absorption);
  const std::vector<double> events = events_on_arrival(chain, absorption, chances);
  if (visits != nullptr) *visits = chances;

  // Name the traps
  struct Arrivals {
    double probability = 0, events = 0;
    std::uint32_t first_state = ~0U;
  };
  std::map<std::pair<Outcome::Kind, int>, Arrivals> by_outcome;
  std::map<std::vector<int>, Arrivals> by_loop;
  Arrivals ended;
  MeasureSums sums(graph.measures);
  for (const std::span<const std::uint32_t> trap : absorption.traps()) {
    const auto add_to = [&](Arrivals& arrivals) {
      for (const std::uint32_t state : trap) arrivals.probability += chances[state];
      arrivals.events += events[trap[0]];
      arrivals.first_state = std::min(arrivals.first_state, trap[0]);
    };
    if (const std::optional<End> end = graph.end_at(trap[0])) {
      add_to(by_outcome[{end->outcome.kind, end->outcome.verb}]);
      add_to(ended);
      sums.add(end->values, chances[trap[0]]);
    } else {
      add_to(by_loop[graph.verbs_within(trap)]);
    }
  }

  std::vector<std::pair<Fate, std::uint32_t>> fates;
  for (const auto& [outcome, arrivals] : by_outcome) {
    fates.emplace_back(Fate{{outcome.first, outcome.second}, arrivals.probability}, arrivals.first_state);
    if (arrivals.probability > 0) fates.back().first.mean_length = arrivals.events / arrivals.probability;
  }
  std::vector<std::pair<EndlessLoop, std::uint32_t>> loops;
  Arrivals looping;
  for (const auto& [verbs, arrivals] : by_loop) {
    loops.emplace_back(EndlessLoop{verbs, arrivals.probability}, arrivals.first_state);
    looping.probability += arrivals.probability;
    looping.first_state = std::min(looping.first_state, arrivals.first_state);
  }
  if (!loops.empty())
    fates.emplace_back(Fate{{Outcome::Kind::loopybooby}, looping.probability}, looping.first_state);

  Routes routes(graph);
  return Solution{
      .states = chain.size(),
      .fates = likeliest_first(std::move(fates), routes),
      .loops = likeliest_first(std::move(loops), routes),
      .mean_length = ended.probability > 0 ? std::optional(ended.events / ended.probability) : std::nullopt,
      .measures = std::move(sums).measures()};
}

stats::MarkovChain StateGraph::padded_chain() const {
  stats::MarkovChain padded = chain;
  while (padded.size() < parents.size()) padded.add_state({});
  return padded;
}

MeasuresSoFar measures_so_far(const StateGraph& graph) {
  const stats::MarkovChain chain = graph.padded_chain();
  const stats::Absorption absorption(chain);
  const std::vector<double> chances = chances_from_start(chain, absorption);
  MeasureSums sums(graph.measures);
  double unended = 0;
  for (const std::span<const std::uint32_t> trap : absorption.traps()) {
    if (const std::optional<End> end = graph.end_at(trap[0])) {
      sums.add(end->values, chances[trap[0]]);
    } else {
      for (const std::uint32_t state : trap) unended += chances[state];
    }
  }
  return {std::move(sums).measures(), unended};
}

}  // namespace oddsmith::threads
