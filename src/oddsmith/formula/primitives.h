// The operations that everything else is built from, on plain floats. operations.h has the same names for
// values of a program, and the kernels give the same bits. A "flag" is exactly 0 or 1.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "oddsmith/random/float_math.h"

namespace oddsmith::formula {

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

inline float if_less(float x, float y, float a, float b) { return x < y ? a : b; }
inline float if_at_most(float x, float y, float a, float b) { return x <= y ? a : b; }
inline float if_equal(float x, float y, float a, float b) { return x == y ? a : b; }
inline float if_flag(float flag, float a, float b) { return flag != 0 ? a : b; }

inline float or_else(float x, float if_nan) { return std::isnan(x) ? if_nan : x; }

// These two give `b` if either is NaN.
inline float lesser(float a, float b) { return a < b ? a : b; }
inline float greater(float a, float b) { return a > b ? a : b; }

inline float both(float flag, float other) { return lesser(flag, other); }
inline float either(float flag, float other) { return greater(flag, other); }
// NaN is false.
inline float truth(float x) { return std::fabs(x) > 0 ? 1 : 0; }

inline float magnitude(float x) { return std::fabs(x); }
inline float floor_of(float x) { return std::floor(x); }
inline float root_of(float x) { return std::sqrt(x); }
inline float exp_of(float x) { return float_math::exp(x); }
inline float log_of(float x) { return float_math::log(x); }
inline float power(float x, float y) { return float_math::pow(x, y); }

// To the nearest whole number, half up. floor(x + 0.5) would take 0.49999997 to 1.
inline float rounded(float x) { return std::floor(x) + (x - std::floor(x) >= 0.5F ? 1.0F : 0.0F); }

// The word without its `shift` lowest bits, times `scale`, plus `offset`. With no shift the word has a sign.
inline float scaled(std::uint32_t word, std::uint32_t shift, float scale, float offset) {
  return static_cast<float>(static_cast<std::int32_t>(word >> shift)) * scale + offset;
}

// One of the whole numbers below `count`, which is from 0 to 2^25, evenly.
inline float below(std::uint32_t word, float count) {
  return static_cast<float>(std::uint64_t{word} * static_cast<std::uint32_t>(count) >> 32);
}

inline float normal_of(std::uint32_t word) { return float_math::normal(word); }

}  // namespace oddsmith::formula
