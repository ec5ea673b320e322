// The inner loop's form of a program. Choosing what to do next costs more than doing it, so each of these
// stands for a run of instructions: pass two marks, take up to two values, combine them, put the result
// somewhere, and go on. The loop tells them apart by plain branches, which processors predict far better than
// a table of jumps.
#pragma once

#include <array>
#include <cstdint>

#include "oddsmith/ink/operators.h"

namespace oddsmith::ink::fast {

struct Fused {
  // An index is from the top of the operands, among the slots, or in the frame. Constants have slots too.
  enum class From : std::uint8_t { stack, slot, temp, ref_to_temp };
  // All from `compare` on take a short way with whole numbers, and otherwise recall what the operator gave
  // before.
  enum class Does : std::uint8_t {
    nothing,
    move,
    push_both,
    recall,
    compare,
    add,
    subtract,
    logic,
    multiply,
    divide,
    modulo,
    min
  };
  enum class To : std::uint8_t { stack, branch, offer, slot, temp, new_temp, nowhere };
  enum class Then : std::uint8_t { go, step, call, tunnel, leave, finish, fork, hand_over };

  Does does = Does::nothing;
  To to = To::stack;
  Then then = Then::go;
  Operator op = Operator::add;
  From left_from = From::slot, right_from = From::slot;
  std::uint8_t needs = 0, pops = 0;  // operands
  // A comparison's results if less, equal and greater, from the lowest bit; or logic's for 00, 01, 10 and 11.
  std::uint8_t results = 0;
  bool branches_if = false;
  std::uint8_t arguments = 0;   // that a call moves straight into its frame
  bool follows_return = false;  // of a finish
  std::array<std::int32_t, 2> marks = {};
  std::int32_t left = 0, right = 0;
  std::int32_t a = 0,
               b = 0;  // of where the result goes: a slot, a temp, another of these, or as for Code::offer
  std::int32_t next = 0;
  std::int32_t frame_size = 0;
  // Where the instructions for the value, and for going on, begin.
  std::int32_t position = 0, then_position = 0;
};

}  // namespace oddsmith::ink::fast
