#include "oddsmith/threads/expectation.h"

#include <algorithm>
#include <cmath>

#include "oddsmith/threads/percentile_verdict.h"

namespace oddsmith::threads {
namespace {

using Relation = Expectation::Relation;
using stats::Estimate;

// Whether it says "never" or "always", and every sample agrees. No interval could show more than that.
bool has_no_exception(const Expectation& claim, const Estimate& estimate) {
  const bool is_share = estimate.possible.low >= 0 && estimate.possible.high <= 1;
  const bool is_equality = claim.relation == Relation::near && claim.tolerance.value_or(0) == 0;
  const bool says_never = claim.bound == 0 && (is_equality || claim.relation == Relation::at_most);
  const bool says_always =
      is_share && claim.bound == 1 && (is_equality || claim.relation == Relation::at_least);
  return (says_never || says_always) && estimate.variance == 0 && estimate.value == claim.bound;
}

Verdict verdict_on(const Expectation& claim, const Estimate& estimate, double leeway) {
  const stats::Interval interval = estimate.interval();
  if (claim.admits(interval.low) && claim.admits(interval.high)) return Verdict::holds;
  if (!claim.is_bare_figure()) return claim.admits_some(interval) ? Verdict::undecided : Verdict::fails;

  // No interval proves a bare figure. It passes if the samples pin it to a tenth and cannot tell it apart.
  if (!claim.admits_some(estimate.interval(leeway))) return Verdict::fails;
  return claim.is_pinned_by(interval, std::sqrt(estimate.variance)) ? Verdict::holds : Verdict::undecided;
}

// If the estimate is the truth.
std::optional<double> samples_to_settle(const Expectation& claim, const Estimate& truth, double leeway) {
  return fewest_samples_to_settle(truth.samples, [&](double samples, double luck) {
    Estimate next = truth;
    next.samples = samples;
    next.value = std::clamp(truth.value + luck * std::sqrt(truth.variance / samples), truth.possible.low,
                            truth.possible.high);
    return verdict_on(claim, next, leeway);
  });
}

std::optional<double> samples_needed_by(const Expectation& claim, Estimate estimate, double leeway) {
  if (const std::optional<double> samples = samples_to_settle(claim, estimate, leeway)) return samples;
  // The estimate is right on the claim's edge, so suppose that the truth lies halfway to the interval's end.
  const auto [low, high] = estimate.interval();
  const double shift = (high - estimate.value > estimate.value - low ? high : low) - estimate.value;
  if (std::isinf(shift)) return std::nullopt;
  estimate.value += shift / 2;
  estimate.variance = std::max(estimate.variance, estimate.samples * shift * shift / 8);
  estimate.samples *= 10;  // It may well lie nearer.
  return samples_to_settle(claim, estimate, leeway);
}

}  // namespace

std::string_view verdict_name(Verdict verdict) {
  return std::array{"holds", "fails", "undecided"}.at(static_cast<std::size_t>(verdict));
}

std::optional<double> fewest_samples_to_settle(
    double taken, const std::function<Verdict(double samples, double luck)>& foresee) {
  constexpr double most = 0x1p50, one_in_ten = 1.2816;
  const auto would_settle = [&](double samples) {
    return std::ranges::none_of(std::array{-one_in_ten, 0.0, one_in_ten},
                                [&](double luck) { return foresee(samples, luck) == Verdict::undecided; });
  };
  for (double unit = 1; unit < most; unit *= 10) {
    for (int digits = 10; digits < 100; ++digits) {
      const double samples = digits * unit;
      if (samples > taken && samples <= most && would_settle(samples)) return samples;
    }
  }
  return std::nullopt;
}

bool Expectation::is_about(const Outcome& outcome) const {
  return outcome.kind == kind && outcome.verb == verb.value_or(outcome.verb);
}

Estimate Expectation::estimate(const Outline& outline, const ThreadTally& tally,
                               std::span<const stats::Interval> possible) const {
  if (measure && percentile) {
    const std::optional<stats::Ranking> ranking = tally.measures[*measure].ranking();
    return ranking ? ranking->estimate(*percentile)
                   : Estimate{.value = std::numeric_limits<double>::quiet_NaN()};
  }
  if (measure) return tally.measures[*measure].mean_estimate(possible[*measure]);
  std::uint64_t count = 0;
  for (const auto& [outcome, sighting] : tally.outcomes(outline)) {
    if (is_about(outcome)) count += sighting.count;
  }
  return Estimate::of_share(count, tally.threads);
}

Judgement Expectation::judge(const Estimate& estimate, std::uint64_t played, double leeway) const {
  Judgement judgement = {.observed = estimate.value, .interval = estimate.interval()};
  if (estimate.samples == 0) {
    judgement.verdict = played == 0 ? Verdict::undecided : Verdict::fails;
  } else if (has_no_exception(*this, estimate)) {
    judgement.verdict = Verdict::holds;
    judgement.could_hide = stats::share_interval(0, static_cast<std::uint64_t>(estimate.samples)).high;
  } else if (judgement.verdict = verdict_on(*this, estimate, leeway);
             judgement.verdict == Verdict::undecided) {
    if (const std::optional<double> needed = samples_needed_by(*this, estimate, leeway))
      judgement.samples_needed =
          static_cast<std::uint64_t>(*needed * (static_cast<double>(played) / estimate.samples));
  }
  return judgement;
}

Judgement Expectation::judge(const Outline& outline, const ThreadTally& tally,
                             std::span<const stats::Interval> possible, double leeway) const {
  if (measure && percentile)
    return judge_percentile(*this, *percentile, tally.measures[*measure], tally.threads, leeway);
  return judge(estimate(outline, tally, possible), tally.threads, leeway);
}

bool Expectation::is_pinned_by(const stats::Interval& interval, double deviation) const {
  const double size = !measure ? std::min(bound, 1 - bound) : bound == 0 ? deviation : std::abs(bound);
  return std::max(interval.high - bound, bound - interval.low) <= size / 10;
}

bool Expectation::admits_some(const stats::Interval& interval) const {
  return admits(interval.low) || admits(interval.high) ||
         admits(std::clamp(bound, interval.low, interval.high));
}

bool Expectation::admits(double value) const {
  // Rounding decides nothing: a formula's 0.1 is a 32-bit float, and 1 - 0.99 is over 0.01 in any binary.
  const double precision = measure ? 0x1p-24 : 1e-9;
  // Whole numbers are exact, however large.
  const double blur = std::min(0.25, precision * (measure ? std::abs(bound) : std::min(bound, 1 - bound)));
  if (std::abs(value - bound) <= blur) value = bound;
  switch (relation) {
    case Relation::less: return value < bound;
    case Relation::at_most: return value <= bound;
    case Relation::greater: return value > bound;
    case Relation::at_least: return value >= bound;
    case Relation::near: break;
  }
  return std::abs(value - bound) <= tolerance.value_or(0) * (1 + precision) + blur;
}

}  // namespace oddsmith::threads
