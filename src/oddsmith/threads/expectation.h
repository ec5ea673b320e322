// A claim about how threads end, such as threadkiller<0.1%, and what the samples say of it.
#pragma once

#include <functional>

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
  // If undecided, and more samples would not help: why, where the cause is not a mean's wide range.
  std::string_view obstacle = {};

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
  std::optional<double> tolerance = {};              // for `near`
  std::optional<stats::Percentile> percentile = {};  // of the measure, in place of its mean

  bool is_about(const Outcome& outcome) const;
  // `possible` is what each of the tally's measures could be.
  stats::Estimate estimate(const Outline& outline, const ThreadTally& tally,
                           std::span<const stats::Interval> possible) const;
  // `near` without a tolerance allows `leeway` standard errors. `played` counts the samples, with those that
  // gave a mean no number.
  Judgement judge(const stats::Estimate& estimate, std::uint64_t played, double leeway = usual_leeway) const;
  // Of any kind of claim. An estimate alone cannot judge a percentile.
  Judgement judge(const Outline& outline, const ThreadTally& tally, std::span<const stats::Interval> possible,
                  double leeway = usual_leeway) const;
  // Whether it is true of a share, mean or percentile that is known exactly.
  bool admits(double value) const;
  bool admits_some(const stats::Interval& interval) const;
  // `=` with no tolerance.
  bool is_bare_figure() const { return relation == Relation::near && !tolerance; }
  // Whether all of the interval is within a tenth of the figure; for a measure's 0, of its `deviation`.
  bool is_pinned_by(const stats::Interval& interval, double deviation) const;
};

// The fewest samples over `taken`, to two digits, that give a verdict nine times in ten. `foresee` gives that
// of a run which is `luck` standard errors off.
std::optional<double> fewest_samples_to_settle(
    double taken, const std::function<Verdict(double samples, double luck)>& foresee);

}  // namespace oddsmith::threads
