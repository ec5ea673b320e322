// The operations of primitives.h on the values of a program. Each folds what its operands' bounds settle and
// fuses with its operands where one instruction can do both, but never changes a bit of the result.
#pragma once

#include "oddsmith/formula/graph.h"

namespace oddsmith::formula {

Value operator+(Value a, Value b);
Value operator-(Value a, Value b);
Value operator*(Value a, Value b);
Value operator/(Value a, Value b);

Value if_less(Value x, Value y, Value a, Value b);
Value if_at_most(Value x, Value y, Value a, Value b);
Value if_equal(Value x, Value y, Value a, Value b);
Value if_flag(Value flag, Value a, Value b);
Value or_else(Value x, Value if_nan);
Value lesser(Value a, Value b);
Value greater(Value a, Value b);

// Which of up to four values is the highest, the first on a tie. None may be NaN.
Value first_highest(std::vector<Value> values);

Value both(Value flag, Value other);
Value either(Value flag, Value other);
Value truth(Value x);

Value magnitude(Value x);
Value floor_of(Value x);
Value root_of(Value x);
Value exp_of(Value x);
Value log_of(Value x);
Value power(Value x, Value y);
Value rounded(Value x);
Value snapped(Value x, Value steps);

Value scaled(Value word, std::uint32_t shift, Value scale, Value offset);
Value below(Value word, Value count);
Value normal_of(Value word);

// As in pick.h. The second word is the first that Op::philox makes of `address`.
Value pick(std::span<const Value> weights, Value word, const std::array<Value, 3>& address);

// The value in the other lane of a pair.
Value neighbour(Value x);

// word + (whole << shift), modulo 2^32. A shift is a word too.
Value packed(Value word, Value whole, Value shift);
inline Value packed(Value word, Value whole, std::uint32_t shift) {
  return packed(word, whole, Value::of_word(shift));
}
inline Value to_word(Value whole) { return packed(Value::of_word(0), whole, 0); }
Value add_words(Value a, Value b);

// Fewer than 32 bits of a word.
Value field(Value word, Value shift, std::uint32_t width);
// The whole number within `bounds` that such a field holds, as its distance from the lowest.
Value unpacked(Value word, Value shift, std::uint32_t width, const Bounds& bounds);

}  // namespace oddsmith::formula
