#include <algorithm>

#include "oddsmith/odds/chains.h"

namespace oddsmith::odds {
namespace {

// Recent draws, newest first. An item is its group in the high bits and its number within the group in the
// low ones. Items are renumbered in order of appearance, so that histories that are alike are one state.
using History = std::u32string;

constexpr int member_bits = 10;
static_assert(sampling::Reroll::max_setting < 1 << member_bits);

History renumbered(const History& history) {
  History result = history;
  for (std::size_t i = 0; i < history.size(); ++i) {
    if (const std::size_t first = history.find(history[i]); first < i) {
      result[i] = result[first];
      continue;
    }
    result[i] = history[i] >> member_bits << member_bits;
    while (result.find(result[i]) < i) ++result[i];
  }
  return result;
}

// The item is alone in the last group.
HitChain reroll_chain(const std::vector<WeightGroup>& groups, sampling::RerollRules rules,
                      std::size_t earlier_states) {
  ChainBuilder<History> builder({});
  HitChain chain = builder.build([&](const History& history) {
    check_states(static_cast<double>(earlier_states + builder.states_reached()), max_reroll_states,
                 "use a shorter history or fewer different weights");
    std::vector<std::uint32_t> recent(groups.size());
    double recent_chance = 0;
    for (const char32_t item : history) {
      const std::size_t group = item >> member_bits;
      if (item != (group << member_bits | recent[group])) continue;
      ++recent[group];
      recent_chance += groups[group].weight;
    }
    // A recent item needs every earlier try to fail; any other can come on any try.
    double last_try = 1;
    double any_try = 1;
    for (std::size_t tried = 1; tried < rules.tries; ++tried) any_try += last_try *= recent_chance;

    for (std::size_t group = 0; group < groups.size(); ++group) {
      const auto [chance, items] = groups[group];
      for (std::uint32_t member = 0; member <= recent[group] && member < items; ++member) {
        const History next =
            static_cast<char32_t>(group << member_bits | member) + history.substr(0, rules.history - 1);
        builder.add(renumbered(next), group + 1 == groups.size(),
                    chance * (member < recent[group] ? last_try : any_try * (items - member)));
      }
    }
  });
  for (std::size_t step = 0; step < 2 * rules.history; ++step) {
    chain.home = std::ranges::max(chain.states.from(chain.home), {}, &stats::Transition::chance).to;
  }
  return chain;
}

}  // namespace

std::vector<HitChain> reroll_chains(const std::vector<WeightGroup>& chances, sampling::RerollRules rules) {
  // Each chain has a state for every sequence of groups at least.
  double least_states = 1;
  for (std::size_t i = 0; i <= rules.history; ++i) least_states *= static_cast<double>(chances.size());
  check_states(least_states, max_reroll_states, "use a shorter history or fewer different weights");

  std::vector<HitChain> chains;
  std::size_t states = 0;
  for (std::size_t own = 0; own < chances.size(); ++own) {
    std::vector<WeightGroup> groups = chances;
    --groups[own].items;
    groups.push_back({chances[own].weight, 1});
    chains.push_back(reroll_chain(groups, rules, states));
    states += chains.back().states.size();
  }
  return chains;
}

}  // namespace oddsmith::odds
