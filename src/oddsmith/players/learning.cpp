#include "oddsmith/players/learning.h"

namespace oddsmith::players {

std::optional<Learned> learn(const threads::Playable& /*story*/, const threads::Aim& /*aim*/,
                             std::uint64_t /*seed*/, double /*effort*/,
                             const parallel::Control& /*control*/) {
  throw Error("the story has too many states to solve");
}

}  // namespace oddsmith::players
