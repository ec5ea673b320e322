#include "oddsmith/threads/percentile_verdict.h"

#include <algorithm>
#include <cmath>

namespace oddsmith::threads {
namespace {

class PercentileJudge {
 public:
  PercentileJudge(const Expectation& claim, stats::Percentile percentile, const stats::Ranking& ranking,
                  double deviation, double leeway)
      : claim_(claim), percentile_(percentile), ranking_(ranking), deviation_(deviation), leeway_(leeway) {}

  Verdict verdict() const {
    return verdict_by([this](double errors) { return ranking_.interval(percentile_, errors); });
  }

  // If the values seen are the truth.
  std::optional<double> samples_to_settle() const {
    return fewest_samples_to_settle(
        static_cast<double>(ranking_.count()), [this](double samples, double luck) {
          return verdict_by([&](double errors) { return foreseen_interval(samples, luck, errors); });
        });
  }

 private:
  // `interval_of` gives the interval that reaches so many standard errors.
  template <class IntervalOf>
  Verdict verdict_by(IntervalOf interval_of) const {
    const stats::Interval interval = interval_of(stats::normal_95);
    if (claim_.admits(interval.low) && claim_.admits(interval.high)) return Verdict::holds;
    if (!claim_.is_bare_figure()) return could_hold(interval) ? Verdict::undecided : Verdict::fails;
    if (!could_hold(interval_of(leeway_))) return Verdict::fails;
    // Among steps an interval can close on the very figure, so nothing less will do. Whole numbers that are
    // widely spread would need too many threads for that.
    constexpr double wide_deviation = 1000;
    const bool can_close = ranking_.has_steps() && deviation_ <= wide_deviation;
    const bool is_pinned = !can_close && claim_.is_pinned_by(interval, deviation_);
    return is_pinned ? Verdict::holds : Verdict::undecided;
  }

  // A percentile of whole numbers is never between two of them.
  bool could_hold(const stats::Interval& interval) const {
    if (!ranking_.all_whole()) return claim_.admits_some(interval);
    const double nearest = std::clamp(std::round(claim_.bound), interval.low, interval.high);
    return claim_.admits(interval.low) || claim_.admits(interval.high) || claim_.admits(nearest);
  }

  // That of a larger run whose ranks are `luck` standard errors off.
  stats::Interval foreseen_interval(double samples, double luck, double errors) const {
    const auto count = static_cast<std::uint64_t>(samples);
    const auto seen = static_cast<double>(ranking_.count());
    const double shift = luck * std::sqrt(percentile_.share() * (1 - percentile_.share()) / samples);
    const auto at = [&](std::uint64_t rank) {
      if (rank == 0 || rank > count) return stats::any_number;
      const double share = static_cast<double>(rank) / samples + shift;
      return ranking_.at(static_cast<std::uint64_t>(std::clamp(std::ceil(share * seen), 1.0, seen)));
    };
    const auto [low, high] = percentile_.ranks_around(count, errors);
    return {at(low).low, at(high).high};
  }

  const Expectation& claim_;
  stats::Percentile percentile_;
  const stats::Ranking& ranking_;
  double deviation_;
  double leeway_;
};

}  // namespace

Judgement judge_percentile(const Expectation& claim, stats::Percentile percentile,
                           const stats::Distribution& values, std::uint64_t played, double leeway) {
  if (values.count() == 0) return {.verdict = played == 0 ? Verdict::undecided : Verdict::fails};
  const std::optional<stats::Ranking> ranking = values.ranking();
  if (!ranking)
    return {.obstacle = "an earlier Oddsmith played some of these threads, and kept no percentiles"};
  const PercentileJudge judge(claim, percentile, *ranking, values.deviation(), leeway);
  Judgement judgement = {judge.verdict(), ranking->value(percentile), ranking->interval(percentile)};
  if (judgement.verdict != Verdict::undecided) return judgement;
  if (const std::optional<double> needed = judge.samples_to_settle()) {
    const double for_each_number = static_cast<double>(played) / static_cast<double>(values.count());
    judgement.samples_needed = static_cast<std::uint64_t>(std::min(*needed * for_each_number, 0x1p63));
  } else {
    judgement.obstacle = "it is right on the claim's edge, so give the claim more room";
  }
  return judgement;
}

}  // namespace oddsmith::threads
