// The instructions of ink's stack machine. A Tree has them as a story was compiled, and a Script as linked.
#pragma once

#include <cstdint>

#include "oddsmith/ink/value.h"

namespace oddsmith::ink {

enum class Op : std::uint8_t {
  nop,
  line,  // its spot has been reached
  text,  // a: a string
  glue,
  tag_start,
  tag_end,
  whole_tag,  // a: a string; only in older compiled stories
  print,
  begin_string,
  end_string,

  push,  // a, b: the bits and the type
  pop,
  duplicate,
  operate,  // a: an Operator
  list_range,
  declare_temp,  // a: a name in a Tree, and a temp in a Script

  visit_count,  // a: a container
  visit_index,  // one less than the visits of its own container
  read_count,
  turns_since,
  turns,
  choice_count,

  random,
  seed_random,
  list_random,
  shuffle,  // a, in a Script: which

  // a: a container. If it `is_dynamic`, a Tree has a name there, and a Script pops the target and has the
  // name.
  jump,
  jump_if,
  call,
  tunnel,
  fork,
  // b: how many arguments. a: a name in a Tree. In a Script a variable, and if that is unset the next
  // instruction calls the fallback; otherwise that one is skipped.
  external,
  return_function,
  return_tunnel,
  choice,  // in a Tree a is a container and b has its flags; in a Script a is which
  done,
  end,

  // Only in a Tree. But for the first three, a is a name.
  child,
  eval_start,
  eval_end,
  get,
  set,
  ref,
  declare_global,

  // Only in a Script.
  enter,        // a: a container
  skip,         // a: an address, past the containers that only diverts lead to
  run_out,      // the end of such a container
  begin_label,  // a choice's text, which no variable can read
  end_label,
  get_global,
  set_global,
  ref_global,
  get_temp,
  set_temp,
  ref_temp,
};

constexpr bool is_divert(Op op) { return op >= Op::jump && op <= Op::fork; }

// As compiled stories number them.
namespace choice_flag {
inline constexpr int condition = 1, start_text = 2, own_text = 4, fallback = 8, once_only = 16;
}  // namespace choice_flag

struct Instruction {
  Op op = Op::nop;
  std::int32_t a = 0;
  std::int32_t b = 0;
  std::uint32_t spot = 0;  // among the story's sources
  bool is_dynamic = false;

  // Of a Tree: how many places it takes in ink's own format. Shuffles are seeded by their paths in that.
  std::uint8_t width = 1;

  // Of a Script.
  bool is_step = false;
  bool may_be_in_string = false;  // it may run while a string is being built
  bool follows_return = false;    // of a run_out: the last instruction before it ran somewhere else
  std::int32_t container = 0;

  static Instruction pushing(Value value) {
    return {Op::push, value.bits, static_cast<std::int32_t>(value.type)};
  }
  Value value() const { return {static_cast<Type>(b), a}; }
};

}  // namespace oddsmith::ink
