#include "oddsmith/stats/best_play.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "oddsmith/stats/absorption.h"
#include "oddsmith/stats/cyclic_choices.h"

namespace oddsmith::stats {

double Preference::lead(Worth::Rank rank, const Worth& first, const Worth& second, double tolerance) const {
  const auto beyond = [tolerance](double gap, double size) {
    return std::fabs(gap) > tolerance * size ? gap : 0;
  };
  if (rank == Worth::Rank::chance)
    return beyond((wants_most ? 1 : -1) * (first.chance - second.chance),
                  slack * std::max(first.chance, second.chance));
  if (rank == Worth::Rank::value)
    return beyond(first.value() - second.value(),
                  std::max(first.gain + first.cost, second.gain + second.cost));
  constexpr double rough = 1000;  // Nothing rests on its last digits.
  return beyond(second.delay - first.delay, rough * std::max(first.delay, second.delay));
}

double BestPlay::lead(Worth::Rank rank, const Worth& first, const Worth& second) const {
  return preference.lead(rank, first, second, tolerance);
}

void BestPlay::find_best(std::span<const Worth> options, std::vector<std::uint32_t>& best) const {
  best.resize(options.size());
  std::iota(best.begin(), best.end(), 0);
  for (const Worth::Rank rank : {Worth::Rank::chance, Worth::Rank::value, Worth::Rank::delay}) {
    if (best.size() == 1) return;
    const Worth& top = options[std::ranges::max(best, [&](std::uint32_t a, std::uint32_t b) {
      return preference.lead(rank, options[b], options[a], 0) > 0;
    })];
    std::erase_if(best, [&](std::uint32_t place) { return lead(rank, top, options[place]) > 0; });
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

BestPlay solve_choices(const MarkovChain& process, const std::function<Worth(std::uint32_t)>& worth_at,
                       const Preference& preference) {
  BestPlay play = {.preference = preference,
                   .worths = std::vector<Worth>(process.size()),
                   .is_on_cycle = std::vector<bool>(process.size())};
  const Absorption parts(process);
  std::vector<Branch> scratch;
  std::vector<Worth> options;
  std::vector<std::uint32_t> best;
  for (std::size_t part = 0; part < parts.part_count(); ++part) {
    const std::span<const std::uint32_t> states = parts.members(part);
    const MarkovChain::Row row = process.from(states[0]);
    Worth& worth = play.worths[states[0]];
    const bool is_cyclic = states.size() > 1 || std::ranges::count(row.targets, states[0]) > 0;
    if (row.empty()) {
      worth = worth_at(states[0]);
    } else if (!is_cyclic) {
      for_each_choice(row, scratch, [&](std::span<const Branch> branches) {
        play.weigh(branches, options, best);
        worth.add(options[best[0]], 1, 0);
      });
    } else if (!parts.is_trapped(states[0])) {
      solve_cyclic_part(process, states, play);
    }
    for (const std::uint32_t state : states) {
      play.is_on_cycle[state] = is_cyclic;
      if (play.worths[state].chance == 0) play.worths[state] = preference.hopeless;
    }
  }
  return play;
}

}  // namespace oddsmith::stats
