// The value of a formula: the head and the tail of wide.h, as floats or as values of a program. It has the
// operations of primitives.h in 64 bits. Comparing and choosing cost nothing extra where the tails are 0.
#pragma once

#include <type_traits>
#include <utility>

#include "oddsmith/formula/operations.h"
#include "oddsmith/formula/primitives.h"
#include "oddsmith/formula/wide.h"

namespace oddsmith::formula {

inline bool is_known_zero(float x) { return x == 0; }
inline bool is_known_zero(Value x) { return x.is(0); }

inline constexpr Bounds tail_bounds = {0, 2, false};

template <class T>
struct Number;

Number<float> wide(WideOp op, Number<float> a, Number<float> b);
Number<Value> wide(WideOp op, Number<Value> a, Number<Value> b);

template <class T>
struct Number {
  T head = 0.0F;
  T tail = 0.0F;

  Number() = default;
  Number(T only) : head(only) {}
  Number(float only)
    requires(!std::is_same_v<T, float>)
      : head(only) {}
  Number(T first, T rest) : head(first), tail(rest) {}
  static Number of(double x) { return {static_cast<float>(x), tail_of(x)}; }

  double value() const
    requires std::is_same_v<T, float>
  {
    return joined(head, tail);
  }
  bool is_narrow() const { return is_known_zero(tail); }
  bool operator==(const Number&) const = default;

  // Two floats that compare, and differ, as these do.
  friend std::pair<T, T> comparable(Number x, Number y) {
    if (x.is_narrow() && y.is_narrow()) return {x.head, y.head};
    return {wide(WideOp::order, x, y).head, 0.0F};
  }

  friend Number operator-(Number x) { return {-1.0F * x.head, x.tail}; }
  friend Number operator+(Number a, Number b) { return wide(WideOp::add, a, b); }
  friend Number operator-(Number a, Number b) { return a + -b; }
  friend Number operator*(Number a, Number b) { return wide(WideOp::multiply, a, b); }
  friend Number operator/(Number a, Number b) { return wide(WideOp::divide, a, b); }

  friend Number if_less(Number x, Number y, Number a, Number b) {
    const auto [p, q] = comparable(x, y);
    return {if_less(p, q, a.head, b.head), if_less(p, q, a.tail, b.tail)};
  }
  friend Number if_at_most(Number x, Number y, Number a, Number b) {
    const auto [p, q] = comparable(x, y);
    return {if_at_most(p, q, a.head, b.head), if_at_most(p, q, a.tail, b.tail)};
  }
  friend Number if_equal(Number x, Number y, Number a, Number b) {
    const auto [p, q] = x == y ? std::pair(x.head, y.head) : comparable(x, y);
    return {if_equal(p, q, a.head, b.head), if_equal(p, q, a.tail, b.tail)};
  }
  friend Number if_flag(Number flag, Number a, Number b) {
    return {if_flag(flag.head, a.head, b.head), if_flag(flag.head, a.tail, b.tail)};
  }
  friend Number or_else(Number x, Number if_nan) {
    return {or_else(x.head, if_nan.head), if_equal(x.head, x.head, x.tail, if_nan.tail)};
  }
  friend Number lesser(Number a, Number b) {
    return a.is_narrow() && b.is_narrow() ? Number(lesser(a.head, b.head)) : wide(WideOp::lesser, a, b);
  }
  friend Number greater(Number a, Number b) {
    return a.is_narrow() && b.is_narrow() ? Number(greater(a.head, b.head)) : wide(WideOp::greater, a, b);
  }

  friend Number magnitude(Number x) { return {magnitude(x.head), x.tail}; }
  friend Number floor_of(Number x) {
    return x.is_narrow() ? Number(floor_of(x.head)) : wide(WideOp::floor, x, x);
  }
  friend Number rounded(Number x) {
    return x.is_narrow() ? Number(rounded(x.head)) : wide(WideOp::round, x, x);
  }
  friend Number root_of(Number x) { return wide(WideOp::root, x, x); }
  friend Number exp_of(Number x) { return wide(WideOp::exp, x, x); }
  friend Number log_of(Number x) { return wide(WideOp::log, x, x); }
  friend Number power(Number x, Number y) { return wide(WideOp::power, x, y); }
};

}  // namespace oddsmith::formula
