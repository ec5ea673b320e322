// The least and the most that a formula can be. The compiler's bounds (formula/bounds.h) must be safe to the
// last bit, and so are loose for exp, pow and the bounded numbers. These are for statistics, and must be
// tight.
#pragma once

#include <functional>

#include "oddsmith/stats/estimate.h"
#include "oddsmith/story/world.h"

namespace oddsmith::story {

using stats::Interval;

// Asked about each variable, history call and `events`.
using TermExtremes = std::function<Interval(const Expr& term)>;

// As far as a normal() can go.
inline constexpr double most_deviations = 5.42;

// NaN is left out.
Interval extremes_of(const World& world, const Expr& tree, const TermExtremes& term_extremes,
                     double deviations = most_deviations);

// The same for one operator or function, given the extremes of its arguments.
Interval function_extremes(Kind kind, const Interval& a, const Interval& b, const Interval& c,
                           double deviations);

// {1, 1} if a condition with these extremes always holds, {0, 0} if it never does, and else {0, 1}.
Interval truth_of(const Interval& value);

inline Interval hull(const Interval& a, const Interval& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

}  // namespace oddsmith::story
