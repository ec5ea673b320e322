// Marsaglia's birthday spacings test: sort b birthdays in a year of d days, sort the b gaps between them
// (round the year), and count the gaps that equal the one before. That count is nearly Poisson.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace oddsmith::stats {

// Sorts `birthdays` and overwrites them with their gaps. `days` of 0 means 2^64.
std::uint64_t repeated_spacings(std::span<std::uint64_t> birthdays, std::uint64_t days);

// b^3 / 4d, the mean in the limit. It is too high by a few per cent at 130 birthdays in 6^7 days, which is
// enough to fail fair dice after some thousand samples.
double asymptotic_spacings_mean(double birthdays, double days);

// The mean with the terms in 1/b and b^2/d that the limit drops. Good to 0.1% while b^2/d is under 0.1.
double spacings_mean(double birthdays, double days);

// The Poisson chances of 0, 1, ..., cells - 2 and, last, of any more.
std::vector<double> poisson_chances(double mean, std::size_t cells);

}  // namespace oddsmith::stats
