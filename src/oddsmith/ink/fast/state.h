// All that the fast player knows of a thread, but for the strings and lists that its values number.
#pragma once

#include "oddsmith/ink/engine_random.h"
#include "oddsmith/ink/fast/pile.h"
#include "oddsmith/ink/script.h"

namespace oddsmith::ink::fast {

// A frame is its kind with the position to return to, a link to the frame below, and its temps.
inline constexpr std::uint32_t frame_header = 2;

// A choice or a waiting thread has the stack as it was. That is copied only when it is about to change, and
// only from as far down as this turn has changed it: a story that never leaves its tunnels has a very deep
// one.
struct Hold {
  std::int32_t number = 0;  // of the choice, or the position where the thread goes on
  Address came_from = nowhere;
  std::uint32_t base = 0, top = 0, depth = 0;
  std::uint32_t saved_at =
      0;  // where its copy is, or will be: the address that it starts from, then the values

  bool operator==(const Hold&) const = default;
};

struct Registers {
  std::int32_t position = 0;
  std::uint32_t base = 0;  // of the temps of the last frame
  std::uint32_t depth = 0;
  std::uint32_t guard = 0;  // the stack must be protected before it changes below this
  std::uint32_t floor = 0;  // below this, it is the same for every hold that has a copy
  bool has_uncopied_hold = false;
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
  Pile<Value> under_copies;  // what was there as the floor came down, highest first
  Pile<Hold> offers, fallbacks, forks;

  bool operator==(const State&) const = default;

  // Call it before the stack changes at this address, or is cut back to it.
  void protect(std::uint32_t address);
  // Makes `to`, which is the stack or a copy of it, as it was for the hold.
  void restore_stack(const Hold& hold, Pile<Value>& to) const;
  void drop_holds() {
    offers.size = fallbacks.size = forks.size = saved.size = under_copies.size = guard = floor = 0;
    has_uncopied_hold = false;
  }
};

}  // namespace oddsmith::ink::fast
