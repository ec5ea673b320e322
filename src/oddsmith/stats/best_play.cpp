#include "oddsmith/stats/best_play.h"

#include <algorithm>
#include <cmath>

#include "oddsmith/stats/absorption.h"
#include "oddsmith/stats/cyclic_choices.h"

namespace oddsmith::stats {

double BestPlay::loss(double payoff, double best) const {
  const double gap = std::fabs(payoff - best);
  return gap <= tolerance * best ? 0 : gap;
}

double BestPlay::best_payoff(std::span<const Worth> options) const {
  const auto [least, most] = std::ranges::minmax(options, {}, &Worth::payoff);
  return wants_most ? most.payoff : least.payoff;
}

void BestPlay::find_best(std::span<const Worth> options, std::vector<std::uint32_t>& best) const {
  constexpr double equal_delays = 1 + 1e-9;
  const double payoff = best_payoff(options);
  double soonest = INFINITY;
  for (const Worth& option : options) {
    if (loss(option.payoff, payoff) == 0) soonest = std::min(soonest, option.delay);
  }
  best.clear();
  for (std::uint32_t i = 0; i < options.size(); ++i) {
    if (loss(options[i].payoff, payoff) == 0 && options[i].delay <= soonest * equal_delays) best.push_back(i);
  }
}

void BestPlay::weigh(std::span<const Branch> branches, std::vector<Worth>& options,
                     std::vector<std::uint32_t>& best) const {
  options.clear();
  for (const Branch& branch : branches) {
    Worth& option = options.emplace_back();
    for (const Transition& step : branch.steps)
      option.add(worths[step.to], step.chance, ChoiceLabel::of(step.label).length);
  }
  find_best(options, best);
}

BestPlay solve_choices(const MarkovChain& process, const std::function<double(std::uint32_t)>& payoff_at,
                       bool wants_most) {
  BestPlay play = {.wants_most = wants_most, .worths = std::vector<Worth>(process.size())};
  const Absorption parts(process);
  std::vector<Branch> scratch;
  std::vector<Worth> options;
  std::vector<std::uint32_t> best;
  for (std::size_t part = 0; part < parts.part_count(); ++part) {
    const std::span<const std::uint32_t> states = parts.members(part);
    const MarkovChain::Row row = process.from(states[0]);
    Worth& worth = play.worths[states[0]];
    if (row.empty()) worth.payoff = payoff_at(states[0]);
    if (parts.is_trapped(states[0])) continue;
    if (states.size() > 1 || std::ranges::count(row.targets, states[0]) > 0) {
      solve_cyclic_part(process, states, play);
      continue;
    }
    for_each_choice(row, scratch, [&](std::span<const Branch> branches) {
      play.weigh(branches, options, best);
      worth.add({play.best_payoff(options), options[best[0]].delay}, 1, 0);
    });
  }
  return play;
}

}  // namespace oddsmith::stats
