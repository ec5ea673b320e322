#include "oddsmith/odds/chains.h"

namespace oddsmith::odds {
namespace {

// For each group, the chance that the draw at each place of a round is one of its items. A state of the
// urn is how many items of each group are out, as the digits of one number.
std::vector<std::vector<double>> urn_places(const std::vector<WeightGroup>& groups, std::size_t items,
                                            std::size_t states) {
  std::vector<std::vector<double>> places(groups.size(), std::vector<double>(items));
  std::vector<double> reached(states);
  reached.front() = 1;
  std::vector<std::uint32_t> out(groups.size());
  std::vector<double> pull(groups.size());
  std::size_t place = 0;
  for (std::size_t state = 0; state + 1 < states; ++state) {
    // Relative to the heaviest item that is still in, so that the total neither overflows nor vanishes.
    double heaviest = 0;
    double total = 0;
    for (std::size_t group = 0; group < groups.size(); ++group) {
      const std::uint32_t left = groups[group].items - out[group];
      if (heaviest == 0 && left > 0) heaviest = groups[group].weight;
      total += pull[group] = left > 0 ? left * (groups[group].weight / heaviest) : 0;
    }
    std::size_t digit = 1;
    for (std::size_t group = 0; group < groups.size(); digit *= groups[group++].items + 1) {
      if (pull[group] == 0) continue;
      const double chance = reached[state] / total * pull[group];
      places[group][place] += chance;
      reached[state + digit] += chance;
    }
    std::size_t carry = 0;
    for (; out[carry] == groups[carry].items; ++carry) place -= std::exchange(out[carry], 0);
    ++out[carry];
    ++place;
  }
  return places;
}

// The state is twice the place in the round, plus 1 if the item is out.
HitChain urn_chain(const std::vector<double>& places) {
  const std::size_t round = places.size();
  std::vector<double> still_in(round + 1);
  for (std::size_t place = round; place-- > 0;) still_in[place] = still_in[place + 1] + places[place];
  ChainBuilder<std::size_t> builder(0);
  return builder.build([&](std::size_t state) {
    const std::size_t place = state / 2;
    const bool is_last = place + 1 == round;
    if (state % 2 == 1) return builder.add(is_last ? 0 : state + 2, false, 1);
    const bool is_reached = still_in[place] > 0;
    builder.add(is_last ? 0 : state + 3, true, is_reached ? places[place] / still_in[place] : 1);
    if (!is_last) builder.add(state + 2, false, is_reached ? still_in[place + 1] / still_in[place] : 0);
  });
}

}  // namespace

std::vector<HitChain> urn_chains(const std::vector<WeightGroup>& weights) {
  double states = 1;
  std::size_t items = 0;
  for (const WeightGroup& group : weights) {
    states *= group.items + 1;
    items += group.items;
  }
  check_states(states, max_states, "use fewer different weights");
  std::vector<HitChain> chains;
  chains.reserve(weights.size());
  for (const auto& places : urn_places(weights, items, static_cast<std::size_t>(states))) {
    chains.push_back(urn_chain(places));
  }
  return chains;
}

}  // namespace oddsmith::odds
