// Sets each node's Precision, so that numbers behave as on paper at the least cost.
//
// Rounding shows only where a value is compared, rounded, kept, or taken as odds. There it is left alone if
// floats are exact, snapped to its step if they are near enough, and otherwise worked out in 64 bits.
#pragma once

#include "oddsmith/formula/estimate.h"

namespace oddsmith::formula {

// A formula whose insides are planned, and whose own value is still to be put to a use.
struct Planned {
  Expr* tree = nullptr;
  Estimate estimate = {};
};

class PrecisionPlanner {
 public:
  // `keep_wide` is told of each variable without steps whose every digit is needed. With `exact_odds`, a
  // probability or a weight has all its digits too, and not just the seven that sampling could ever show.
  PrecisionPlanner(TermEstimates terms, std::function<void(int variable)> keep_wide, bool exact_odds)
      : terms_(std::move(terms)), keep_wide_(std::move(keep_wide)), exact_odds_(exact_odds) {}

  Planned plan(Expr& tree) const;

  // The uses of a value.
  void as_amount(const Planned& value) const;       // seven digits will do, but 0 must be 0
  void as_term_of_sum(const Planned& value) const;  // likewise, and a large one keeps its small digits
  void as_condition(const Planned& value) const;
  void as_rounded(const Planned& value) const;
  void as_nearest_float(const Planned& value) const;
  void as_exact(const Planned& value) const;
  // They are told apart, and tie, as on paper. None may be rough. Returns whether that takes 64 bits.
  bool as_compared(std::span<const Planned> values) const;

  // Has the value snapped whenever each stepless or rough variable in it lies on the steps that `on_steps`
  // gives.
  void snap_when_on_steps(Expr& tree, const TermEstimates& on_steps) const;

 private:
  void plan_chance(Expr& call, const Planned& probability) const;
  void plan_rough(Expr& node, std::span<const Planned> args) const;
  void widen(Expr& tree) const;

  TermEstimates terms_;
  std::function<void(int)> keep_wide_;
  bool exact_odds_;
};

}  // namespace oddsmith::formula
