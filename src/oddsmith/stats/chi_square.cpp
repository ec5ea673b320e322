#include "oddsmith/stats/chi_square.h"

#include <limits>
#include <numeric>

#include "oddsmith/base/error.h"

namespace oddsmith::stats {
namespace {

struct PooledCell {
  double observed = 0;
  double expected = 0;

  double term() const { return expected > 0 ? (observed - expected) * (observed - expected) / expected : 0; }
};

double total_count(std::span<const std::uint64_t> counts) {
  return static_cast<double>(std::reduce(counts.begin(), counts.end()));
}

}  // namespace

ChiSquare chi_square(std::span<const std::uint64_t> counts, std::span<const double> chances,
                     double least_expected) {
  if (counts.size() != chances.size()) throw Error("{} counts but {} chances", counts.size(), chances.size());
  const double total = total_count(counts);
  double statistic = 0;
  double cells = 0;
  PooledCell last;
  PooledCell filling;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (chances[i] == 0 && counts[i] > 0) return {std::numeric_limits<double>::infinity(), 1};
    filling.observed += static_cast<double>(counts[i]);
    filling.expected += total * chances[i];
    if (filling.expected > 0 && filling.expected >= least_expected) {
      statistic += last.term();
      last = filling;
      filling = {};
      ++cells;
    }
  }
  if (cells < 2) return {};
  return {statistic + PooledCell{last.observed + filling.observed, last.expected + filling.expected}.term(),
          cells - 1};
}

ChiSquare uniform_chi_square(std::span<const std::uint64_t> counts) {
  const auto cells = static_cast<double>(counts.size());
  const double expected = total_count(counts) / cells;
  if (!(expected > 0)) return {};
  double squares = 0;
  for (const std::uint64_t count : counts) {
    const double excess = static_cast<double>(count) - expected;
    squares += excess * excess;
  }
  return {squares / expected, cells - 1};
}

}  // namespace oddsmith::stats
