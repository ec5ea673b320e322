#include "oddsmith/odds/chains.h"

#include <algorithm>
#include <functional>

#include "oddsmith/base/error.h"

namespace oddsmith::odds {

void check_states(double states, std::uint64_t limit, std::string_view advice) {
  if (states <= static_cast<double>(limit)) return;
  throw Error("the exact odds need a Markov chain past the limit of {} states; {}", fmt::group_digits(limit),
              advice);
}

std::vector<WeightGroup> group_weights(std::vector<double> weights) {
  std::ranges::sort(weights, std::greater{});
  std::vector<WeightGroup> groups;
  for (const double weight : weights) {
    if (weight == 0) break;
    if (groups.empty() || groups.back().weight != weight) groups.push_back({weight, 0});
    ++groups.back().items;
  }
  return groups;
}

// The state is the number of misses since the last hit.
HitChain pity_chain(const sampling::PityRules& rules) {
  std::uint32_t states = 0;
  for (double reached = 1; reached > 1e-300; reached *= 1 - rules.chance_on(++states)) {
    check_states(states + 1, max_states, "use a higher chance or an earlier hard pity");
  }
  HitChain chain;
  for (std::uint32_t attempt = 1; attempt < states; ++attempt) {
    const double chance = rules.chance_on(attempt);
    std::vector<stats::Transition> transitions = {{attempt, miss_label, 1 - chance}};
    if (chance > 0) transitions.push_back({0, hit_label, chance});
    chain.states.add_state(transitions);
  }
  chain.states.add_state({{0, hit_label, 1}});
  return chain;
}

std::optional<std::uint64_t> pity_drought(const sampling::PityRules& rules) {
  if (rules.chance_on(UINT64_MAX) < 1) return std::nullopt;
  const auto may_miss = [&](std::uint64_t misses) { return rules.chance_on(misses + 1) < 1; };
  std::uint64_t low = 0;
  for (std::uint64_t high = UINT64_MAX - 1; low < high;) {
    const std::uint64_t middle = low + (high - low) / 2;
    if (may_miss(middle)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// The state is the counter.
HitChain accumulator_chain(const sampling::Accumulator& accumulator) {
  const std::uint64_t period = accumulator.period();
  check_states(static_cast<double>(period), max_states,
               "round the chance to six decimals, or write a fraction");
  HitChain chain{.start = {}};
  for (std::uint32_t counter = 0; counter < period; ++counter) {
    const std::uint64_t sum = counter + accumulator.hits();
    chain.states.add_state(
        {{static_cast<std::uint32_t>(sum % period), sum >= period ? hit_label : miss_label, 1}});
    chain.start.push_back({counter, 1.0 / static_cast<double>(period)});
  }
  return chain;
}

HitChain opposite(const HitChain& chain) {
  HitChain flipped{.start = chain.start, .home = chain.home};
  std::vector<stats::Transition> transitions;
  for (std::size_t state = 0; state < chain.states.size(); ++state) {
    transitions.assign(chain.states.from(state).begin(), chain.states.from(state).end());
    for (stats::Transition& next : transitions) next.label = next.label == hit_label ? miss_label : hit_label;
    flipped.states.add_state(transitions);
  }
  return flipped;
}

}  // namespace oddsmith::odds
