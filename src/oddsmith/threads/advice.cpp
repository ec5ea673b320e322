#include "oddsmith/threads/advice.h"

#include <algorithm>
#include <map>

namespace oddsmith::threads {

AdviceLedger::AdviceLedger(std::size_t option_count) : options_(option_count) {
  for (std::uint32_t option = 0; Sums & sums : options_) sums.partner = option++;
}

std::uint32_t AdviceLedger::group_of(std::uint32_t option) const {
  while (options_[option].partner != option) option = options_[option].partner;
  return option;
}

void AdviceLedger::add(double weight, std::span<const Entry> entries) {
  double losses = 0, taken = 0;
  for (const Entry& entry : entries) {
    losses += entry.loss;
    taken += entry.is_taken ? 1 : 0;
  }
  options_[entries[0].option].met += weight;
  options_[entries[0].option].stake += weight * losses / static_cast<double>(entries.size());

  const bool makes_difference = !std::ranges::all_of(entries, &Entry::is_as_good);
  std::uint32_t group = group_of(entries[0].option);
  for (auto entry = entries.begin(); entry != entries.end();) {
    // An option costs what its best target does.
    const std::uint32_t option = entry->option;
    Sums& sums = options_[option];
    double loss = entry->loss;
    for (; entry != entries.end() && entry->option == option; ++entry) {
      loss = std::min(loss, entry->loss);
      if (makes_difference) (entry->is_as_good ? sums.was_best : sums.was_worse) = true;
      if (entry->is_taken) sums.taken += weight / taken;
    }
    sums.offered += weight;
    sums.loss += weight * loss;
    const std::uint32_t own = group_of(option);
    options_[std::max(own, group)].partner = sums.partner = std::min(own, group);
    group = sums.partner;
  }
}

Advice AdviceLedger::advice() const {
  using Use = OptionAdvice::Use;
  std::map<std::uint32_t, ChoiceAdvice> groups;
  for (std::uint32_t option = 0; option < options_.size(); ++option) {
    const Sums& sums = options_[option];
    if (sums.offered == 0) continue;
    ChoiceAdvice& choice = groups[group_of(option)];
    choice.met += sums.met;
    choice.stake += sums.stake;
    const Use use = sums.was_best ? (sums.was_worse ? Use::sometimes : Use::always)
                                  : (sums.was_worse ? Use::never : Use::no_matter);
    choice.options.push_back(
        {option, use, sums.offered, sums.taken / sums.offered, sums.loss / sums.offered});
  }
  Advice advice;
  for (auto& [first, choice] : groups) advice.push_back(std::move(choice));
  std::ranges::stable_sort(advice, std::greater(), &ChoiceAdvice::stake);
  return advice;
}

}  // namespace oddsmith::threads
