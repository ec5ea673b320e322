#include "oddsmith/simd/streams.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "oddsmith/simd/streams_simd.cpp"
#include <hwy/foreach_target.h>

#include "oddsmith/simd/draws-inl.h"

HWY_BEFORE_NAMESPACE();
namespace oddsmith::simd::HWY_NAMESPACE {

void lane_stream_block(std::uint64_t seed, std::uint64_t block, const DrawAddress& address,
                       std::uint32_t* out) {
  LaneStream stream;
  key_stream(stream, seed, block, address);
  advance_stream(stream, stream_block,
                 [out](std::size_t i, Words words) HWY_ATTR { hn::StoreU(words, WordTag(), out + i); });
}

void keyed_block(std::uint64_t seed, std::uint64_t first_thread, const DrawAddress& address,
                 std::uint32_t* out) {
  const WordTag tag;
  for (std::uint32_t i = 0; i < stream_block; i += vector_lanes) {
    const auto [a, b, c, d] =
        item_lanes(seed, first_thread, hn::Iota(tag, i), hn::Set(tag, address.time_word()),
                   hn::Set(tag, address.place_word()));
    hn::StoreU(std::array{a, b, c, d}[address.site % 4], tag, out + i);
  }
}

}  // namespace oddsmith::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace oddsmith::simd {

HWY_EXPORT(lane_stream_block);
HWY_EXPORT(keyed_block);

void fill_lane_stream(std::uint64_t seed, std::uint64_t block, const DrawAddress& address,
                      std::span<std::uint32_t, stream_block> words) {
  HWY_DYNAMIC_DISPATCH(lane_stream_block)(seed, block, address, words.data());
}

void fill_keyed_words(std::uint64_t seed, std::uint64_t first_thread, const DrawAddress& address,
                      std::span<std::uint32_t, stream_block> words) {
  HWY_DYNAMIC_DISPATCH(keyed_block)(seed, first_thread, address, words.data());
}

}  // namespace oddsmith::simd
#endif
