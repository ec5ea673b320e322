// A script as the fast player runs it. Words that no variable can read are gone, so are the counts that
// nothing reads, and what a divert counts is worked out beforehand.
#pragma once

#include "oddsmith/ink/fast/fused.h"
#include "oddsmith/ink/script.h"

namespace oddsmith::ink::fast {

enum class Code : std::uint8_t {
  mark,   // a: which, for counting the threads that come here
  visit,  // a: the slot of a count
  stamp,  // a: the slot of a container's last turn
  push,   // a, b: the bits and the type
  pop,
  drop,  // pops, if there is anything to
  duplicate,
  load,  // a: a slot
  store,
  load_temp,  // a: its place in the frame
  store_temp,
  declare_temp,
  ref_temp,

  // With `is_immediate`, a and b are the right side.
  operate,

  // a: a position
  jump,
  jump_if,
  jump_unless,
  call,  // b: the size of the frame
  tunnel,
  fork,
  external,  // goes there unless the fallback is to be called

  step,
  leave,  // a function
  // a: a choice. b: the slot of its count, if it comes only once. It `is_immediate` if it has no condition.
  offer,
  note_origin,  // of a divert that lands right on a choice
  finish,       // a DONE, or the end of the content
  // The script's instruction says what these do. The first does nothing unless a string is being built.
  speak,
  other,
};

struct Instruction {
  Code code = Code::other;
  Operator op = Operator::add;
  bool is_immediate = false;
  bool is_step = false;
  std::int32_t a = 0;
  std::int32_t b = 0;

  Value value() const { return {static_cast<Type>(b), a}; }
  bool has_target() const { return code >= Code::jump && code <= Code::external; }
};

struct Program {
  static constexpr std::int32_t no_slot = -1;
  static constexpr std::int32_t not_fused = -1;
  static constexpr std::int32_t never = INT32_MIN;  // as a last turn

  struct Container {
    std::int32_t visits = no_slot, last_turn = no_slot;
    // Positions, if a variable or the start of a thread can lead to it.
    std::int32_t begin = 0, entry = 0;
    bool lands_on_choice = false;
  };
  struct Choice {
    std::int32_t entry = 0;
    std::int32_t place = 0;
    bool is_plain = false;  // it is no fallback, and no divert can land right on it
    // Taking it nearly always adds to just this count, if any. Otherwise it is followed as a divert is.
    std::int32_t count = no_slot;
    bool counts_more = false;
  };

  const Script* script = nullptr;
  std::vector<Instruction> code = {};
  std::vector<Address> origins = {};  // of each instruction, in the script
  std::vector<Fused> fused = {};
  std::vector<std::int32_t> fused_at = {};  // by position: the one that begins there
  std::vector<Container> containers = {};
  std::vector<Choice> choices = {};
  // The script's variables come first, or a blank if it has none. Then counts, last turns, and a bit for each
  // element that a shuffle has dealt.
  std::vector<Value> slots = {};
  std::vector<std::int32_t> dealt = {};        // by shuffle: its first slot
  std::vector<std::int32_t> frame_sizes = {};  // by place
  // Each place has the mark of its number, though the top's is only a blank. Lines that always run together
  // share one.
  std::vector<std::int32_t> spot_marks = {};
  std::size_t mark_count = 0;

  const ink::Instruction& origin(std::int32_t position) const { return script->code[origins[position]]; }
  // Whether the instruction after this one can be the next to run.
  bool falls_through(std::int32_t position) const;
};

// Without `counts_lines`, more can be left out. The script must outlive it.
Program translate(const Script& script, bool counts_lines);

}  // namespace oddsmith::ink::fast
