// The battery's vectorised inner loops. All are integer code, so every SIMD target gives the same result.
// Bit i of a bit string is bit i % 64 of its word i / 64.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "oddsmith/battery/sample.h"

namespace oddsmith::battery {

using BitCounts = std::array<std::uint64_t, 64>;

// out[i] = the live bits of word i * stride.
void widen_words(const std::byte* words, Shape shape, std::size_t stride, std::span<std::uint64_t> out);

// Shifts each key up and puts a window of its word, which has `bits` bits, below. `first` starts from zero.
void append_window(const std::uint64_t* words, unsigned bits, Window window, bool first,
                   std::span<std::uint64_t> keys);

// Adds to ones[b] the number of words that have bit b set.
void count_ones(std::span<const std::uint64_t> words, BitCounts& ones);

// Likewise for the xor of a bit string with itself `distance` bits on. Reads distance / 64 + 1 words more.
void count_unequal(std::span<const std::uint64_t> words, std::size_t distance, BitCounts& unequal);

// out[i] = a[i] - b[i], or a[i] xor b[i]. Either may be `out`.
void subtract(const std::uint64_t* a, const std::uint64_t* b, std::span<std::uint64_t> out);
void exclusive_or(const std::uint64_t* a, const std::uint64_t* b, std::span<std::uint64_t> out);

// How many of a[i] equal b[i].
std::uint64_t count_equal(std::span<const std::uint64_t> a, const std::uint64_t* b);

// Replaces each field of `field_bits` (8, 16, 32 or 64) by the number of its ones that are in `mask`.
void weigh_fields(const std::uint64_t* lanes, std::uint64_t mask, unsigned field_bits,
                  std::span<std::uint64_t> out);

// The length of the shortest linear feedback shift register that gives the first `length` bits.
std::size_t linear_complexity(std::span<const std::uint64_t> bits, std::size_t length);

// The rank over GF(2) of a matrix whose rows have `row_words` words each. Overwrites the matrix.
std::size_t binary_rank(std::span<std::uint64_t> matrix, std::size_t row_words);

}  // namespace oddsmith::battery
