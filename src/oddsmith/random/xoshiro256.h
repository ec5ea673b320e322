// xoshiro256** (Blackman and Vigna, "Scrambled linear pseudorandom number generators", 2018), seeded through
// SplitMix64 as its authors advise. Period 2^256 - 1, 32 bytes of state.
//
//   oddsmith::Xoshiro256StarStar random(seed);
//   const std::uint64_t word = random();
#pragma once

#include <array>
#include <cstdint>

#include "oddsmith/random/bits.h"
#include "oddsmith/random/splitmix64.h"

namespace oddsmith {

class Xoshiro256StarStar {
 public:
  using result_type = std::uint64_t;
  using State = std::array<std::uint64_t, 4>;

  constexpr explicit Xoshiro256StarStar(std::uint64_t seed) {
    SplitMix64 seeder(seed);
    for (std::uint64_t& word : words_) word = seeder();
  }

  static constexpr result_type(min)() { return 0; }
  static constexpr result_type(max)() { return UINT64_MAX; }

  constexpr result_type operator()() {
    const std::uint64_t result = detail::rotate_left(words_[1] * 5, 7) * 9;
    const std::uint64_t shifted = words_[1] << 17;
    words_[2] ^= words_[0];
    words_[3] ^= words_[1];
    words_[1] ^= words_[2];
    words_[0] ^= words_[3];
    words_[2] ^= shifted;
    words_[3] = detail::rotate_left(words_[3], 45);
    return result;
  }

  constexpr State state() const { return words_; }
  // Refuses all zeros, which the generator would never leave.
  [[nodiscard]] constexpr bool set_state(const State& state) {
    if ((state[0] | state[1] | state[2] | state[3]) == 0) return false;
    words_ = state;
    return true;
  }

 private:
  State words_{};
};

}  // namespace oddsmith
