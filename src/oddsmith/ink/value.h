// What an ink variable can hold, in eight bytes. Strings and lists are numbers in a Heap.
#pragma once

#include <bit>
#include <cstdint>
#include <stdexcept>

namespace oddsmith::ink {

// An operator turns both its sides into whichever type comes later, up to `target`.
enum class Type : std::uint32_t {
  boolean,
  integer,
  real,
  list,
  string,
  target,   // a container
  nothing,  // from a function that returns no value
  unset,    // a temp whose line has not been run
  global_ref,
  temp_ref,
  // The fast player keeps its calls among its temps.
  function_frame,
  tunnel_frame,
  frame_link,
};

struct Value {
  Type type = Type::unset;
  std::int32_t bits = 0;

  static Value of(bool truth) { return {Type::boolean, truth ? 1 : 0}; }
  static Value of(std::int32_t number) { return {Type::integer, number}; }
  static Value of(float number) { return {Type::real, std::bit_cast<std::int32_t>(number)}; }

  bool is_whole() const { return type <= Type::integer; }
  bool is_number() const { return type <= Type::real; }
  bool is_ref() const { return type == Type::global_ref || type == Type::temp_ref; }
  // Both are of a number.
  float real() const { return is_whole() ? static_cast<float>(bits) : std::bit_cast<float>(bits); }
  double number() const { return is_whole() ? static_cast<double>(bits) : std::bit_cast<float>(bits); }

  bool operator==(const Value&) const = default;
};

// A run-time error of the story, which kills the thread.
struct Fault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// ink's integers wrap round.
constexpr std::int32_t wrapped(std::int64_t number) { return static_cast<std::int32_t>(number); }

}  // namespace oddsmith::ink
