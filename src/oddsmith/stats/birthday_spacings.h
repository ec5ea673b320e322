// Marsaglia's birthday spacings test: sort b birthdays in a year of d days, sort the b gaps between them
// (round the year), and count the gaps that equal the one before. That count is nearly Poisson.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace oddsmith::stats {

// Sorts `birthdays` and overwrites them with their gaps. `days` of 0 means 2^64.
std::uint64_t repeated_spacings(std::span<std::uint64_t> birthdays, std::uint64_t days);

// b^3 / 4d, with the terms in 1/b and b^2/d that this limit drops: alone, it fails fair dice after some
// thousand samples. Good to 0.1% while b^2/d is under 0.1.
double spacings_mean(double birthdays, double days);

}  // namespace oddsmith::stats
