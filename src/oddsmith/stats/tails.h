// Tail probabilities, each computed directly, so that a tail of 1e-300 keeps its digits. They use libm,
// so they are for p-values and intervals only. Bad parameters throw Error.
//
//   stats::binomial_at_most(16, 200, 1.0 / 6);  // 2.755032e-4
#pragma once

#include <cstdint>

namespace oddsmith::stats {

// P(X >= statistic) and P(X <= statistic). With no degrees of freedom both are 1.
double chi_square_at_least(double statistic, double df);
double chi_square_at_most(double statistic, double df);

double binomial_exactly(std::uint64_t count, std::uint64_t trials, double chance);
double binomial_at_most(std::uint64_t count, std::uint64_t trials, double chance);
double binomial_at_least(std::uint64_t count, std::uint64_t trials, double chance);

double poisson_at_most(std::uint64_t count, double mean);
double poisson_at_least(std::uint64_t count, double mean);

// P(Z >= z), and the z at which that is `tail`.
double normal_at_least(double z);
double normal_deviate(double tail);

// Twice the smaller tail, at most 1.
double two_sided(double at_most, double at_least);

// The chance that the least of `tries` independent p-values is `p` or less: 1 - (1 - p)^tries (Šidák).
double best_of(double p, double tries);

// log(n!); unlike std::lgamma it is safe in threads.
double log_factorial(double n);

}  // namespace oddsmith::stats
