#pragma once

#include <cstdint>
#include <string>

#include "oddsmith/story/world.h"

namespace oddsmith::test {

struct WorldShape {
  int verbs = 0;           // 0: a few
  int actors = -1;         // -1: from none to a dozen
  bool discrete = false;   // no continuous chance, and little of any kind
  bool storylets = false;  // also definitions, groups, names, options with effects, and a director
};

// The text of a random world that uses every feature of its shape, faults included. It has a constant k,
// world variables w0 and w1, and one context, which is met often enough.
std::string generated_world(std::uint64_t seed, WorldShape shape = {});

// Two in three of its roles, about, are then the player's.
story::World with_players(story::World world, std::uint64_t seed);

// How many worlds a test tries: ODDSMITH_WORLDS=5000 asks for a longer search.
std::uint64_t world_count(std::uint64_t by_default);

}  // namespace oddsmith::test
