// Mechanisms that show in the order of the throws.
#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "oddsmith/dice/fits.h"
#include "oddsmith/stats/tails.h"

namespace oddsmith::dice {
namespace {

constexpr std::size_t most_copies_in_bag = 60;
constexpr double largest_bag = 10'000;

// Whether the stream, from some place within the first bag on, is one whole bag after another.
template <class Value>
bool is_bag_after_bag(const std::vector<Value>& stream, const std::vector<std::int64_t>& bag,
                      std::size_t size) {
  const auto holds_from = [&](std::size_t start) {
    std::vector<std::int64_t> left = bag;
    for (std::size_t i = 0, end = start; i < stream.size(); ++i) {
      if (i == end) {
        left = bag;
        end += size;
      }
      if (--left[stream[i]] < 0) return false;
    }
    return true;
  };
  // A sliding window finds the few starts that are worth following.
  std::vector<std::int64_t> left = bag;
  std::size_t overdrawn = 0;
  for (std::size_t i = 0; i + 1 < 2 * size; ++i) {
    if (i >= size) overdrawn -= left[stream[i - size]]++ < 0;
    overdrawn += --left[stream[i]] < 0;
    if (i + 1 >= size && overdrawn == 0 && holds_from(i + 1 - size)) return true;
  }
  return false;
}

// The smallest bag that the stream never contradicts. `unit` is the smallest that has the fair chances.
template <class Value>
std::optional<Mechanism> exact_bag(Subject::Kind of, const std::vector<Value>& stream, Chances chances,
                                   double unit) {
  for (std::size_t copies = 1; copies <= most_copies_in_bag; ++copies) {
    const double size = unit * static_cast<double>(copies);
    if (size > largest_bag || 2 * size > static_cast<double>(stream.size())) break;
    std::vector<std::int64_t> bag;
    double gain = -stats::log_factorial(size);
    for (const double chance : chances) {
      bag.push_back(std::llround(chance * size));
      gain += stats::log_factorial(static_cast<double>(bag.back())) - chance * size * std::log(chance);
    }
    if (!is_bag_after_bag(stream, bag, static_cast<std::size_t>(size))) continue;
    return Mechanism{.kind = Mechanism::Kind::bag,
                     .gain = gain * std::floor(static_cast<double>(stream.size()) / size),
                     .penalty = std::log(size * most_copies_in_bag),
                     .subject = {of},
                     .size = static_cast<std::uint64_t>(size)};
  }
  return std::nullopt;
}

// A bag that is refilled early, or a log with gaps, is judged by how far the scatter of its counts shrinks.
Mechanism fit_bag(const Sample& sample, const Cells& cells, const Finding& evenness) {
  const Dice& dice = sample.dice;
  const auto sides = static_cast<double>(dice.sides);
  std::optional<Mechanism> exact;
  if (sample.tally.has_faces())
    exact = exact_bag(Subject::Kind::face, sample.throws.faces, equal_chances(dice.sides), sides);
  if (!exact && dice.count > 0) {
    exact = exact_bag(Subject::Kind::total, sample.throws.totals, dice.chances,
                      std::pow(sides, static_cast<double>(dice.count)));
  }
  const double scatter = std::min(1.0, (evenness.statistic + 0.1) / evenness.df);
  const Mechanism loose{.kind = Mechanism::Kind::bag,
                        .gain = evenness.df / 2 * (scatter - 1 - std::log(scatter)),
                        .penalty = cells.number_penalty()};
  return exact && exact->score() > 0 ? *exact : loose;
}

Mechanism fit_repeats(const Cells& cells, const Finding& repeats) {
  const double share = repeats.observed.value;
  const double fair = repeats.expected;
  return {.kind = Mechanism::Kind::repeats,
          .gain = share_gain(repeats.statistic, static_cast<double>(repeats.observed.trials), fair),
          .penalty = cells.number_penalty(),
          .strength = share > fair   ? (share - fair) / (1 - fair)
                      : share < fair ? (share - fair) / (fair * (1 - share))
                                     : 0};
}

std::size_t cell_of(const Sample& sample, const Cells& cells, std::size_t i) {
  if (!cells.are_pairs) return sample.throws.totals[i];
  const auto [low, high] = std::minmax(sample.throws.faces[2 * i], sample.throws.faces[2 * i + 1]);
  return pair_index(low, high);
}

// The extra 1 in the penalty is for the choice of what holds on each side. Without it, a steady rule that
// happens to spare the first few throws too often passes for a change.
Mechanism change_at(const Sample& sample, const Tally& early, std::size_t places) {
  Tally late = sample.tally;
  late -= early;
  Mechanism change{.kind = Mechanism::Kind::change,
                   .penalty = std::log(static_cast<double>(places)) + 1,
                   .size = early.throws};
  for (const Tally* part : {&early, &std::as_const(late)}) {
    const Mechanism& best =
        change.parts.emplace_back(steady_fits(Cells(sample.dice, *part), sample.is_sorted).front());
    change.gain += best.gain;
    change.penalty += best.penalty;
    change.chances.resize(best.chances.size());
    const double share = static_cast<double>(part->throws) / static_cast<double>(sample.tally.throws);
    for (std::size_t i = 0; i < best.chances.size(); ++i) change.chances[i] += share * best.chances[i];
  }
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
  fit_change(sample, cells, candidates);
}

}  // namespace oddsmith::dice
