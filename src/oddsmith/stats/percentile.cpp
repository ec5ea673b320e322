#include "oddsmith/stats/percentile.h"

#include <algorithm>
#include <cmath>

#include "oddsmith/base/numbers.h"
#include "oddsmith/stats/tails.h"

namespace oddsmith::stats {
namespace {

// The highest rank whose sample is over the true percentile no more often than `errors` allows.
std::uint64_t rank_below(std::uint64_t count, double share, double errors) {
  // From here on the normal curve, rounded outwards, is as good as the binomial and far quicker.
  constexpr double ample_variance = 1e6;
  const double mean = static_cast<double>(count) * share, variance = mean * (1 - share);
  const double guess = std::max(0.0, mean - errors * std::sqrt(variance) - 2);
  auto rank = std::min(count, static_cast<std::uint64_t>(std::min(guess, 0x1p63)));
  if (variance > ample_variance || count > std::uint64_t{1} << 53) return rank;
  const double tail = normal_at_least(errors);
  while (rank > 0 && binomial_at_most(rank - 1, count, share) > tail) --rank;
  while (rank < count && binomial_at_most(rank, count, share) <= tail) ++rank;
  return rank;
}

}  // namespace

std::optional<Percentile> Percentile::parse(std::string_view percent) {
  const std::string_view whole = percent.substr(0, percent.find('.'));
  std::string fraction(percent.substr(std::min(percent.size(), whole.size() + 1)));
  if (fraction.size() > decimals) return std::nullopt;
  fraction.resize(decimals, '0');
  std::uint64_t parts = 0;
  for (const char digit : std::string(whole) + fraction) {
    parts = 10 * parts + (digit - '0');
    if (!is_digit(digit) || parts >= all_parts) return std::nullopt;
  }
  return parts == 0 ? std::nullopt : std::optional(Percentile{parts});
}

std::string Percentile::name() const {
  std::string fraction = std::to_string(parts_in_percent + parts % parts_in_percent).substr(1);
  fraction.erase(fraction.find_last_not_of('0') + 1);
  return std::to_string(parts / parts_in_percent) + (fraction.empty() ? "" : ".") + fraction;
}

std::uint64_t Percentile::rank(std::uint64_t count) const {
  return static_cast<std::uint64_t>((__int128{count} * parts + all_parts - 1) / all_parts);
}

Percentile::Ranks Percentile::ranks_around(std::uint64_t count, double errors) const {
  return {rank_below(count, share(), errors),
          count + 1 - rank_below(count, Percentile{all_parts - parts}.share(), errors)};
}

}  // namespace oddsmith::stats
