#include "oddsmith/stats/markov_chain.h"

#include <algorithm>
#include <bit>

namespace oddsmith::stats {

template <class T>
MarkovChain::Place MarkovChain::Pages<T>::next_place(std::size_t count) {
  constexpr std::size_t page_size = 1U << 20;
  if (pages.empty()) pages.emplace_back();
  if (pages.back().size() + count > page_size) pages.emplace_back().reserve(std::max(page_size, count));
  return {static_cast<std::uint32_t>(pages.size() - 1), static_cast<std::uint32_t>(pages.back().size())};
}

MarkovChain::Place MarkovChain::place_of_odds(std::span<const Transition> transitions) {
  // Where every state has odds of its own, remembering them all would only cost memory.
  constexpr std::size_t most_remembered = 1U << 18;
  std::uint64_t hash = transitions.size();
  for (const Transition& step : transitions)
    hash =
        (std::rotl(hash, 23) + std::bit_cast<std::uint64_t>(step.chance) + step.label) * 0x9e3779b97f4a7c15;
  if (first_with_odds_.size() == most_remembered) first_with_odds_.clear();
  const auto [first, is_new] = first_with_odds_.try_emplace(hash, size());
  const auto same_odds = [](const Transition& a, const Transition& b) {
    return a.chance == b.chance && a.label == b.label;
  };
  if (!is_new && std::ranges::equal(from(first->second), transitions, same_odds))
    return rows_[first->second].odds;

  const Place place = odds_.next_place(transitions.size());
  for (const Transition& step : transitions) odds_.pages.back().push_back({step.label, step.chance});
  bytes_ += transitions.size() * sizeof(Odds);
  return place;
}

void MarkovChain::add_row(std::span<const Transition> transitions) {
  const Place odds = place_of_odds(transitions), targets = targets_.next_place(transitions.size());
  for (const Transition& step : transitions) targets_.pages.back().push_back(step.to);
  bytes_ += transitions.size() * sizeof(std::uint32_t);
  rows_.push_back({targets, odds, static_cast<std::uint32_t>(transitions.size())});
}

}  // namespace oddsmith::stats
