// Where the story engines' random words come from. A word depends on the seed, the thread or sample and the
// draw's address, and on nothing else: not on the worker, the vector width or any other draw.
// These plain versions are the definition; draws-inl.h has the vector ones.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "oddsmith/random/philox.h"

namespace oddsmith::simd {

// Changes whenever the same seed could give a story other threads, so that stored partial results are never
// mixed.
inline constexpr int stream_version = 2;

struct DrawAddress {
  static constexpr std::uint32_t site_limit = 1U << 16;
  static constexpr int actor_bits = 9;
  static constexpr int round_shift = 24;

  std::uint32_t phase = 0;   // below 8: starts, the context, an event...
  std::uint32_t site = 0;    // which start or call
  std::uint32_t round = 0;   // below 256: for a call that needs many words
  std::uint32_t moment = 0;  // below 2^21: the step, or the attempt at a context
  std::uint32_t actor = 0;   // below 511; 0 if the draw is for no actor in particular
  std::uint32_t target = 0;  // likewise

  bool operator==(const DrawAddress&) const = default;

  // The upper half of the Philox counter. Four neighbouring sites share one call.
  constexpr std::uint32_t time_word() const { return moment | phase << 21 | round << round_shift; }
  constexpr std::uint32_t place_word() const {
    return actor | target << actor_bits | site / 4 << 2 * actor_bits;
  }
  // What keys a lane stream in place of place_word(); no keyed draw has these low bits.
  constexpr std::uint32_t stream_word() const { return ((1U << actor_bits) - 1) | site << actor_bits; }
};

constexpr PhiloxWords item_words(std::uint64_t seed, std::uint64_t item, std::uint32_t time,
                                 std::uint32_t place) {
  return philox({static_cast<std::uint32_t>(item), static_cast<std::uint32_t>(item >> 32), time, place},
                philox_key(seed));
}

constexpr std::uint32_t keyed_word(std::uint64_t seed, std::uint64_t item, const DrawAddress& address) {
  return item_words(seed, item, address.time_word(), address.place_word())[address.site % 4];
}

// A quicktest draws little else than random numbers, so it uses a cheaper stream. For each block of samples
// and each site, Philox keys 16 xoshiro128++ generators (Blackman and Vigna), which take samples in turn.
inline constexpr std::size_t stream_lanes = 16;
inline constexpr std::size_t stream_block = 4096;

struct alignas(64) LaneStream {
  std::array<std::array<std::uint32_t, stream_lanes>, 4> state{};

  LaneStream() = default;
  LaneStream(std::uint64_t seed, std::uint64_t block, const DrawAddress& address) {
    for (std::size_t lane = 0; lane < stream_lanes; ++lane) {
      const PhiloxWords words =
          item_words(seed, block * stream_lanes + lane, address.time_word(), address.stream_word());
      for (std::size_t i = 0; i < 4; ++i) state[i][lane] = words[i];
    }
  }

  std::uint32_t next(std::size_t lane) {
    const std::uint32_t a = state[0][lane], b = state[1][lane], c = state[2][lane], d = state[3][lane];
    state[0][lane] = a ^ b ^ d;
    state[1][lane] = a ^ b ^ c;
    state[2][lane] = a ^ c ^ (b << 9);
    state[3][lane] = std::rotl(b ^ d, 11);
    return std::rotl(a + d, 7) + a;
  }
};

}  // namespace oddsmith::simd
