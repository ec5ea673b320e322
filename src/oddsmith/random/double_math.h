// exp, log and normal draws in double precision, with the same bits everywhere. The C library's differ from
// one system to the next; these use only operations that IEEE 754 defines exactly. Within 2 ulp.
//
//   const double weight = oddsmith::portable_exp(oddsmith::portable_log(x) / temperature);
//   const double noise = oddsmith::standard_normal(random);
#pragma once

#include <cmath>

#include "oddsmith/random/strict.h"
#include "oddsmith/random/uniform.h"

namespace oddsmith {
namespace detail {

// The high part ends in zeros, so that its product with an exponent is exact.
inline constexpr double ln2_high = 0x1.62e42feep-1;
inline constexpr double ln2_low = 0x1.a39ef35793c76p-33;

}  // namespace detail

// x = k ln 2 + r with |r| <= ln 2 / 2, then Taylor's series for e^r.
inline double portable_exp(double x) {
  if (!(x < 710)) return x * 0x1p1023;  // infinity, or NaN for NaN
  if (x < -746) return 0;
  const double k = std::floor((Strict(x) * 0x1.71547652b82fep0 + 0.5).value());
  const Strict r = (Strict(x) - Strict(k) * detail::ln2_high) - Strict(k) * detail::ln2_low;
  Strict series = 1;
  for (int term = 14; term >= 1; --term) series = series * (r / term) + 1;
  return std::ldexp(series.value(), static_cast<int>(k));
}

// For finite x > 0. x = 2^k (1 + f), and log(1 + f) = 2 atanh(s) with s = f / (2 + f).
inline double portable_log(double x) {
  int k = 0;
  double mantissa = std::frexp(x, &k);
  if (mantissa < 0x1.6a09e667f3bcdp-1) {
    mantissa *= 2;
    --k;
  }
  const Strict f = Strict(mantissa) - 1;
  const Strict s = f / (f + 2);
  Strict series = 0;
  for (int power = 23; power >= 3; power -= 2) series = (series + Strict(2) / power) * (s * s);
  // 2s = f - s f, which keeps the exact f as the leading term.
  return (Strict(k) * detail::ln2_high + (f - (s * (f - series) - Strict(k) * detail::ln2_low))).value();
}

// The ratio of two uniforms, with Leva's quadratic bounds ("A fast normal random number generator", 1992),
// which spare the logarithm 99 times in 100. Takes 2.74 fractions a draw on average and keeps no state.
template <class Generator>
double standard_normal(Generator& generator) {
  while (true) {
    const Strict u = Strict(1) - unit_double(generator);
    const Strict v = (Strict(unit_double(generator)) - 0.5) * 1.7156;
    const Strict x = u - 0.449871;
    const Strict y = Strict(std::fabs(v.value())) + 0.386595;
    const Strict form = x * x + y * (y * 0.196 - x * 0.25472);
    if (form > 0.27846) continue;
    if (form < 0.27597 || v * v < u * u * -4 * portable_log(u.value())) return (v / u).value();
  }
}

}  // namespace oddsmith
