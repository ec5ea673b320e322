// --player and --learn: who is asked to play a story, and who was found.
#pragma once

#include <map>

#include "oddsmith/players/player.h"
#include "oddsmith/run/host.h"

namespace oddsmith::run {

struct FoundPlayer : players::Player {
  std::optional<double> learn = {};  // as it was asked for, which a replay must repeat
};

// Those of one run, by name and by which of its stories they play.
struct LearnedPlayers : std::map<std::pair<std::string, std::size_t>, FoundPlayer> {};

struct PlayerRequest {
  threads::PlayStyle style;
  std::optional<double> learn = {};  // only if the player has an aim

  bool has_aim() const { return style.kind == threads::PlayStyle::Kind::aiming; }
  players::Effort effort() const;
  // For the story's constants as they are. Nothing if cancelled. One who is in `learned` is not learned
  // again.
  std::optional<FoundPlayer> find(std::shared_ptr<const threads::Playable> story, std::uint64_t seed,
                                  const parallel::Control& control, LearnedPlayers* learned = nullptr,
                                  std::size_t which_story = 0) const;
};

// Such a player passes by much that others would meet.
inline bool has_aim(const std::optional<FoundPlayer>& player) {
  return player && player->style.kind == threads::PlayStyle::Kind::aiming;
}

inline bool is_among(const std::string& name, const threads::Unreached& unreached) {
  return std::ranges::count(unreached.never_offered, name) +
             std::ranges::count(unreached.never_chosen, name) >
         0;
}

// It reads each story once, so a pipe can serve one player after another.
Host rereading(Host host);

}  // namespace oddsmith::run
