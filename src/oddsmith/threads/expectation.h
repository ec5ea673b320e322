// A claim about how threads end, such as threadkiller<0.1%, and what the samples say of it.
#pragma once

#include "oddsmith/threads/tally.h"

namespace oddsmith::threads {

enum class Verdict { holds, fails, undecided };

std::string_view verdict_name(Verdict verdict);

struct Judgement {
  Verdict verdict = Verdict::undecided;
  double observed = std::numeric_limits<double>::quiet_NaN();  // which it stays if there is no number
  stats::Interval interval = stats::any_number;                // 95%
  // If undecided: the samples that should settle it. None if no number would.
  std::optional<std::uint64_t> samples_needed = {};
  // If it holds only because no exception was seen: the share of them that could still hide.
  std::optional<double> could_hide = {};

  bool holds() const { return verdict == Verdict::holds; }
};

struct Expectation {
  enum class Relation { less, at_most, greater, at_least, near };

  static constexpr double usual_leeway = 4;

  std::string text;
  Outcome::Kind kind = Outcome::Kind::ending;
  std::optional<int> verb = {};             // without one, all outcomes of the kind together
  std::optional<std::size_t> measure = {};  // a measure's mean, in place of a share
  Relation relation = Relation::near;
  double bound = 0;
  std::optional<double> tolerance = {};  // for `near`

  bool is_about(const Outcome& outcome) const;
  // `possible` is what each of the tally's measures could be.
  stats::Estimate estimate(const Outline& outline, const ThreadTally& tally,
                           std::span<const stats::Interval> possible) const;
  // `near` without a tolerance allows `leeway` standard errors. `played` counts the samples, with those that
  // gave a mean no number.
  Judgement judge(const stats::Estimate& estimate, std::uint64_t played, double leeway = usual_leeway) const;
  // Whether it is true of a value that is known exactly.
  bool admits(double value) const;
  bool admits_some(const stats::Interval& interval) const;
};

}  // namespace oddsmith::threads
