// The draws of a table whose chances add up to more than 1, so that several items can drop at once.
#pragma once

#include "oddsmith/odds/draws.h"

namespace oddsmith::odds {

// Hands over the items of each draw, by their places. An item with a chance of 1 is in all of them. The
// others share one roll if their chances fit in one, and else each has its own.
void draw_drops(const DrawRequest& request, const std::function<void(std::span<const std::size_t>)>& on_drop);

}  // namespace oddsmith::odds
