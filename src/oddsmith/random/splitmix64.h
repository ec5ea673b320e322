// SplitMix64 (Steele, Lea and Flood, 2014, with Vigna's fixed step): a counter through a 64-bit mixer.
// Period 2^64, 8 bytes of state, two multiplications a word.
//
//   oddsmith::SplitMix64 random(seed);
//   const std::uint64_t word = random();
#pragma once

#include <array>
#include <cstdint>

namespace oddsmith {

class SplitMix64 {
 public:
  using result_type = std::uint64_t;
  using State = std::array<std::uint64_t, 1>;

  constexpr explicit SplitMix64(std::uint64_t seed) : counter_(seed) {}

  static constexpr result_type(min)() { return 0; }
  static constexpr result_type(max)() { return UINT64_MAX; }

  constexpr result_type operator()() {
    std::uint64_t word = counter_ += 0x9E3779B97F4A7C15;
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9;
    word = (word ^ (word >> 27)) * 0x94D049BB133111EB;
    return word ^ (word >> 31);
  }

  constexpr State state() const { return {counter_}; }
  [[nodiscard]] constexpr bool set_state(const State& state) {
    counter_ = state[0];
    return true;
  }

 private:
  std::uint64_t counter_;
};

}  // namespace oddsmith
