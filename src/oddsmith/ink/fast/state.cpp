#include "oddsmith/ink/fast/state.h"

#include <utility>

#include "oddsmith/ink/play.h"

namespace oddsmith::ink::fast {

void State::protect(std::uint32_t address) {
  if (saved.size == 0) floor = address;
  while (floor > address) under_copies.push(stack[--floor]);
  if (std::exchange(has_uncopied_hold, false)) {
    if (saved.size > max_temps) refuse_past_limit(max_temps, "temps in its calls and choices");
    saved.push({Type::frame_link, static_cast<std::int32_t>(floor)});
    saved.append(stack.items().subspan(floor, guard - floor));
  }
  guard = floor;
}

void State::restore_stack(const Hold& hold, Pile<Value>& to) const {
  if (hold.saved_at != saved.size) {
    // A waiting thread shares its copy with later holds, and may lie wholly below it.
    const auto start = std::min(static_cast<std::uint32_t>(saved[hold.saved_at].bits), hold.top);
    to.size = floor;
    while (to.size < start) to.push(under_copies[floor + under_copies.size - 1 - to.size]);
    to.append(saved.items().subspan(hold.saved_at + 1, hold.top - start));
  }
  to.size = hold.top;
}

}  // namespace oddsmith::ink::fast
