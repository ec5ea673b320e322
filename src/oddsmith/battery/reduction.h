// Small whole-number combinations of given rows whose sums are small too, by the lattice reduction of
// Lenstra, Lenstra and Lovász (1982).
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace oddsmith::battery {

// A multiplier for each row, modulo 2^64.
using Combination = std::vector<std::uint64_t>;

// `rows` holds rows of `columns` numbers each. Returns as many combinations as rows, roughly the shortest
// first, where length counts both the multipliers and the sums. They are independent modulo 2 even if
// rounding spoils the search, so they turn uniform words into independent uniform sums. With a `modulus`
// other than 0 the sums are taken modulo that, and the combinations, of which there are `columns` more, need
// not be independent.
std::vector<Combination> short_combinations(std::span<const double> rows, std::size_t columns,
                                            double modulus = 0);

}  // namespace oddsmith::battery
