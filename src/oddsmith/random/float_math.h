// exp, log, pow and the normal quantile for 32-bit floats, with the same bits on every machine.
// They use only operations that IEEE 754 rounds exactly, and no branches, so a loop over them vectorises
// without changing a result. Compile with -ffp-contract=off. exp and log are within 2 ulp, pow within 1.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

namespace oddsmith::float_math {
namespace detail {

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

template <class To, class From>
To same_bits(From from) {
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

// first + x * (second + x * (...))
template <class Real, class... Rest>
Real polynomial([[maybe_unused]] Real x, Real first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return first;
  } else {
    return first + x * polynomial<Real>(x, rest...);
  }
}

// Keeps NaN.
template <class Real>
Real limited(Real x, Real low, Real high) {
  x = x < low ? low : x;
  return x > high ? high : x;
}

// A positive x as (1 + excess) * 2^exponent, with 1 + excess between sqrt(1/2) and sqrt(2).
struct Reduced {
  float excess;
  float exponent;
};

inline Reduced reduce(float x) {
  constexpr std::uint32_t root_half = 0x3f3504f3;
  const bool subnormal = x < 0x1p-126F;
  const auto bits = same_bits<std::uint32_t>(x * (subnormal ? 0x1p24F : 1.0F)) - root_half;
  return {same_bits<float>((bits & 0x7fffff) + root_half) - 1,
          static_cast<float>(static_cast<std::int32_t>(bits) >> 23) - (subnormal ? 24.0F : 0.0F)};
}

// ln 2 in two parts; the first has few enough bits to be multiplied by an exponent exactly.
inline constexpr float ln2_head = 0.693359375F;
inline constexpr float ln2_tail = -2.12194440e-4F;

// Of a finite, positive x: log(1 + f) = 2 atanh(s), with s = f / (2 + f).
inline float plain_log(float x) {
  const auto [f, exponent] = reduce(x);
  const float s = f / (2 + f);
  const float series = s * s * polynomial(s * s, 2 / 3.0F, 2 / 5.0F, 2 / 7.0F, 2 / 9.0F);
  return (f - (s * (f - series) - exponent * ln2_tail)) + exponent * ln2_head;
}

// The steps of normal(). All but 3 words in 1,000 have a depth in the middle.
inline constexpr float middle_depth = 5;

inline float centred(std::uint32_t word) {
  return static_cast<float>((static_cast<std::int32_t>(word) >> 7) | 1) * 0x1p-24F;
}

inline float depth(std::uint32_t word) { return -plain_log((1 - centred(word)) * (1 + centred(word))); }

inline float middle_normal(std::uint32_t word, float w) {
  return 1.41421356F * centred(word) *
         polynomial(w - 2.5F, 1.50140941F, 0.246640727F, -0.00417768164F, -0.00125372503F, 0.00021858087F,
                    -4.39150654e-06F, -3.5233877e-06F, 3.43273939e-07F, 2.81022636e-08F);
}

inline float any_normal(std::uint32_t word, float w) {
  const float middle = middle_normal(word, w);
  const float tail =
      1.41421356F * centred(word) *
      polynomial(std::sqrt(std::fabs(w)) - 3, 2.83297682F, 1.00167406F, 0.00943887047F, -0.0076224613F,
                 0.00573950773F, -0.00367342844F, 0.00134934322F, 0.000100950558F, -0.000200214257F);
  return w < middle_depth ? middle : tail;
}

}  // namespace detail

inline float exp(float x) {
  constexpr float rounder = 0x1.8p23F;
  x = detail::limited(x, -104.0F, 89.0F);
  const float shifted = x * 1.44269504F + rounder;
  const float n = shifted - rounder;
  const float r = x - n * detail::ln2_head - n * detail::ln2_tail;
  const float taylor =
      1 + (r + r * r * detail::polynomial(r, 0.5F, 1 / 6.0F, 1 / 24.0F, 1 / 120.0F, 1 / 720.0F, 1 / 5040.0F));
  // Two factors reach the subnormals and infinity, which one exponent field cannot.
  const std::uint32_t exponents = (detail::same_bits<std::uint32_t>(shifted) + 2 * 127) & 0x1ff;
  const std::uint32_t half = exponents / 2;
  return taylor * detail::same_bits<float>(half << 23) * detail::same_bits<float>((exponents - half) << 23);
}

inline float log(float x) {
  float result = detail::plain_log(x);
  result = x < detail::infinity ? result : x;
  result = x == 0 ? -detail::infinity : result;
  return x < 0 ? detail::not_a_number : result;
}

// Works in doubles, so pow(10, 2) is exactly 100. pow(x, 0.5) is sqrt(x) and pow(x, 2) is x * x.
inline float pow(float x, float y) {
  constexpr double ln2 = 0.6931471805599453;
  constexpr double rounder = 0x1.8p52;
  const float size = std::fabs(x);
  const auto [f, exponent] = detail::reduce(size);
  const double s = f / (2.0 + f);
  const double series =
      detail::polynomial(s * s, 2.0, 2 / 3.0, 2 / 5.0, 2 / 7.0, 2 / 9.0, 2 / 11.0, 2 / 13.0, 2 / 15.0);
  float whole_part = size < detail::infinity ? exponent : size;
  whole_part = size == 0 ? -detail::infinity : whole_part;
  const double power_of_two = detail::limited(y * (whole_part + s * series * (1 / ln2)), -160.0, 130.0);

  const double shifted = power_of_two + rounder;
  const double taylor =
      detail::polynomial((power_of_two - (shifted - rounder)) * ln2, 1.0, 1.0, 1 / 2.0, 1 / 6.0, 1 / 24.0,
                         1 / 120.0, 1 / 720.0, 1 / 5040.0, 1 / 40320.0, 1 / 362880.0, 1 / 3628800.0);
  const auto scale = detail::same_bits<double>((detail::same_bits<std::uint64_t>(shifted) + 1023) << 52);
  auto result = static_cast<float>(taylor * scale);

  // A negative base needs a whole exponent, and keeps its sign if that is odd.
  result = size == 1 ? 1 : result;
  float of_negative = std::floor(y * 0.5F) == y * 0.5F ? result : -result;
  of_negative = std::floor(y) == y ? of_negative : detail::not_a_number;
  result = x < 0 ? of_negative : result;
  result = y == 0.5F ? std::sqrt(x) : result;
  result = y == 2 ? x * x : result;
  return y == 0 ? 1 : result;
}

// A standard normal value from the top 24 bits of a random word, so within 5.42 deviations. The inverse error
// function has the coefficients of Giles, "Approximating the erfinv function" (2010).
inline float normal(std::uint32_t word) { return detail::any_normal(word, detail::depth(word)); }

}  // namespace oddsmith::float_math
