// A claim about how threads end, such as threadkiller<0.1%.
#pragma once

#include "oddsmith/threads/tally.h"

namespace oddsmith::threads {

struct Expectation {
  enum class Relation { less, at_most, greater, at_least, near };

  std::string text;
  Outcome::Kind kind = Outcome::Kind::ending;
  std::optional<int> verb = {};             // without one, all outcomes of the kind together
  std::optional<std::size_t> measure = {};  // a measure's mean, in place of a share
  Relation relation = Relation::near;
  double bound = 0;
  std::optional<double> tolerance = {};  // for `near`; without one, four standard errors

  bool is_about(const Outcome& outcome) const;
  double observed(const Outline& outline, const ThreadTally& tally) const;
  bool holds(const Outline& outline, const ThreadTally& tally) const;
  // Whether an observed value with this standard error bears the claim out.
  bool admits(double value, double standard_error) const;
};

}  // namespace oddsmith::threads
