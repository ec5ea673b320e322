// All that the fast player knows of a thread, but for the strings and lists that its values number.
#pragma once

#include "oddsmith/ink/engine_random.h"
#include "oddsmith/ink/fast/pile.h"
#include "oddsmith/ink/script.h"

namespace oddsmith::ink::fast {

// A frame is its kind with the position to return to, a link to the frame below, and its temps.
inline constexpr std::uint32_t frame_header = 2;

// A choice or a waiting thread has the stack as it was. That is copied only when it is about to change.
struct Hold {
  std::int32_t number = 0;  // of the choice, or the position where the thread goes on
  Address came_from = nowhere;
  std::uint32_t base = 0, top = 0, depth = 0;
  std::uint32_t saved_at = 0;  // where its copy is, or will be

  bool operator==(const Hold&) const = default;
};

struct Registers {
  std::int32_t position = 0;
  std::uint32_t base = 0;  // of the temps of the last frame
  std::uint32_t depth = 0;
  std::uint32_t guard = 0;  // the stack below this is held, and not yet copied
  std::int32_t turn = 0;
  std::uint32_t steps = 0;
  std::int32_t open_strings = 0;
  Address came_from = nowhere;
  std::int32_t last_return = 0;  // a position
  Seeding seeding = {};

  bool operator==(const Registers&) const = default;
};

struct State : Registers {
  Pile<Value> slots, stack, saved, operands;
  Pile<Hold> offers, fallbacks, forks;

  bool operator==(const State&) const = default;

  // The stack that a hold has.
  std::span<const Value> stack_of(const Hold& hold) const {
    return hold.saved_at == saved.size ? stack.items().first(hold.top)
                                       : saved.items().subspan(hold.saved_at, hold.top);
  }
};

}  // namespace oddsmith::ink::fast
