// The fits behind explain().
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "oddsmith/dice/evidence.h"
#include "oddsmith/dice/mechanism.h"
#include "oddsmith/dice/tests.h"

namespace oddsmith::dice {

// The finest outcomes that the fits tell apart: the pairs of two small dice, or else the totals.
struct Cells {
  const Dice& dice;
  const Tally& tally;
  bool are_pairs;
  Counts counts;
  std::vector<double> chances;      // of fair dice
  std::vector<std::size_t> totals;  // of each cell
  double number_penalty;            // for each number fitted

  // `thrown` may be a part of a log with `all_throws`.
  Cells(const Dice& fair, const Tally& thrown, std::uint64_t all_throws);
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
