// The fits behind explain().
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "oddsmith/dice/checks.h"
#include "oddsmith/dice/evidence.h"
#include "oddsmith/dice/mechanism.h"

namespace oddsmith::dice {

// The finest outcomes that the fits tell apart: the pairs of two small dice, or else the totals.
struct Cells {
  const Dice& dice;
  const Tally& tally;
  bool are_pairs;
  Counts counts;
  std::vector<double> chances;      // of fair dice
  std::vector<std::size_t> totals;  // of each cell
  double whole_throws;              // of the whole log, of which `tally` may be a part

  Cells(const Dice& fair, const Tally& thrown, std::uint64_t all_throws);

  // For fitting the rate of what fair dice give `per_throw` times a throw. A rule for a rare total is pinned
  // down by few throws, and so has less to pay for.
  double number_penalty(double per_throw = 1) const { return std::log1p(whole_throws * per_throw) / 2; }
};

double likelihood_gain(Counts counts, Chances fitted, Chances fair);

// Keeps the best of each kind.
void offer_mechanism(std::vector<Mechanism>& candidates, Mechanism candidate);

// Odds that stay the same throughout.
void fit_loaded_faces(const Cells& cells, bool is_sorted, std::vector<Mechanism>& candidates);
void fit_rules(const Cells& cells, std::vector<Mechanism>& candidates);
// All of these and fair dice, best first.
std::vector<Mechanism> steady_fits(const Cells& cells, bool is_sorted);

// Odds that depend on earlier throws or on time.
Mechanism fit_bag(const Sample& sample, const Cells& cells, const Finding& evenness);
std::optional<Mechanism> fit_loop(const Sample& sample);
// Those two and the rest.
void fit_order(const Sample& sample, const Cells& cells, const Findings& findings,
               std::vector<Mechanism>& candidates);

}  // namespace oddsmith::dice
