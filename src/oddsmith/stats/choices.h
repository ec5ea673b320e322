// A Markov decision process, kept as a MarkovChain whose labels mark the choices. Chance comes first in a
// row: a walk may come to one of several choices, and each option of that then has transitions of its own.
// Their chances include that of coming to the choice. So a choice costs no state.
#pragma once

#include <bit>

#include "oddsmith/stats/markov_chain.h"

namespace oddsmith::stats {

struct ChoiceLabel {
  std::uint32_t length : 6 = 0;  // how long the transition takes; no cycle through a choice takes no time
  std::uint32_t begins_choice : 1 = 0;
  std::uint32_t begins_option : 1 = 0;
  std::uint32_t option : 24 = 0;  // the caller's number for it, plus 1; 0 outside a choice

  static ChoiceLabel of(std::uint32_t bits) { return std::bit_cast<ChoiceLabel>(bits); }
  std::uint32_t bits() const { return std::bit_cast<std::uint32_t>(*this); }
};

struct Branch {
  MarkovChain::Row steps;
  std::uint32_t option;  // as in the label
};

// Calls `visitor` with the branches of each choice in a row. Transitions outside a choice come as choices of
// one branch. `branches` is scratch.
template <class Visitor>
void for_each_choice(MarkovChain::Row row, std::vector<Branch>& branches, const Visitor& visitor) {
  const auto label_at = [&row](std::size_t i) { return ChoiceLabel::of(row.odds[i].label); };
  branches.clear();
  for (std::size_t first = 0, end = 0; first < row.size(); first = end) {
    const std::uint32_t option = label_at(first).option;
    for (++end; end < row.size() && !label_at(end).begins_option && label_at(end).option == option;) ++end;
    branches.push_back({{row.targets.subspan(first, end - first), row.odds + first}, option});
    if (option != 0 && end < row.size() && label_at(end).option != 0 && !label_at(end).begins_choice)
      continue;
    visitor(std::span<const Branch>(branches));
    branches.clear();
  }
}

}  // namespace oddsmith::stats
