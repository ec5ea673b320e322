// The meaning of a tree: a number for the scalar player, or instructions for the vector engine.
#pragma once

#include "oddsmith/formula/maths.h"

namespace oddsmith::formula {

// Everything outside the formula.
template <class T>
class Environment {
 public:
  virtual ~Environment() = default;

  // A constant, a variable, an actor, `events`, is(), draw() or a history call.
  virtual Number<T> look_up(const Expr& term) = 0;
  virtual Word<T> random_word(std::uint32_t site, std::uint32_t round) = 0;
  // As in pick.h.
  virtual T random_pick(std::uint32_t site, std::span<const T> weights) = 0;
  // uniform(), normal(), chance() or roll(), with its arguments. By default it is made of random words.
  virtual Number<T> random_value(const Expr& call, Number<T> a, T b);
};

extern template class Environment<float>;
extern template class Environment<Value>;

template <class T>
struct Evaluation {
  Number<T> value;
  T tested_nan;  // a flag: on the way, a comparison or a condition met NaN and took it as false
};

// Skips the side of `if`, `and` and `or` that does not count.
Evaluation<float> evaluate(const Expr& tree, Environment<float>& environment);

// Computes both sides and selects.
Evaluation<Value> evaluate(const Expr& tree, Environment<Value>& environment);

}  // namespace oddsmith::formula
