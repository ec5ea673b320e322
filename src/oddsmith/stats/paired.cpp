#include "oddsmith/stats/paired.h"

#include <cmath>

namespace oddsmith::stats {
namespace {

double squares_about(const Summary& summary, double centre) {
  if (summary.count() == 0) return 0;
  const auto count = static_cast<double>(summary.count());
  return std::pow(summary.deviation(), 2) * (count - 1) + std::pow(summary.mean() - centre, 2) * count;
}

}  // namespace

Estimate share_change(std::uint64_t gained, std::uint64_t lost, std::uint64_t total) {
  if (total == 0) return {.possible = {-1, 1}};
  const auto n = static_cast<double>(total);
  const double change = (static_cast<double>(gained) - static_cast<double>(lost)) / n;
  return {change, static_cast<double>(gained + lost) / n - change * change, n, {-1, 1}};
}

bool PairedValues::add(double before, double after) {
  if (before == after) return false;
  const bool had = std::isfinite(static_cast<float>(before)), has = std::isfinite(static_cast<float>(after));
  if (had && has) {
    half_steps_.add((after - before) / 2);
  } else if (had) {
    only_before_.add(before);
  } else if (has) {
    only_after_.add(after);
  }
  return had || has;
}

void PairedValues::merge(const PairedValues& other) {
  half_steps_.merge(other.half_steps_);
  only_before_.merge(other.only_before_);
  only_after_.merge(other.only_after_);
}

// Each mean is a ratio, so by the delta method a sample moves the change by a u - b v. There u and v are its
// distances from the means after and before, or 0 if it is not finite, and a and b are 1 over the shares that
// are finite. The square of that is a b (u - v)² + a (a - b) u² + b (b - a) v².
Estimate PairedValues::change(const Summary& before, Interval possible_before, const Summary& after,
                              Interval possible_after) const {
  const Estimate was = before.mean_estimate(possible_before), is = after.mean_estimate(possible_after);
  const auto n = static_cast<double>(before.count() + before.not_finite());
  const double a = n / is.samples, b = n / was.samples;
  const auto moved = static_cast<double>(half_steps_.count());
  const double unmoved = was.samples - static_cast<double>(only_before_.count()) - moved;
  const bool is_all_paired = only_before_.count() + only_after_.count() == 0;

  double change = is.value - was.value;
  // The steps keep digits that two large means would lose.
  if (is_all_paired) change = moved == 0 ? 0 : 2 * half_steps_.mean() * (moved / was.samples);
  const double apart = 4 * squares_about(half_steps_, change / 2) + unmoved * change * change +
                       squares_about(only_before_, was.value) + squares_about(only_after_, is.value);
  const double squares =
      a * b * apart + a * (a - b) * is.variance * is.samples + b * (b - a) * was.variance * was.samples;

  double spread = is_all_paired ? 0 : std::max(was.spread, is.spread);
  if (moved > 0)
    spread =
        std::max(spread, 2 * (std::max(half_steps_.highest(), 0.0) - std::min(half_steps_.lowest(), 0.0)));
  return {change,
          std::max(squares, 0.0) / n,
          n,
          {change - a * (is.value - is.possible.low) - b * (was.possible.high - was.value),
           change + a * (is.possible.high - is.value) + b * (was.value - was.possible.low)},
          spread * std::max(a, b)};
}

}  // namespace oddsmith::stats
