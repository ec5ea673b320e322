// Mechanisms that show in the order of the throws.
#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "oddsmith/dice/fits.h"

namespace oddsmith::dice {
namespace {

constexpr double steady_kinds = 6;

Mechanism fit_repeats(const Cells& cells, const Finding& repeats) {
  const double share = repeats.observed.value;
  const double fair = repeats.expected;
  return {.kind = Mechanism::Kind::repeats,
          .gain = share_gain(repeats.statistic, static_cast<double>(repeats.observed.trials), fair),
          .penalty = cells.number_penalty(fair),
          .strength = share > fair   ? (share - fair) / (1 - fair)
                      : share < fair ? (share - fair) / (fair * (1 - share))
                                     : 0};
}

std::size_t cell_of(const Sample& sample, const Cells& cells, std::size_t i) {
  if (!cells.are_pairs) return sample.throws.totals[i];
  const auto [low, high] = std::minmax(sample.throws.faces[2 * i], sample.throws.faces[2 * i + 1]);
  return pair_index(low, high);
}

// A steady rule with an odd stretch at one end must not pass for a change. So each side pays for its numbers
// at the whole log's rate, a change is held half as likely as a steady rule, and it pays for which side is
// rigged and for the kind of a second rule.
Mechanism change_at(const Sample& sample, const Tally& early, std::size_t places) {
  Tally late = sample.tally;
  late -= early;
  Mechanism change{.kind = Mechanism::Kind::change,
                   .penalty = std::log(2 * 2 * static_cast<double>(places)),
                   .size = early.throws};
  for (const Tally* part : {&early, &std::as_const(late)}) {
    const Mechanism& best = change.parts.emplace_back(
        steady_fits(Cells(sample.dice, *part, sample.tally.throws), sample.is_sorted).front());
    change.gain += best.gain;
    change.penalty += best.penalty;
    change.chances.resize(best.chances.size());
    const double share = static_cast<double>(part->throws) / static_cast<double>(sample.tally.throws);
    for (std::size_t i = 0; i < best.chances.size(); ++i) change.chances[i] += share * best.chances[i];
  }
  if (std::ranges::count(change.parts, Mechanism::Kind::fair, &Mechanism::kind) == 0)
    change.penalty += std::log(steady_kinds);
  return change;
}

// The throw at which the first part's odds have done best against the second's.
std::size_t likeliest_place(const Sample& sample, const Cells& cells, const Mechanism& change) {
  std::vector<double> edges(cells.chances.size());
  for (std::size_t i = 0; i < edges.size(); ++i) {
    edges[i] = std::log((change.parts[0].chances[i] + 1e-30) / (change.parts[1].chances[i] + 1e-30));
  }
  std::size_t place = change.size;
  double lead = 0;
  double most = 0;
  for (std::size_t i = 1; i < sample.throws.size(); ++i) {
    lead += edges[cell_of(sample, cells, i - 1)];
    if (lead > most) std::tie(most, place) = std::pair(lead, i);
  }
  return place;
}

void fit_change(const Sample& sample, const Cells& cells, std::vector<Mechanism>& candidates) {
  const std::vector<std::size_t> places = change_places(sample.throws.size());
  Tally early(sample.dice, sample.tally.has_faces());
  std::optional<Mechanism> best;
  for (const std::size_t place : places) {
    early.add(sample.dice, sample.throws, early.throws, place);
    Mechanism change = change_at(sample, early, places.size());
    if (change.gain > 0 && (!best || change.score() > best->score())) best = std::move(change);
  }
  if (!best) return;
  // The score stays that of the few places, for which the penalty allows.
  early = Tally(sample.dice, sample.tally.has_faces());
  early.add(sample.dice, sample.throws, 0, likeliest_place(sample, cells, *best));
  Mechanism refined = change_at(sample, early, places.size());
  if (refined.score() > best->score()) {
    refined.gain = best->gain;
    refined.penalty = best->penalty;
    best = std::move(refined);
  }
  offer_mechanism(candidates, *std::move(best));
}

}  // namespace

void fit_order(const Sample& sample, const Cells& cells, const Findings& findings,
               std::vector<Mechanism>& candidates) {
  const auto offer_with_fair_chances = [&](Mechanism mechanism) {
    mechanism.chances = cells.chances;
    offer_mechanism(candidates, std::move(mechanism));
  };
  if (const Finding* evenness = find_test(findings, Test::too_even))
    offer_with_fair_chances(fit_bag(sample, cells, *evenness));
  if (const Finding* repeats = find_test(findings, Test::repeats))
    offer_with_fair_chances(fit_repeats(cells, *repeats));
  if (const Finding* link = find_test(findings, Test::autocorrelation)) {
    offer_with_fair_chances({.kind = Mechanism::Kind::memory,
                             .gain = link->statistic * link->statistic / 2,
                             .penalty = cells.number_penalty(),
                             .strength = link->observed.value});
  }
  if (const auto loop = fit_loop(sample)) offer_with_fair_chances(*loop);
  fit_change(sample, cells, candidates);
}

}  // namespace oddsmith::dice
