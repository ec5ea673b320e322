#include "oddsmith/formula/precision.h"

#include <algorithm>
#include <array>

#include "oddsmith/formula/pick.h"

namespace oddsmith::formula {
namespace {

using Snap = Precision::Snap;
using Width = Precision::Width;

// A thousandth of a step is too little to matter, unless it is all that is left of 0.
constexpr double harmless_error = 0x1p-10;

bool is_rough(const Planned& value) { return value.estimate.nature == Nature::rough; }

bool is_leaf(const Expr& node) { return node.kind == Kind::number || is_term(node.kind); }

void snap(const Planned& value, Snap how) {
  value.tree->precision.snap = how;
  value.tree->precision.steps = static_cast<double>(value.estimate.steps);
}

// These make a whole number, and so pass on none of their arguments' rounding.
bool makes_whole(Kind kind) {
  return (kind >= Kind::logical_or && kind <= Kind::not_equal) || kind == Kind::floor || kind == Kind::best ||
         kind == Kind::chance || kind == Kind::roll;
}

// Calls `visitor` on the nodes whose rounding reaches the tree's value.
template <class Visitor>
void visit_arithmetic(Expr& tree, const Visitor& visitor) {
  if (makes_whole(tree.kind)) return;
  visitor(tree);
  if (is_term(tree.kind)) return;
  for (Expr& arg : std::span(tree.args).subspan(tree.kind == Kind::if_else ? 1 : 0))
    visit_arithmetic(arg, visitor);
}

}  // namespace

Planned PrecisionPlanner::plan(Expr& tree) const {
  tree.precision = {};
  if (is_leaf(tree)) {
    for (Expr& index : tree.args) plan(index);
    return {&tree, estimate_of(tree, terms_)};
  }
  std::vector<Planned> args;
  std::vector<Estimate> estimates;
  args.reserve(tree.args.size());
  estimates.reserve(tree.args.size());
  for (Expr& arg : tree.args) estimates.push_back(args.emplace_back(plan(arg)).estimate);
  const Estimate result = estimate_of(tree.kind, estimates);

  const std::size_t conditions = tree.kind == Kind::if_else       ? 1
                                 : tree.kind <= Kind::logical_not ? args.size()
                                                                  : 0;
  for (const Planned& condition : std::span(args).first(conditions)) as_condition(condition);
  const auto values = std::span(args).subspan(conditions);
  if (tree.kind == Kind::chance) {
    plan_chance(tree, args[0]);
  } else if (tree.kind == Kind::roll) {
    for (const Planned& arg : args) as_nearest_float(arg);
    if (result.error > 0) tree.precision.width = Width::wide;
  } else if (result.nature == Nature::rough || std::ranges::any_of(values, is_rough)) {
    plan_rough(tree, values);
  } else if (tree.kind == Kind::floor || is_comparison(tree.kind)) {
    if (as_compared(std::array{args.front(), args.back()})) tree.precision.width = Width::wide;
  } else if (tree.kind == Kind::best) {
    if (as_compared(args)) tree.precision.width = Width::wide;
  } else if (!result.is_stepped()) {
    for (const Planned& arg : values) {
      if (arg.estimate.is_stepped()) as_amount(arg);
    }
  }
  return {&tree, result};
}

void PrecisionPlanner::plan_rough(Expr& node, std::span<const Planned> args) const {
  const auto is_large = [](const Planned& arg) { return arg.estimate.is_large; };
  const bool keeps_digits =
      (node.kind <= Kind::floor || node.kind == Kind::best) && std::ranges::any_of(args, is_large);
  for (const Planned& arg : args) keeps_digits ? as_term_of_sum(arg) : as_amount(arg);
  if (keeps_digits) node.precision.width = node.kind == Kind::best ? Width::wide : Width::wide_if_large;
}

void PrecisionPlanner::plan_chance(Expr& call, const Planned& probability) const {
  const Estimate& p = probability.estimate;
  const bool is_coarse = p.is_stepped() && static_cast<double>(p.steps) * tiny_weight <= 1 &&
                         p.error_in_steps() <= harmless_error;
  if (is_coarse && !exact_odds_) {
    if (!p.is_nearest && (p.low < tiny_weight || p.high > 1 - tiny_weight)) snap(probability, Snap::to_ends);
  } else if (p.low >= tiny_weight && p.high <= 1 - tiny_weight && !exact_odds_) {
    as_amount(probability);
  } else {
    call.precision.width = Width::wide;
    if (!is_rough(probability) && (p.is_stepped() || p.cancels || p.is_large || p.is_constant()))
      as_exact(probability);
  }
}

void PrecisionPlanner::widen(Expr& tree) const {
  visit_arithmetic(tree, [this](Expr& node) {
    node.precision = {.width = Width::wide};
    if (node.kind != Kind::variable) return;
    const Estimate kept = terms_(node);
    if (!kept.is_stepped()) keep_wide_(node.id);
    // Such a variable is kept as a float, and its step tells the other digits.
    if (kept.error > 0 && kept.can_snap()) snap({&node, kept}, Snap::to_step);
  });
}

void PrecisionPlanner::as_exact(const Planned& value) const {
  if (value.estimate.error == 0 || is_rough(value)) return as_term_of_sum(value);
  widen(*value.tree);
  if (!value.estimate.is_stepped() || is_leaf(*value.tree)) return;
  // Sums and products of whole numbers are exact as they are.
  bool has_fractions = value.estimate.steps > 1;
  visit_arithmetic(*value.tree, [&](const Expr& node) {
    has_fractions =
        has_fractions || (is_leaf(node) ? estimate_of(node, terms_).steps > 1 : node.kind == Kind::divide);
  });
  if (has_fractions) snap(value, Snap::to_step);
}

void PrecisionPlanner::as_amount(const Planned& value) const {
  const Estimate& amount = value.estimate;
  if (is_rough(value) || amount.error == 0) return;
  if (exact_odds_ && amount.is_stepped() && !amount.is_nearest) return as_exact(value);
  if (!amount.cancels) return;
  if (amount.is_stepped() && amount.error_in_steps() <= harmless_error) {
    if (amount.low <= amount.error && amount.high >= -amount.error) snap(value, Snap::to_zero);
  } else if (amount.is_stepped()) {
    as_nearest_float(value);
  } else if (amount.is_large || amount.is_constant()) {
    as_exact(value);
  }
}

void PrecisionPlanner::as_term_of_sum(const Planned& value) const {
  if (!value.estimate.is_large || value.estimate.error == 0) return as_amount(value);
  if (!is_rough(value)) return as_exact(value);
  if (value.tree->kind == Kind::variable) widen(*value.tree);
}

void PrecisionPlanner::as_nearest_float(const Planned& value) const {
  if (is_rough(value) || value.estimate.is_nearest) return;
  value.estimate.can_snap() ? snap(value, Snap::to_step) : as_exact(value);
}

void PrecisionPlanner::as_condition(const Planned& value) const {
  if (value.estimate.cancels) as_nearest_float(value);
}

void PrecisionPlanner::as_rounded(const Planned& value) const {
  if (is_rough(value)) return as_term_of_sum(value);
  Expr half = Expr::of_number(0.5);
  as_compared(std::array{value, value, plan(half)});
}

bool PrecisionPlanner::as_compared(std::span<const Planned> values) const {
  Estimate any;
  bool fit_floats = true;
  // Two values are close only within the smaller one's range.
  double largest = 0, second_largest = 0;
  for (const auto& [tree, estimate] : values) {
    any = one_of(any, estimate);
    fit_floats = fit_floats && (estimate.is_nearest || estimate.can_snap());
    second_largest = std::max(second_largest, std::min(largest, estimate.size()));
    largest = std::max(largest, estimate.size());
  }
  if (any.error == 0) return false;
  fit_floats = fit_floats && any.is_stepped() && second_largest * static_cast<double>(any.steps) < 0x1p22;
  for (const Planned& value : values) fit_floats ? as_nearest_float(value) : as_exact(value);
  return !fit_floats;
}

void PrecisionPlanner::snap_when_on_steps(Expr& tree, const TermEstimates& on_steps) const {
  if (is_leaf(tree) || tree.precision.snap != Snap::none) return;
  const auto is_mixed = [&](const Expr& node) {
    return node.kind == Kind::variable && !terms_(node).is_stepped();
  };
  bool has_mixed = false;
  visit_arithmetic(tree, [&](const Expr& node) { has_mixed = has_mixed || is_mixed(node); });
  if (!has_mixed) return;
  const Estimate value = estimate_of(tree, on_steps);
  if (!value.is_stepped() || value.is_nearest) return;
  visit_arithmetic(tree, [&](Expr& node) {
    if (is_mixed(node)) snap({&node, on_steps(node)}, Snap::check);
  });
  snap({&tree, value}, Snap::if_checked);
}

}  // namespace oddsmith::formula
