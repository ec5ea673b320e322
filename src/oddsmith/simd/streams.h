// The story engines' random words laid end to end, so that the battery can test them.
#pragma once

#include <cstdint>
#include <span>

#include "oddsmith/simd/draws.h"

namespace oddsmith::simd {

// One site's words for one block of quicktest samples, in sample order.
void fill_lane_stream(std::uint64_t seed, std::uint64_t block, const DrawAddress& address,
                      std::span<std::uint32_t, stream_block> words);

// One site's word for each of stream_block consecutive threads.
void fill_keyed_words(std::uint64_t seed, std::uint64_t first_thread, const DrawAddress& address,
                      std::span<std::uint32_t, stream_block> words);

}  // namespace oddsmith::simd
