// Philox4x32-10 as a standard generator. The seed is the key; the counter is a 64-bit block number and then
// the 64-bit stream number, so every seed has 2^64 streams that never overlap, and any jump is O(1).
//
//   oddsmith::PhiloxGenerator random(seed, player_id);
//   const std::uint32_t word = random();
#pragma once

#include <array>
#include <cstdint>

#include "oddsmith/random/philox.h"

namespace oddsmith {

class PhiloxGenerator {
 public:
  using result_type = std::uint32_t;
  using State = std::array<std::uint64_t, 3>;  // seed, stream, words drawn

  constexpr explicit PhiloxGenerator(std::uint64_t seed, std::uint64_t stream = 0)
      : seed_(seed), stream_(stream) {}

  static constexpr result_type(min)() { return 0; }
  static constexpr result_type(max)() { return UINT32_MAX; }

  constexpr result_type operator()() {
    if (drawn_ % 4 == 0) fill_block();
    return block_[drawn_++ % 4];
  }

  constexpr void discard(std::uint64_t words) {
    drawn_ += words;
    fill_block();
  }

  constexpr State state() const { return {seed_, stream_, drawn_}; }
  [[nodiscard]] constexpr bool set_state(const State& state) {
    *this = PhiloxGenerator(state[0], state[1]);
    discard(state[2]);
    return true;
  }

 private:
  constexpr void fill_block() {
    const std::uint64_t block = drawn_ / 4;
    block_ = philox({static_cast<std::uint32_t>(block), static_cast<std::uint32_t>(block >> 32),
                     static_cast<std::uint32_t>(stream_), static_cast<std::uint32_t>(stream_ >> 32)},
                    philox_key(seed_));
  }

  std::uint64_t seed_;
  std::uint64_t stream_;
  std::uint64_t drawn_ = 0;
  PhiloxWords block_{};
};

}  // namespace oddsmith
