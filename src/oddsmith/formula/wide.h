// Arithmetic in 64 bits, for the values that a float would get wrong. The kernels run these same functions.
//
// A register has 32 bits, so a wide value is kept as two floats. Its head is the nearest float, which serves
// whatever needs no more. Its tail holds the other bits, and is 0 if the head is all there is.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "oddsmith/random/double_math.h"

namespace oddsmith::formula {

// Two bits stay clear, so that a tail is never NaN.
inline constexpr int spare_tail_bits = 2;

inline float tail_of(double x) {
  const auto head = static_cast<float>(x);
  const auto rest = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(x) -
                                               std::bit_cast<std::uint64_t>(static_cast<double>(head)));
  const bool is_normal = (std::bit_cast<std::uint32_t>(head) >> 23 & 0xff) - 1 < 0xfe;
  return std::bit_cast<float>(is_normal ? rest & ~0U >> spare_tail_bits : 0);
}

inline double joined(float head, float tail) {
  const std::int32_t rest =
      static_cast<std::int32_t>(std::bit_cast<std::uint32_t>(tail) << spare_tail_bits) >> spare_tail_bits;
  return std::bit_cast<double>(std::bit_cast<std::int64_t>(static_cast<double>(head)) + rest);
}

// A sum that is only what rounding left over is 0, as in 1/3 + 1/3 + 1/3 - 1. Whole numbers are never so
// close.
inline double paper_sum(double a, double b) {
  const double sum = a + b, noise = std::fabs(a) * 0x1p-44;
  return std::fabs(sum) <= (noise < 0x1p-20 ? noise : 0x1p-20) ? 0 : sum;
}

// a - b, and 0 for equal infinities too.
inline double paper_order(double a, double b) { return a == b ? 0 : paper_sum(a, -b); }

inline double paper_floor(double x) {
  const double down = std::floor(x);
  return down + (down != x && paper_sum(x, -(down + 1)) == 0 ? 1 : 0);
}

inline double paper_round(double x) {
  const double down = std::floor(x);
  return down + (down != x && paper_sum(x, -(down + 0.5)) >= 0 ? 1 : 0);
}

// The nearest multiple of 1 / steps, unless x is too large to tell one from the next.
template <class Float>
Float snapped(Float x, Float steps) {
  constexpr auto most = static_cast<Float>(1ULL << (std::numeric_limits<Float>::digits - 2));
  const Float count = x * steps;
  return std::fabs(count) < most ? ((count + 3 * most) - 3 * most) / steps : x;
}

inline double wide_log(double x) {
  if (x > 0) return std::isinf(x) ? x : portable_log(x);
  return x == 0 ? -std::numeric_limits<double>::infinity() : std::numeric_limits<double>::quiet_NaN();
}

// Whole powers are multiplied out, so that pow(10, 15) is exact.
inline double wide_power(double x, double y) {
  if (std::floor(y) != y || std::fabs(y) > 1024) {
    const double size = std::fabs(x) == 1 ? 1 : portable_exp(y * wide_log(std::fabs(x)));
    if (!(x < 0)) return size;
    if (std::floor(y) != y) return std::numeric_limits<double>::quiet_NaN();
    return std::floor(y / 2) == y / 2 ? size : -size;
  }
  double product = 1;
  for (auto left = static_cast<unsigned>(std::fabs(y)); left > 0; left /= 2, x *= x) {
    if (left % 2 == 1) product *= x;
  }
  return y < 0 ? 1 / product : product;
}

// clang-format off
enum class WideOp : std::uint8_t {
  add, multiply, divide, order, lesser, greater, floor, round, snap, root, exp, log, power,
};
// clang-format on

inline double compute_wide(WideOp op, double a, double b) {
  switch (op) {
    case WideOp::add: return paper_sum(a, b);
    case WideOp::multiply: return a * b;
    case WideOp::divide: return a / b;
    case WideOp::order: return paper_order(a, b);
    case WideOp::lesser: return a < b ? a : b;
    case WideOp::greater: return a > b ? a : b;
    case WideOp::floor: return paper_floor(a);
    case WideOp::round: return paper_round(a);
    case WideOp::snap: return snapped(a, b);
    case WideOp::root: return std::sqrt(a);
    case WideOp::exp: return portable_exp(a);
    case WideOp::log: return wide_log(a);
    default: return wide_power(a, b);
  }
}

}  // namespace oddsmith::formula
