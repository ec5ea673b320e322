// The word operations that C++17 lacks.
#pragma once

#include <cstdint>

namespace oddsmith::detail {

constexpr std::uint64_t rotate_left(std::uint64_t word, unsigned places) {
  return (word << (places & 63)) | (word >> ((64 - places) & 63));
}

constexpr std::uint32_t rotate_right(std::uint32_t word, unsigned places) {
  return (word >> (places & 31)) | (word << ((32 - places) & 31));
}

struct WideProduct {
  std::uint64_t high;
  std::uint64_t low;
};

constexpr WideProduct multiply_by_halves(std::uint64_t a, std::uint64_t b) {
  const std::uint64_t a_low = a & UINT32_MAX;
  const std::uint64_t b_low = b & UINT32_MAX;
  const std::uint64_t middle = (a >> 32) * b_low + (a_low * b_low >> 32);
  const std::uint64_t other_middle = a_low * (b >> 32) + (middle & UINT32_MAX);
  return {(a >> 32) * (b >> 32) + (middle >> 32) + (other_middle >> 32), a * b};
}

constexpr WideProduct multiply_wide(std::uint64_t a, std::uint64_t b) {
#ifdef __SIZEOF_INT128__
  const __uint128_t product = static_cast<__uint128_t>(a) * b;
  return {static_cast<std::uint64_t>(product >> 64), static_cast<std::uint64_t>(product)};
#else
  return multiply_by_halves(a, b);
#endif
}

}  // namespace oddsmith::detail
