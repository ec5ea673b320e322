#include "oddsmith/stats/absorption.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "oddsmith/base/error.h"

namespace oddsmith::stats {
namespace {

constexpr std::uint32_t no_place = ~0U;

// The entries that elimination can fill, going forward or backward, whichever gives fewer.
double envelope_of(const MarkovChain& chain) {
  std::vector<std::uint32_t> lowest(chain.size());
  std::iota(lowest.begin(), lowest.end(), 0);
  std::vector<std::uint32_t> highest = lowest;
  for (std::uint32_t from = 0; from < chain.size(); ++from) {
    for (const Transition& step : chain.from(from)) {
      if (step.to == no_place) continue;
      const auto [low, high] = std::minmax(from, step.to);
      lowest[high] = std::min(lowest[high], low);
      highest[low] = std::max(highest[low], high);
    }
  }
  double forward = 0, backward = 0;
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    forward += state - lowest[state];
    backward += highest[state] - state;
  }
  return std::min(forward, backward);
}

double chance_of_moving(const MarkovChain& chain, std::uint32_t state) {
  double moving = 0;
  for (const Transition& step : chain.from(state)) moving += step.to == state ? 0 : step.chance;
  return moving;
}

// Calls `sweep` until it gives a remainder under 1e-16 of the total. False if that dwindles too slowly for
// the steps allowed.
template <class Sweep>
bool sweep_until_spent(const MarkovChain& chain, double total, const Sweep& sweep) {
  constexpr std::uint64_t steps_a_stage = 250'000'000;  // to shrink the remainder a hundredfold
  std::uint64_t steps_a_sweep = 0;
  for (std::uint32_t state = 0; state < chain.size(); ++state) steps_a_sweep += chain.from(state).size();
  double allowed = total;
  for (std::uint64_t steps = steps_a_sweep;; steps += steps_a_sweep) {
    const double remainder = sweep();
    if (remainder <= total * 1e-16) return true;
    if (steps < steps_a_stage) continue;
    steps = 0;
    allowed /= 100;
    if (remainder > allowed) return false;
  }
}

std::vector<double> stays_in(const MarkovChain& chain) {
  std::vector<double> stays(chain.size());
  for (std::uint32_t state = 0; state < chain.size(); ++state)
    stays[state] = 1 / chance_of_moving(chain, state);
  return stays;
}

// Gauss-Seidel, as chance passed on from state to state. What has yet to leave bounds the error.
std::optional<std::vector<double>> visits_by_passing_on(const MarkovChain& chain,
                                                        std::vector<double> waiting) {
  const std::vector<double> stays = stays_in(chain);
  std::vector<double> visits(chain.size());
  const auto sweep = [&] {
    for (std::uint32_t state = 0; state < chain.size(); ++state) {
      const double more = std::exchange(waiting[state], 0) * stays[state];
      visits[state] += more;
      for (const Transition& step : chain.from(state)) {
        if (step.to != state && step.to != no_place) waiting[step.to] += more * step.chance;
      }
    }
    return std::accumulate(waiting.begin(), waiting.end(), 0.0);
  };
  if (!sweep_until_spent(chain, std::accumulate(waiting.begin(), waiting.end(), 0.0), sweep))
    return std::nullopt;
  return visits;
}

// Likewise from the ends backward. It goes on while a small sum is still growing.
std::optional<std::vector<double>> gains_by_passing_back(const MarkovChain& chain,
                                                         std::vector<double> gains) {
  const std::vector<double> stays = stays_in(chain);
  std::vector<double> sums(chain.size()), unended(chain.size(), 1);
  const auto sweep = [&] {
    double remainder = 0;
    for (auto state = static_cast<std::uint32_t>(chain.size()); state-- > 0;) {
      double sum = gains[state], going_on = 0;
      for (const Transition& step : chain.from(state)) {
        if (step.to == state || step.to == no_place) continue;
        sum += step.chance * sums[step.to];
        going_on += step.chance * unended[step.to];
      }
      const bool has_grown = std::exchange(sums[state], sum * stays[state]) < sum * stays[state];
      unended[state] = going_on * stays[state];
      remainder = std::max({remainder, unended[state], has_grown ? 2e-16 : 0});
    }
    return remainder;
  };
  if (!sweep_until_spent(chain, 1, sweep)) return std::nullopt;
  return sums;
}

// Elimination suits a long and thin part, and sweeping suits a tangled one, which walks soon leave.
template <auto BySweeping, auto ByElimination>
std::vector<double> solve_within(const MarkovChain& part, const std::vector<double>& amounts) {
  constexpr double cheap_envelope = 2e6, largest_envelope = 1e8;
  const double envelope = envelope_of(part);
  if (envelope > cheap_envelope) {
    if (auto solved = BySweeping(part, amounts)) return std::move(*solved);
  }
  if (envelope <= largest_envelope) return ByElimination(part, amounts);
  throw Error("{} states all lead to each other and are left only slowly, which is too much to solve",
              part.size());
}

}  // namespace

