// A story with somebody at the controls.
#pragma once

#include "oddsmith/threads/aim.h"
#include "oddsmith/threads/playable.h"

namespace oddsmith::players {

// How hard a player who has an aim tries. Both are counts, so a seed gives the same player anywhere.
struct Effort {
  static constexpr std::uint64_t usual_max_states = 300'000;

  std::uint64_t max_states = usual_max_states;  // a story that has more is learned, and not solved
  double learning = 1;                          // times the usual amount
};

struct Player {
  enum class Method { written, random, solved, learned };

  threads::PlayStyle style;
  Method method = Method::written;
  // Its threads are this player's. For other constants, find the player again.
  std::shared_ptr<const threads::Playable> story = {};
  std::uint64_t states = 0;    // that were solved
  std::uint64_t practice = 0;  // threads that it learned from; none is among those of the seed
  threads::Advice advice = {};
};

// Throws Error if the story cannot be played in this style: if it has no player, say.
void require_player(const threads::Playable& story, const threads::PlayStyle& style);

// For playing threads. Nothing if cancelled. Throws as above.
std::optional<Player> find_player(std::shared_ptr<const threads::Playable> story,
                                  const threads::PlayStyle& style, std::uint64_t seed, const Effort& effort,
                                  const parallel::Control& control);

// The exact odds when the story is played so. Nothing if cancelled. Throws as above, and as Playable::solve.
std::optional<threads::Solution> solve(const threads::Playable& story, const threads::PlayStyle& style,
                                       std::uint64_t max_states, const parallel::Control& control);

}  // namespace oddsmith::players
