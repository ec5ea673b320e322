// Rules that look at a fair throw and sometimes change it. Each moves the chances along one line,
// fair + strength * shift, on which the likelihood has a single peak.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "oddsmith/dice/fits.h"

namespace oddsmith::dice {
namespace {

using Rule = Mechanism::Kind;
using Bumped = Mechanism::Bumped;

// Sets the strength, from 0 to 1, and the gain and the chances that go with it.
Mechanism fitted_along(const Cells& cells, const std::vector<double>& shift, Mechanism rule) {
  std::vector<std::size_t> moved;
  for (std::size_t i = 0; i < shift.size(); ++i) {
    if (shift[i] != 0 && cells.counts[i] > 0) moved.push_back(i);
  }
  double low = 0;
  double high = 1;
  for (int step = 0; step < 40; ++step) {
    const double middle = (low + high) / 2;
    double slope = 0;
    for (const std::size_t i : moved) {
      slope += static_cast<double>(cells.counts[i]) * shift[i] / (cells.chances[i] + middle * shift[i]);
    }
    (slope > 0 ? low : high) = middle;
  }
  rule.strength = low;
  rule.chances = cells.chances;
  for (std::size_t i = 0; i < shift.size(); ++i) rule.chances[i] += low * shift[i];
  rule.gain = likelihood_gain(cells.counts, rule.chances, cells.chances);
  return rule;
}

// Sometimes replaces the throw by one drawn from `weights`.
Mechanism fitted_toward(const Cells& cells, std::vector<double> weights, const Mechanism& rule) {
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = weights[i] / sum - cells.chances[i];
  return fitted_along(cells, weights, rule);
}

template <class Predicate>
std::vector<double> chances_where(const Cells& cells, Predicate holds) {
  std::vector<double> chances = cells.chances;
  for (std::size_t i = 0; i < chances.size(); ++i) chances[i] *= holds(i);
  return chances;
}

// Turns the share by which an outcome is thinned into the chance of a reroll, which may be rerolled again.
Mechanism as_reroll(Mechanism rule, double fair_chance) {
  rule.strength /= 1 - fair_chance * (1 - rule.strength);
  return rule;
}

std::vector<double> bump_shift(const Cells& cells, std::size_t total, int step, Bumped bumped) {
  std::vector<double> shift(cells.chances.size());
  if (!cells.are_pairs) {
    shift[total] = -cells.chances[total];
    shift[total + step] = cells.chances[total];
    return shift;
  }
  const std::size_t sides = cells.dice.sides;
  for (std::size_t low = total < sides ? 0 : total - sides + 1; 2 * low <= total; ++low) {
    const std::size_t high = total - low;
    const auto move = [&](std::size_t face, std::size_t other, double share) {
      if (face + step >= sides) return;
      const double chance = share * cells.chances[pair_index(low, high)];
      shift[pair_index(low, high)] -= chance;
      shift[pair_index(std::min(face + step, other), std::max(face + step, other))] += chance;
    };
    double of_lower = bumped == Bumped::lower ? 1 : bumped == Bumped::higher ? 0 : 0.5;
    if (bumped != Bumped::either_or_none && low + step >= sides) of_lower = 0;
    if (bumped != Bumped::either_or_none && high + step >= sides) of_lower = 1;
    move(low, high, of_lower);
    move(high, low, 1 - of_lower);
  }
  return shift;
}

void fit_bumps(const Cells& cells, std::size_t total, std::vector<Mechanism>& candidates) {
  const std::size_t totals = cells.dice.totals();
  for (const int step : {1, -1}) {
    if (total + step >= totals || cells.dice.chances[total + step] == 0) continue;
    std::vector<Mechanism> ways;
    for (const Bumped bumped : {Bumped::either, Bumped::lower, Bumped::higher, Bumped::either_or_none}) {
      ways.push_back(fitted_along(cells, bump_shift(cells, total, step, bumped),
                                  {.kind = Rule::bump_die,
                                   .subject = {Subject::Kind::total, total},
                                   .step = step,
                                   .bumped = bumped}));
      if (!cells.are_pairs) break;
    }
    std::vector<Mechanism> best;
    for (const Mechanism& way : ways) offer_mechanism(best, way);
    // Ways that fit alike, as all do on the lowest total, are not several choices.
    double alike = 0;
    for (const Mechanism& way : ways) alike += std::exp(way.gain - best.front().gain);
    best.front().penalty = cells.number_penalty(cells.dice.chances[total]) +
                           std::log(2 * static_cast<double>(totals * ways.size()) / alike);
    offer_mechanism(candidates, std::move(best.front()));
  }
}

void fit_doubles(const Cells& cells, std::vector<Mechanism>& candidates) {
  const Dice& dice = cells.dice;
  std::vector<double> alike(cells.chances.size());
  for (std::size_t face = 0; face < dice.sides; ++face)
    alike[cells.are_pairs ? pair_index(face, face) : face * dice.count] = 1;
  const double fair_alike = std::pow(static_cast<double>(dice.sides), 1 - static_cast<double>(dice.count));
  const double penalty = cells.number_penalty(fair_alike);
  Mechanism forced = fitted_toward(cells, alike, {.kind = Rule::forced_doubles, .penalty = penalty});
  const auto throws = static_cast<double>(cells.tally.throws);
  if (const auto seen = static_cast<double>(cells.tally.all_alike); seen > throws * fair_alike) {
    forced.gain = share_gain(seen, throws, fair_alike);  // The faces say more than the totals do.
    forced.strength = (seen / throws - fair_alike) / (1 - fair_alike);
  }
  offer_mechanism(candidates, std::move(forced));
  if (dice.count != 2) return;
  std::vector<double> unlike = cells.chances;
  for (std::size_t i = 0; i < unlike.size(); ++i) {
    unlike[i] = std::max(0.0, unlike[i] - alike[i] * fair_alike * fair_alike);
  }
  offer_mechanism(candidates,
                  as_reroll(fitted_toward(cells, unlike, {.kind = Rule::reroll_doubles, .penalty = penalty}),
                            fair_alike));
}

}  // namespace

void fit_rules(const Cells& cells, std::vector<Mechanism>& candidates) {
  const Dice& dice = cells.dice;
  const std::size_t oddest = oddest_value(cells.tally.totals, dice.chances);
  // A bump empties one total into its neighbour, and either of them may stand out most.
  for (const std::size_t total : {oddest - 1, oddest, oddest + 1}) {
    if (total < dice.totals() && dice.chances[total] > 0 && dice.totals() > 2)
      fit_bumps(cells, total, candidates);
  }
  if (dice.count == 1) return;  // For one die, the other rules cannot be told from a loaded face.

  const bool is_short = static_cast<double>(cells.tally.totals[oddest]) <
                        static_cast<double>(cells.tally.throws) * dice.chances[oddest];
  const Mechanism on_total = fitted_toward(
      cells, chances_where(cells, [&](std::size_t i) { return (cells.totals[i] == oddest) != is_short; }),
      {.kind = is_short ? Rule::reroll_sum : Rule::forced_sum,
       .penalty = cells.number_penalty(dice.chances[oddest]) + std::log(static_cast<double>(dice.totals())),
       .subject = {Subject::Kind::total, oddest}});
  offer_mechanism(candidates, is_short ? as_reroll(on_total, dice.chances[oddest]) : on_total);
  if (dice.count > 1) fit_doubles(cells, candidates);
}

}  // namespace oddsmith::dice
