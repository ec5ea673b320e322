#include <algorithm>

#include "bench/story/hand_written/draws.h"
#include "bench/story/peers.h"

namespace oddsmith::bench {
namespace {

enum Verb : int { new_round, drink, swing, claw, victory, death, verb_count };

constexpr int bonus = 3, full_health = 30;

int die(std::mt19937& random, int sides) { return 1 + below(random, sides); }

bool hits(std::mt19937& random, int advantage) {
  const int attack = die(random, 20) + advantage;
  return attack > die(random, 20);
}

Verb fight(std::mt19937& random, std::array<std::uint64_t, verb_count>& events) {
  int hero = full_health, troll = 40, potions = 2;
  for (;;) {
    ++events[new_round];
    if (hero <= 0) return death;
    if (potions > 0 && hero <= 8) {
      ++events[drink];
      --potions;
      hero = std::min(full_health, hero + die(random, 4) + die(random, 4) + 2);
    } else {
      ++events[swing];
      if (hits(random, bonus)) troll -= die(random, 8) + 2;
      if (troll <= 0) return victory;
    }
    ++events[claw];
    if (hits(random, 0)) hero -= die(random, 6) + die(random, 6);
  }
}

}  // namespace

[[gnu::flatten]] std::vector<std::uint64_t> fight_hand_written(std::mt19937& generator,
                                                               std::uint64_t threads) {
  std::array<std::uint64_t, verb_count> events{};
  for (std::uint64_t thread = 0; thread < threads; ++thread) ++events[fight(generator, events)];
  return {events.begin(), events.end()};
}

}  // namespace oddsmith::bench
