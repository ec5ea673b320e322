// A sampler as one item sees it: a Markov chain whose every transition is a hit or a miss.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "oddsmith/odds/runs.h"
#include "oddsmith/stats/markov.h"

namespace oddsmith::odds {

// A transition's label is the run that it lengthens.
inline constexpr auto miss_label = static_cast<std::uint32_t>(Run::drought);
inline constexpr auto hit_label = static_cast<std::uint32_t>(Run::streak);

struct StateChance {
  std::uint32_t state = 0;
  double chance = 0;
};

using Spread = std::vector<StateChance>;

// Every state can be reached, and every transition can happen, even if its chance has rounded to 0.
struct HitChain {
  stats::MarkovChain states = {};
  Spread start = {{0, 1}};  // of a new player
  std::uint32_t home = 0;   // a state to which the sampler keeps coming back
};

// Empty where there is no bound.
std::optional<std::uint64_t> longest_run(const HitChain& chain, Run run);

// `shares` is the stationary distribution.
Rate long_run_rate(const HitChain& chain, const std::vector<double>& shares);

// These two are empty if the budget runs out. The rate must be uncertain.
std::optional<RunOdds> chain_runs(const HitChain& chain, const std::vector<double>& shares, Budget& budget);
std::optional<double> chain_chance(const HitChain& chain, RunQuestion question, Budget& budget);

}  // namespace oddsmith::odds
