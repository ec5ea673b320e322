// Pearson's test of counts against their chances: the sum of (observed - expected)^2 / expected.
//
//   const double p = stats::chi_square(counts, chances, 5).p();  // pools cells that expect fewer than 5
#pragma once

#include <cstdint>
#include <span>

#include "oddsmith/stats/tails.h"

namespace oddsmith::stats {

struct ChiSquare {
  double statistic = 0;
  double df = 0;  // 0 when there is too little to test; both tails are then 1

  double p() const { return chi_square_at_least(statistic, df); }
  double p_too_even() const { return chi_square_at_most(statistic, df); }
};

// Neighbouring cells are pooled, from the first on, until each expects `least_expected`; what is left
// over joins the last. The far tail (1e-9) needs much fuller cells than the customary 5.
// A count in a cell of chance 0 makes the statistic infinite.
ChiSquare chi_square(std::span<const std::uint64_t> counts, std::span<const double> chances,
                     double least_expected = 0);

// Against equal chances, without pooling.
ChiSquare uniform_chi_square(std::span<const std::uint64_t> counts);

}  // namespace oddsmith::stats
