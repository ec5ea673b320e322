// Draws for the hand-written games. They are several times quicker than the standard distributions.
#pragma once

#include <cstdint>
#include <random>

namespace oddsmith::bench {

// From -1 to 1.
inline float bipolar(std::mt19937& random) {
  return static_cast<float>(static_cast<std::int32_t>(random())) * 0x1p-31F;
}

// From 0 to bound - 1, with a bias too small for a game to notice.
inline int below(std::mt19937& random, int bound) {
  return static_cast<int>(static_cast<std::uint64_t>(random()) * bound >> 32);
}

}  // namespace oddsmith::bench
