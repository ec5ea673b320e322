// Tests of overlapping pairs (x[i - 1], x[i]) of d values. Pearson's sum over the d^2 pairs is not
// chi-square, because neighbouring pairs share a value. Good (1953) subtracts the sum for single values.
//
// `pairs` holds d * d counts, at [earlier * d + later].
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "oddsmith/stats/chi_square.h"

namespace oddsmith::stats {

// For values that should be uniform. psi1 comes from the margin of the earlier value.
struct SerialPairs {
  double psi2 = 0;
  double psi1 = 0;
  ChiSquare first_difference;   // psi2 - psi1 on d^2 - d: uneven values or dependence
  ChiSquare second_difference;  // psi2 - 2 psi1 on (d - 1)^2: dependence, if the values are near uniform
};

SerialPairs serial_pairs(std::span<const std::uint64_t> pairs, std::size_t values);

// Pearson's test of a table, row by row, against the product of its own margins; empty rows and columns do
// not count. On pairs it finds dependence alone, however loaded the die (Anderson and Goodman, 1957).
ChiSquare independence(std::span<const std::uint64_t> table, std::size_t columns);

}  // namespace oddsmith::stats
