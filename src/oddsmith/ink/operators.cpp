#include "oddsmith/ink/operators.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <limits>

#include "oddsmith/base/numbers.h"
#include "oddsmith/ink/lists.h"
#include "oddsmith/random/double_math.h"

namespace oddsmith::ink {
namespace {

using enum Operator;

constexpr std::array<std::string_view, 32> operator_names = {
    "+",   "-",     "*",        "/",        "%",        "==",         "!=",         "<",
    ">",   "<=",    ">=",       "&&",       "||",       "MIN",        "MAX",        "POW",
    "?",   "!?",    "L^",       "listInt",  "_",        "!",          "FLOOR",      "CEILING",
    "INT", "FLOAT", "LIST_MIN", "LIST_MAX", "LIST_ALL", "LIST_COUNT", "LIST_VALUE", "LIST_INVERT"};

constexpr std::int32_t least_int = std::numeric_limits<std::int32_t>::min();

// The C library's pow differs from one system to the next.
double power(double base, double exponent) {
  if (exponent == std::floor(exponent) && std::abs(exponent) < 0x1p31) {
    double product = 1;
    for (auto left = static_cast<std::uint32_t>(std::abs(exponent)); left > 0; left /= 2, base *= base) {
      if (left % 2 == 1) product *= base;
    }
    return exponent < 0 ? 1 / product : product;
  }
  // These give 0, 1, an infinity or NaN everywhere.
  if (base <= 0 || !std::isfinite(base) || !std::isfinite(exponent)) return std::pow(base, exponent);
  return portable_exp(exponent * portable_log(base));
}

template <class Number>
std::optional<Value> apply_to_any_numbers(Operator op, Number a, Number b) {
  switch (op) {
    case equal: return Value::of(a == b);
    case unequal: return Value::of(a != b);
    case less: return Value::of(a < b);
    case greater: return Value::of(a > b);
    case at_most: return Value::of(a <= b);
    case at_least: return Value::of(a >= b);
    case both: return Value::of(a != 0 && b != 0);
    case either: return Value::of(a != 0 || b != 0);
    case opposite: return Value::of(a == 0);
    case min: return Value::of(std::isnan(b) ? b : std::min(a, b));
    case max: return Value::of(std::isnan(b) ? b : std::max(a, b));
    case Operator::pow: return Value::of(static_cast<float>(power(a, b)));
    case to_float: return Value::of(static_cast<float>(a));
    default: return std::nullopt;
  }
}

std::optional<Value> apply_to_integers(Operator op, std::int32_t a, std::int32_t b) {
  switch (op) {
    case add: return Value::of(wrapped(std::int64_t{a} + b));
    case subtract: return Value::of(wrapped(std::int64_t{a} - b));
    case multiply: return Value::of(wrapped(std::int64_t{a} * b));
    case negate: return Value::of(wrapped(-std::int64_t{a}));
    case divide:
    case modulo:
      if (b == 0) throw Fault("Attempted to divide by zero.");
      if (b == -1 && a == least_int) throw Fault("Arithmetic operation resulted in an overflow.");
      return Value::of(op == divide ? a / b : a % b);
    case Operator::floor:
    case ceiling:
    case to_int: return Value::of(a);
    default: return apply_to_any_numbers(op, a, b);
  }
}

std::optional<Value> apply_to_floats(Operator op, float a, float b) {
  switch (op) {
    case add: return Value::of(a + b);
    case subtract: return Value::of(a - b);
    case multiply: return Value::of(a * b);
    case divide: return Value::of(a / b);
    case modulo: return Value::of(std::fmod(a, b));
    case negate: return Value::of(-a);
    case Operator::floor: return Value::of(std::floor(a));
    case ceiling: return Value::of(std::ceil(a));
    case to_int: return Value::of(std::abs(a) < 0x1p31F ? static_cast<std::int32_t>(a) : least_int);
    default: return apply_to_any_numbers(op, a, b);
  }
}

std::optional<Value> apply_to_strings(Operator op, const std::string& a, const std::string& b, Heap& heap) {
  switch (op) {
    case add: return heap.string(a + b);
    case equal: return Value::of(a == b);
    case unequal: return Value::of(a != b);
    case has: return Value::of(a.find(b) != std::string::npos);
    case hasnt: return Value::of(a.find(b) == std::string::npos);
    default: return std::nullopt;
  }
}

std::optional<Value> apply_if_defined(Operator op, Value left, Value right, Heap& heap) {
  if (op == list_item) return item_of_list(left, right, heap);
  if (left.type == Type::list && right.type == Type::list) return apply_to_lists(op, left, right, heap);
  if (left.type == Type::list || right.type == Type::list) {
    if (op == both) return Value::of(is_true(left) && is_true(right));
    if (op == either) return Value::of(is_true(left) || is_true(right));
    if ((op != add && op != subtract) || right.type != Type::integer) return std::nullopt;
    return shifted(left, op == add ? right.bits : -std::int64_t{right.bits}, heap);
  }
  switch (std::max(left.type, right.type)) {
    case Type::boolean:
    case Type::integer: return apply_to_integers(op, left.bits, right.bits);
    case Type::real: return apply_to_floats(op, left.real(), right.real());
    case Type::string: return apply_to_strings(op, value_text(left, heap), value_text(right, heap), heap);
    case Type::target:
      if (left.type != right.type || (op != equal && op != unequal)) return std::nullopt;
      return Value::of((left == right) == (op == equal));
    default: return std::nullopt;
  }
}

// As .NET writes it: the fewest digits that tell it apart, and an exponent only if it is large or small.
std::string float_text(float number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  std::string plain = fmt::format("{}", as_typed(number));
  if (number == 0 || (std::abs(number) >= 1e-4F && std::abs(number) < 1e9F)) return plain;
  for (int decimals = 0;; ++decimals) {
    plain = fmt::format("{:.{}E}", number, decimals);
    if (decimals == 8 || std::strtof(plain.c_str(), nullptr) == number) return plain;
  }
}

}  // namespace

std::string_view operator_name(Operator op) { return operator_names.at(static_cast<std::size_t>(op)); }

std::optional<Operator> find_operator(std::string_view name) {
  const auto found = std::ranges::find(operator_names, name);
  if (found == operator_names.end()) return std::nullopt;
  return static_cast<Operator>(found - operator_names.begin());
}

std::string_view type_name(Type type) {
  constexpr std::array names = {"Bool", "Int", "Float", "List", "String", "DivertTarget", "Void"};
  return type <= Type::nothing ? names.at(static_cast<std::size_t>(type)) : "VariablePointer";
}

Value apply(Operator op, Value left, Value right, Heap& heap) {
  if (arity(op) == 1) right = left;
  const std::string_view name = op == intersect ? "^" : operator_name(op);
  if (left.type == Type::nothing || right.type == Type::nothing) {
    throw Fault(
        fmt::format("Attempting to perform {} on a void value. Did you forget to 'return' a value from "
                    "a function you called here?",
                    name));
  }
  if (const std::optional<Value> result = apply_if_defined(op, left, right, heap)) return *result;
  if (left.type == right.type)
    throw Fault(fmt::format("Cannot perform operation '{}' on {}", name, type_name(left.type)));
  throw Fault(fmt::format("Cannot perform operation '{}' on {} and {}", name, type_name(left.type),
                          type_name(right.type)));
}

bool is_true(Value value) {
  switch (value.type) {
    case Type::real: return value.real() != 0;
    case Type::list: return !Heap::is_empty(value);
    case Type::target: throw Fault("Shouldn't use a divert target as a conditional value.");
    default: return value.type <= Type::string && value.bits != 0;
  }
}

std::string value_text(Value value, const Heap& heap) {
  switch (value.type) {
    case Type::boolean: return value.bits != 0 ? "true" : "false";
    case Type::integer: return std::to_string(value.bits);
    case Type::real: return float_text(value.real());
    case Type::list: return list_text(value, heap);
    case Type::string: return std::string(heap.chars(value));
    default: return "";
  }
}

}  // namespace oddsmith::ink
