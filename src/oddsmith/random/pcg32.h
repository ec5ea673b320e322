// pcg32 (O'Neill, 2014; PCG-XSH-RR 64/32): a 64-bit linear congruence whose top bits rotate the output.
// Period 2^64 on each of 2^63 streams, 16 bytes of state. Seeds mean what they do in pcg-cpp.
//
//   oddsmith::Pcg32 random(seed);
//   const std::uint32_t word = random();
#pragma once

#include <array>
#include <cstdint>

#include "oddsmith/random/bits.h"

namespace oddsmith {

class Pcg32 {
 public:
  using result_type = std::uint32_t;
  using State = std::array<std::uint64_t, 2>;

  static constexpr std::uint64_t default_stream = 1442695040888963407 >> 1;

  constexpr explicit Pcg32(std::uint64_t seed, std::uint64_t stream = default_stream)
      : increment_(stream << 1 | 1), position_((seed + increment_) * multiplier + increment_) {}

  static constexpr result_type(min)() { return 0; }
  static constexpr result_type(max)() { return UINT32_MAX; }

  constexpr result_type operator()() {
    const std::uint64_t old = position_;
    position_ = old * multiplier + increment_;
    return detail::rotate_right(static_cast<std::uint32_t>((old ^ (old >> 18)) >> 27),
                                static_cast<unsigned>(old >> 59));
  }

  constexpr State state() const { return {position_, increment_}; }
  // Refuses an even increment, which has a short period.
  [[nodiscard]] constexpr bool set_state(const State& state) {
    if (state[1] % 2 == 0) return false;
    position_ = state[0];
    increment_ = state[1];
    return true;
  }

 private:
  static constexpr std::uint64_t multiplier = 6364136223846793005;

  std::uint64_t increment_;
  std::uint64_t position_;
};

}  // namespace oddsmith
