// ink's operators and built-in functions on values, as its C# engine has them. Mistakes throw Fault.
#pragma once

#include "oddsmith/ink/heap.h"

namespace oddsmith::ink {

enum class Operator : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  modulo,
  equal,
  unequal,
  less,
  greater,
  at_most,
  at_least,
  both,
  either,
  min,
  max,
  pow,
  has,
  hasnt,
  intersect,
  list_item,  // of a list's name and a number
  // These take one value.
  negate,
  opposite,
  floor,
  ceiling,
  to_int,
  to_float,
  list_min,
  list_max,
  list_all,
  list_count,
  list_value,
  list_invert,
};

constexpr int arity(Operator op) { return op < Operator::negate ? 2 : 1; }
// As compiled stories spell it, which for a function is as authors do.
std::string_view operator_name(Operator op);
std::optional<Operator> find_operator(std::string_view name);

// An operator of one value ignores `right`.
Value apply(Operator op, Value left, Value right, Heap& heap);
bool is_true(Value value);
// Of a number, a string or a list, as the reader sees it.
std::string value_text(Value value, const Heap& heap);
std::string_view type_name(Type type);

}  // namespace oddsmith::ink
