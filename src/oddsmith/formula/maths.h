// What each function of the formula language computes. T is float, to get a number, or Value, to get the
// instructions that compute it; so both engines round alike. A Number of either gives the same in 64 bits.
#pragma once

#include <stdexcept>
#include <type_traits>

#include "oddsmith/formula/number.h"
#include "oddsmith/formula/tree.h"

namespace oddsmith::formula {

template <class T>
using Like = std::type_identity_t<T>;

// 32 random bits.
template <class T>
using Word = std::conditional_t<std::is_same_v<T, float>, std::uint32_t, T>;

inline constexpr float most_sides = 0x1p24F;

template <class T>
T is_less(T x, Like<T> y) {
  return if_less(x, y, 1.0F, 0.0F);
}

template <class T>
T is_equal(T x, Like<T> y) {
  return if_equal(x, y, 1.0F, 0.0F);
}

template <class T>
T is_not(T flag) {
  return if_flag(flag, 0.0F, 1.0F);
}

template <class T>
T is_nan(T x) {
  return if_equal(x, x, 0.0F, 1.0F);
}

template <class T>
T is_finite(T x) {
  return is_less(magnitude(x), infinity);
}

// Keeps a NaN x.
template <class T>
T clamped(T x, Like<T> low, Like<T> high) {
  return lesser(high, greater(low, x));
}

// `result`, or NaN if x is NaN, so that a fault is not hidden.
template <class T>
T unless_nan(T x, T result) {
  return if_equal(x, x, result, x);
}

// Crawford's bounded numbers: B(x) = x / (1 + |x|) maps all numbers into (-1, 1).
template <class T>
T bounded(T x) {
  return x / (1.0F + magnitude(x));
}

template <class T>
T unbounded(T x) {
  const T inside = clamped(x, -0.9999F, 0.9999F);
  return inside / (1.0F - magnitude(inside));
}

template <class T>
T mixed(T a, T b, T weight_of_a) {
  return weight_of_a * a + (1.0F - weight_of_a) * b;
}

template <class T>
T crucial(T a, T b, T weight) {
  const auto unit = [](T x) { return clamped((x + 1.0F) * 0.5F, 0.0F, 1.0F); };
  return 2.0F * (power(unit(a), weight) * power(unit(b), 1.0F - weight)) - 1.0F;
}

// In [0, 1). Near 0 it has 31 bits.
template <class T>
T unit_draw(Word<T> word) {
  return lesser(scaled(word, 1, 0x1p-31F, 0.0F), 1 - 0x1p-24F);
}

// Never `high`, even by rounding, so floor(uniform(0, 6)) is never 6.
template <class T>
T uniform_draw(Word<T> word, T low, T high) {
  const T x = scaled(word, 8, (high - low) * 0x1p-24F, low);
  return if_equal(x, high, low, x);
}

// The sum of `dice` dice, or NaN if they make no sense. word_of(k) is the k-th die's; `most` bounds `dice`.
template <class T, class WordOf>
Number<T> roll(T dice, T sides, int most, bool is_wide, WordOf word_of) {
  dice = rounded(dice);
  sides = rounded(sides);
  const T sane = both(is_equal(clamped(dice, 0.0F, static_cast<float>(most)), dice),
                      is_equal(clamped(sides, 1.0F, most_sides), sides));
  const T faces = if_flag(sane, sides, 1.0F);
  Number<T> sum = dice;
  for (int k = 0; k < most; ++k) {
    const T die = if_less(static_cast<float>(k), dice, below(word_of(k), faces), 0.0F);
    sum = is_wide ? sum + die : Number<T>(sum.head + die);
  }
  return if_flag(sane, sum, not_a_number);
}

// Every function and operator that depends on its arguments alone. min and max take two at a time.
template <class T>
T apply(Kind kind, T a, T b, T c) {
  switch (kind) {
    case Kind::less: return is_less(a, b);
    case Kind::greater: return is_less(b, a);
    case Kind::less_equal: return if_at_most(a, b, 1.0F, 0.0F);
    case Kind::greater_equal: return if_at_most(b, a, 1.0F, 0.0F);
    case Kind::equal: return is_equal(a, b);
    case Kind::not_equal: return if_equal(a, b, 0.0F, 1.0F);
    case Kind::add: return a + b;
    case Kind::subtract: return a - b;
    case Kind::multiply: return a * b;
    case Kind::divide: return a / b;
    case Kind::negate: return -1.0F * a;
    case Kind::abs: return magnitude(a);
    case Kind::min: return unless_nan(a, lesser(a, b));
    case Kind::max: return unless_nan(a, greater(a, b));
    case Kind::clamp: return unless_nan(b, unless_nan(c, clamped(a, b, c)));
    case Kind::floor: return floor_of(a);
    case Kind::sqrt: return root_of(a);
    case Kind::exp: return exp_of(a);
    case Kind::log: return log_of(a);
    case Kind::pow: return power(a, b);
    case Kind::bsum: return bounded(unbounded(a) + unbounded(b));
    case Kind::bdiff: return bounded(unbounded(a) - unbounded(b));
    case Kind::bproduct: return bounded(unbounded(a) * unbounded(b));
    case Kind::blend: return mixed(b, a, (c + 1.0F) * 0.5F);
    case Kind::nudge: return a * (1.0F - magnitude(b)) + b;
    case Kind::compensatory: return mixed(a, b, c);
    case Kind::crucial: return crucial(a, b, c);
    default: throw std::logic_error("not a pure function");
  }
}

// uniform(a, b), normal(a, b) and chance(a).
template <class T>
T apply_random(Kind kind, Word<T> word, T a, T b) {
  if (kind == Kind::uniform) return uniform_draw<T>(word, a, b);
  if (kind == Kind::normal) return a + b * normal_of(word);
  return is_less(unit_draw<T>(word), a);
}

constexpr bool is_comparison(Kind kind) { return kind >= Kind::less && kind <= Kind::not_equal; }

}  // namespace oddsmith::formula
