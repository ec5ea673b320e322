// A player who has an aim, and so plays differently at each setting of the constants.
#pragma once

#include <map>
#include <mutex>

#include "oddsmith/players/player.h"

namespace oddsmith::tuner {

// Solving is quick enough to be done at every setting, but learning is not. So the search holds a learned
// player fixed, and only the values that it comes to get a player of their own, who is then the one to hold.
// Near the values that they were found for, a good player is still nearly the best, so this soon settles.
class AdaptingPlayer {
 public:
  AdaptingPlayer(const threads::Playable& story, threads::PlayStyle style, players::Effort effort,
                 std::uint64_t seed)
      : story_(story), style_(std::move(style)), effort_(effort), seed_(seed) {}

  // The player that a threadtest would have at these constants. Nothing if cancelled.
  std::optional<players::Player> settle_at(const threads::Constants& constants,
                                           const parallel::Control& control);
  // The story with a player who is good enough to search with. Workers may call it at once. Null if
  // cancelled.
  std::shared_ptr<const threads::Playable> roughly_at(const threads::Constants& constants,
                                                      const parallel::Control& control);
  // Whether the search has a learned player of other constants.
  bool is_held() const { return held_ != nullptr; }

 private:
  using Values = std::vector<double>;

  std::optional<players::Player> find(const threads::Constants& constants, const players::Effort& effort,
                                      const parallel::Control& control);

  const threads::Playable& story_;
  threads::PlayStyle style_;
  players::Effort effort_;
  std::uint64_t seed_;
  std::shared_ptr<const threads::Playable> held_;
  std::map<Values, players::Player> settled_;
  std::mutex mutex_;
  // The search comes back to a setting with more samples.
  std::map<Values, std::shared_ptr<const threads::Playable>> recent_;
  std::uint64_t recent_states_ = 0;
};

}  // namespace oddsmith::tuner
