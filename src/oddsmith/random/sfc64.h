// sfc64 (Doty-Humphrey's "small fast chaotic" generator, from PractRand): three chaotic words and a counter
// that guarantees a period of at least 2^64. 32 bytes of state, no multiplication.
//
//   oddsmith::Sfc64 random(seed);
//   const std::uint64_t word = random();
#pragma once

#include <array>
#include <cstdint>

#include "oddsmith/random/bits.h"

namespace oddsmith {

class Sfc64 {
 public:
  using result_type = std::uint64_t;
  using State = std::array<std::uint64_t, 4>;  // a, b, c, counter

  constexpr explicit Sfc64(std::uint64_t seed) : words_{seed, seed, seed, 1} {
    for (int round = 0; round < 12; ++round) (*this)();
  }

  static constexpr result_type(min)() { return 0; }
  static constexpr result_type(max)() { return UINT64_MAX; }

  constexpr result_type operator()() {
    const auto [a, b, c, counter] = words_;
    const std::uint64_t result = a + b + counter;
    words_ = {b ^ (b >> 11), c + (c << 3), detail::rotate_left(c, 24) + result, counter + 1};
    return result;
  }

  constexpr State state() const { return words_; }
  [[nodiscard]] constexpr bool set_state(const State& state) {
    words_ = state;
    return true;
  }

 private:
  State words_;
};

}  // namespace oddsmith