Absorption::Absorption(const MarkovChain& chain) : chain_(chain), part_of_(chain.size(), no_place) {
  find_parts();
  for (std::size_t part = 0; part + 1 < part_ends_.size(); ++part) {
    is_trap_.push_back(std::ranges::all_of(members(part), [&](std::uint32_t state) {
      return std::ranges::all_of(chain.from(state),
                                 [&](const Transition& step) { return part_of_[step.to] == part; });
    }));
    if (is_trap_.back()) traps_.push_back(members(part));
  }
}

// Tarjan's algorithm, with a stack of its own.
void Absorption::find_parts() {
  struct Visit {
    std::uint32_t state, lowest, next_step;
  };
  std::vector<Visit> path;
  std::vector<std::uint32_t> open, place(chain_.size(), no_place);  // a state's place in `open`
  const auto enter = [&](std::uint32_t state) {
    place[state] = static_cast<std::uint32_t>(open.size());
    open.push_back(state);
    path.push_back({state, place[state], 0});
  };
  for (std::uint32_t root = 0; root < chain_.size(); ++root) {
    if (place[root] == no_place) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      if (const auto targets = chain_.from(visit.state).targets; visit.next_step < targets.size()) {
        const std::uint32_t to = targets[visit.next_step++];
        if (place[to] == no_place) {
          enter(to);
        } else if (part_of_[to] == no_place) {
          visit.lowest = std::min(visit.lowest, place[to]);
        }
        continue;
      }
      const Visit done = visit;
      path.pop_back();
      if (done.lowest < place[done.state]) {
        path.back().lowest = std::min(path.back().lowest, done.lowest);
        continue;
      }
      std::sort(open.begin() + done.lowest, open.end());
      for (const std::uint32_t state : std::span(open).subspan(done.lowest)) {
        part_of_[state] = static_cast<std::uint32_t>(part_ends_.size() - 1);
        states_.push_back(state);
      }
      part_ends_.push_back(static_cast<std::uint32_t>(states_.size()));
      open.resize(done.lowest);
    }
  }
}

// Turns the arrivals at the part's states into visits, or their gains into sums.
void Absorption::solve_part(std::size_t part, std::vector<double>& amounts, PartSolver solver) const {
  const std::span<const std::uint32_t> states = members(part);
  if (states.size() == 1) {
    amounts[states[0]] /= chance_of_moving(chain_, states[0]);
    return;
  }
  MarkovChain within;
  std::vector<double> arrivals;
  std::vector<Transition> steps;
  for (const std::uint32_t state : states) {
    steps.assign(chain_.from(state).begin(), chain_.from(state).end());
    for (Transition& step : steps) {
      step.to = part_of_[step.to] == part
                    ? static_cast<std::uint32_t>(std::ranges::lower_bound(states, step.to) - states.begin())
                    : no_place;
    }
    within.add_state(steps);
    arrivals.push_back(amounts[state]);
  }
  // Scaled to 1, as a part that is hardly ever reached would otherwise underflow.
  const double most = std::ranges::max(arrivals);
  if (most == 0) return;
  for (double& arrival : arrivals) arrival /= most;
  const std::vector<double> visits = solver(within, arrivals);
  for (std::size_t i = 0; i < states.size(); ++i) amounts[states[i]] = visits[i] * most;
}

std::vector<double> Absorption::flow(std::vector<double> arrivals) const {
  for (std::size_t part = is_trap_.size(); part-- > 0;) {
    if (is_trap_[part]) continue;
    solve_part(part, arrivals, solve_within<visits_by_passing_on, visits_before_leaving>);
    for (const std::uint32_t state : members(part)) {
      for (const Transition& step : chain_.from(state)) {
        if (part_of_[step.to] != part) arrivals[step.to] += arrivals[state] * step.chance;
      }
    }
  }
  return arrivals;
}

std::vector<double> Absorption::gather(std::vector<double> gains) const {
  for (std::size_t part = 0; part < part_count(); ++part) {
    for (const std::uint32_t state : members(part)) {
      if (is_trap_[part]) gains[state] = 0;
      for (const Transition& step : chain_.from(state)) {
        if (part_of_[step.to] != part) gains[state] += step.chance * gains[step.to];
      }
    }
    if (!is_trap_[part]) solve_part(part, gains, solve_within<gains_by_passing_back, gains_before_leaving>);
  }
  return gains;
}

}  // namespace oddsmith::stats
