// Uniform words, integers and fractions from any standard generator. Unlike the std:: distributions, these
// give the same values with every compiler and library: all is integer arithmetic or an exact scaling.
// Bounded integers are Lemire's ("Fast random integer generation in an interval", 2019): the high half of
// word × bound, with a division and a redraw only in the rare case that could be biased.
//
//   const auto face = oddsmith::uniform_between(random, 1, 6);
//   const double fraction = oddsmith::unit_double(random);
#pragma once

#include <cstdint>

#include "oddsmith/random/bits.h"

namespace oddsmith {
namespace detail {

// How many whole bits one call of the generator holds.
template <class Generator>
constexpr int whole_bits() {
  constexpr std::uint64_t span = (Generator::max)() - (Generator::min)();
  int bits = 64;
  while ((UINT64_MAX >> (64 - bits)) > span) --bits;
  return bits;
}

// The highest `count` bits of a call, or of several calls with the first one highest.
template <int count, class Generator>
constexpr std::uint64_t random_bits(Generator& generator) {
  constexpr int available = whole_bits<Generator>();
  std::uint64_t word = 0;
  do {  // Only a range that is not a power of two ever repeats.
    word = generator() - (Generator::min)();
  } while (word > (UINT64_MAX >> (64 - available)));
  if constexpr (count <= available) {
    return word >> (available - count);
  } else {
    return word << (count - available) | random_bits<count - available>(generator);
  }
}

}  // namespace detail

template <class Generator>
constexpr std::uint32_t uniform_word32(Generator& generator) {
  return static_cast<std::uint32_t>(detail::random_bits<32>(generator));
}

template <class Generator>
constexpr std::uint64_t uniform_word64(Generator& generator) {
  return detail::random_bits<64>(generator);
}

// 0 to bound - 1, exactly uniform; 0 if the bound is 0. A bound below 2^32 takes 32 bits a try, others 64.
template <class Generator>
constexpr std::uint64_t uniform_below(Generator& generator, std::uint64_t bound) {
  if (bound <= UINT32_MAX) {
    const auto narrow = static_cast<std::uint32_t>(bound);
    std::uint64_t product = uniform_word32(generator) * bound;
    if (static_cast<std::uint32_t>(product) < narrow) {
      const std::uint32_t biased = (0U - narrow) % narrow;
      while (static_cast<std::uint32_t>(product) < biased) product = uniform_word32(generator) * bound;
    }
    return product >> 32;
  }
  detail::WideProduct product = detail::multiply_wide(uniform_word64(generator), bound);
  if (product.low < bound) {
    const std::uint64_t biased = (0 - bound) % bound;
    while (product.low < biased) product = detail::multiply_wide(uniform_word64(generator), bound);
  }
  return product.high;
}

// `low` to `high`, both included; low <= high.
template <class Generator>
constexpr std::int64_t uniform_between(Generator& generator, std::int64_t low, std::int64_t high) {
  const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
  const std::uint64_t offset =
      span == UINT64_MAX ? uniform_word64(generator) : uniform_below(generator, span + 1);
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + offset);
}

// A multiple of 2^-53 in [0, 1).
template <class Generator>
constexpr double unit_double(Generator& generator) {
  return static_cast<double>(detail::random_bits<53>(generator)) * 0x1p-53;
}

// A multiple of 2^-24 in [0, 1).
template <class Generator>
constexpr float unit_float(Generator& generator) {
  return static_cast<float>(detail::random_bits<24>(generator)) * 0x1p-24F;
}

}  // namespace oddsmith
