#include "oddsmith/stats/ranking.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "oddsmith/base/numbers.h"

namespace oddsmith::stats {
namespace {

double fewest_digits_in(Interval range) {
  constexpr int most_digits = 17;
  const double middle = std::midpoint(range.low, range.high);
  for (int digits = 1; range.low < range.high && digits < most_digits; ++digits) {
    const double rounded = parse_number(fmt::format("{:.{}g}", middle, digits));
    if (rounded >= range.low && rounded <= range.high) return rounded;
  }
  return middle;
}

}  // namespace

Ranking::Ranking(const ValueCounts& counts, const Summary& summary)
    : steps_(counts.entries()),
      count_(summary.count()),
      seen_{summary.lowest(), summary.highest()},
      dropped_bits_(counts.dropped_bits()),
      all_whole_(summary.all_whole()) {
  const auto negatives = std::ranges::find_if(steps_, [](const auto& step) { return step.bits >> 63 != 0; });
  std::reverse(negatives, steps_.end());
  std::rotate(steps_.begin(), negatives, steps_.end());
  for (std::size_t i = 1; i < steps_.size(); ++i) steps_[i].count += steps_[i - 1].count;
}

Interval Ranking::at(std::uint64_t rank) const {
  const auto step = std::ranges::lower_bound(steps_, rank, {}, &ValueCounts::Entry::count);
  if (rank == 0 || step == steps_.end()) return any_number;
  const auto inner = std::bit_cast<double>(step->bits);
  if (inner == 0) return {0, 0};
  const auto outer = std::bit_cast<double>(step->bits | ((std::uint64_t{1} << dropped_bits_) - 1));
  const double low = std::max(std::min(inner, outer), seen_.low);
  const double high = std::min(std::max(inner, outer), seen_.high);
  return all_whole_ ? Interval{std::ceil(low), std::floor(high)} : Interval{low, high};
}

double Ranking::value(Percentile percentile) const {
  const Interval range = at(percentile.rank(count_));
  return std::isfinite(range.low) ? fewest_digits_in(range) : std::numeric_limits<double>::quiet_NaN();
}

Interval Ranking::interval(Percentile percentile, double errors) const {
  const auto [low, high] = percentile.ranks_around(count_, errors);
  return {at(low).low, at(high).high};
}

Estimate Ranking::estimate(Percentile percentile) const {
  const auto [low, high] = interval(percentile);
  const double error = (std::min(high, seen_.high) - std::max(low, seen_.low)) / (2 * normal_95);
  const auto samples = static_cast<double>(count_);
  return {value(percentile), error * error * samples, samples, seen_, seen_.high - seen_.low};
}

PercentileTable Ranking::table() const {
  PercentileTable table = {
      .error = dropped_bits_ == 0 ? 0 : std::ldexp(1.0, dropped_bits_ - ValueCounts::significand_bits)};
  std::ranges::transform(usual_percentiles, table.values.begin(),
                         [this](Percentile percentile) { return value(percentile); });
  return table;
}

}  // namespace oddsmith::stats
