// The Markov chain of each sampler that has a memory. Items of equal weight are alike, so one chain serves
// them all, and the other items count only by their weight.
#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "oddsmith/odds/hit_chain.h"
#include "oddsmith/sampling/accumulator.h"
#include "oddsmith/sampling/bag.h"
#include "oddsmith/sampling/pity.h"
#include "oddsmith/sampling/reroll.h"

namespace oddsmith::odds {

// Over all the chains of one sampler. A chain that is dense with cycles is much slower to solve.
inline constexpr std::uint64_t max_states = 2'000'000;
inline constexpr std::uint64_t max_no_repeat_states = 200'000;
inline constexpr std::uint64_t max_reroll_states = 20'000;

// Throws Error, with the advice, if `states` is over the limit.
void check_states(double states, std::uint64_t limit, std::string_view advice);

struct WeightGroup {
  double weight = 0;
  std::uint32_t items = 0;
};

// The weights above 0, heaviest first.
std::vector<WeightGroup> group_weights(std::vector<double> weights);

// One chain for each group.
std::vector<HitChain> bag_chains(const std::vector<WeightGroup>& counts, sampling::Refill refill);
std::vector<HitChain> urn_chains(const std::vector<WeightGroup>& weights);
std::vector<HitChain> reroll_chains(const std::vector<WeightGroup>& chances, sampling::RerollRules rules);

// A drought whose chance is under 1e-300 is cut short, so the longest is not this chain's but pity_drought's.
HitChain pity_chain(const sampling::PityRules& rules);
std::optional<std::uint64_t> pity_drought(const sampling::PityRules& rules);

HitChain accumulator_chain(const sampling::Accumulator& accumulator);

// The same chain as the item "miss" sees it.
HitChain opposite(const HitChain& chain);

// Numbers a sampler's states as they are first reached, starting with `start`.
template <class State>
class ChainBuilder {
 public:
  explicit ChainBuilder(const State& start) { number(start); }

  std::uint32_t number(const State& state) {
    const auto [entry, is_new] = numbers_.try_emplace(state, static_cast<std::uint32_t>(states_.size()));
    if (is_new) states_.push_back(state);
    return entry->second;
  }

  std::size_t states_reached() const { return states_.size(); }

  void add(const State& next, bool is_hit, double chance) {
    transitions_.push_back({number(next), is_hit ? hit_label : miss_label, chance});
  }

  // Calls add_transitions(state) for each state; it calls add().
  template <class AddTransitions>
  HitChain build(AddTransitions add_transitions) {
    HitChain chain;
    while (chain.states.size() < states_.size()) {
      transitions_.clear();
      add_transitions(State(states_[chain.states.size()]));
      chain.states.add_state(transitions_);
    }
    return chain;
  }

 private:
  std::unordered_map<State, std::uint32_t> numbers_;
  std::vector<State> states_;
  std::vector<stats::Transition> transitions_;
};

}  // namespace oddsmith::odds
