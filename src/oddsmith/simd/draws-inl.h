// The vector versions of draws.h, for files that Highway compiles once for each target.
#if defined(ODDSMITH_SIMD_DRAWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ODDSMITH_SIMD_DRAWS_INL_H
#undef ODDSMITH_SIMD_DRAWS_INL_H
#else
#define ODDSMITH_SIMD_DRAWS_INL_H
#endif

#include <hwy/highway.h>

#include "oddsmith/simd/draws.h"

HWY_BEFORE_NAMESPACE();
namespace oddsmith::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using WordTag = hn::CappedTag<std::uint32_t, stream_lanes>;
using Words = hn::Vec<WordTag>;
inline constexpr std::size_t vector_lanes = hn::MaxLanes(WordTag());

struct FourWords {
  Words a, b, c, d;
};

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Words high_products(Words a, Words b) {
  return hn::Set(WordTag(), static_cast<std::uint32_t>(std::uint64_t{a.raw} * b.raw >> 32));
}

template <std::size_t count>
HWY_INLINE std::array<FourWords, count> philox_lanes(std::array<FourWords, count> counters, PhiloxKey key) {
  for (FourWords& x : counters) {
    const PhiloxWords words = philox({x.a.raw, x.b.raw, x.c.raw, x.d.raw}, key);
    x = {Words(words[0]), Words(words[1]), Words(words[2]), Words(words[3])};
  }
  return counters;
}

#elif HWY_TARGET == HWY_WASM

// MulEven would be a multiplication of 64 bits, which no CPU has at this width.
HWY_INLINE Words high_products(Words a, Words b) {
  return {wasm_i32x4_shuffle(wasm_u64x2_extmul_low_u32x4(a.raw, b.raw),
                             wasm_u64x2_extmul_high_u32x4(a.raw, b.raw), 1, 3, 5, 7)};
}

// philox() in each lane of `count` vectors.
template <std::size_t count>
HWY_INLINE std::array<FourWords, count> philox_lanes(std::array<FourWords, count> all, PhiloxKey key) {
  const WordTag tag;
  // Chromium builds a constant vector afresh at each use, but keeps one that it has loaded.
  static const volatile std::uint32_t multipliers[] = {philox_multipliers[0], philox_multipliers[1]};
  const Words first = hn::Set(tag, multipliers[0]), second = hn::Set(tag, multipliers[1]);
#pragma GCC unroll 10
  for (std::uint32_t round = 0; round < philox_rounds; ++round) {
    const Words key0 = hn::Set(tag, key[0] + round * philox_key_steps[0]);
    const Words key1 = hn::Set(tag, key[1] + round * philox_key_steps[1]);
#pragma GCC unroll 4
    for (FourWords& x : all) {
      x = {hn::Xor3(high_products(x.c, second), x.b, key0), hn::Mul(x.c, second),
           hn::Xor3(high_products(x.a, first), x.d, key1), hn::Mul(x.a, first)};
    }
  }
  return all;
}

#else

HWY_INLINE Words high_halves(Words v) {
  return hn::BitCast(WordTag(), hn::ShiftRight<32>(hn::BitCast(hn::RepartitionToWide<WordTag>(), v)));
}

HWY_INLINE Words high_products(Words a, Words b) {
  const Words even = hn::BitCast(WordTag(), hn::MulEven(a, b));
  const Words odd = hn::BitCast(WordTag(), hn::MulEven(high_halves(a), high_halves(b)));
  return hn::OddEven(odd, high_halves(even));
}

#if HWY_TARGET == HWY_AVX2

// The products' high halves, with the middle two of each four lanes swapped, which saves a step.
HWY_INLINE Words swapped_high_products(Words x, Words multiplier) {
  const __m256 even = _mm256_castsi256_ps(hn::MulEven(x, multiplier).raw);
  const __m256 odd = _mm256_castsi256_ps(hn::MulEven(high_halves(x), multiplier).raw);
  return {_mm256_castps_si256(_mm256_shuffle_ps(even, odd, 0xdd))};
}

HWY_INLINE Words swapped(Words x) { return {_mm256_shuffle_epi32(x.raw, 0xd8)}; }

// philox() in each lane of `count` vectors. The lanes of b and d are always swapped against those of a and c.
template <std::size_t count>
HWY_INLINE std::array<FourWords, count> philox_lanes(std::array<FourWords, count> all, PhiloxKey key) {
  static_assert(philox_rounds % 2 == 0);
  const WordTag tag;
  const Words first = hn::Set(tag, philox_multipliers[0]), second = hn::Set(tag, philox_multipliers[1]);
#pragma GCC unroll 4
  for (FourWords& x : all) x = {x.a, swapped(x.b), x.c, swapped(x.d)};
#pragma GCC unroll 10
  for (std::uint32_t round = 0; round < philox_rounds; ++round) {
    const Words key0 = hn::Set(tag, key[0] + round * philox_key_steps[0]);
    const Words key1 = hn::Set(tag, key[1] + round * philox_key_steps[1]);
#pragma GCC unroll 4
    for (FourWords& x : all) {
      x = {hn::Xor(swapped_high_products(x.c, second), hn::Xor(x.b, key0)), hn::Mul(x.c, second),
           hn::Xor(swapped_high_products(x.a, first), hn::Xor(x.d, key1)), hn::Mul(x.a, first)};
    }
  }
#pragma GCC unroll 4
  for (FourWords& x : all) x = {x.a, swapped(x.b), x.c, swapped(x.d)};
  return all;
}

#else

HWY_INLINE Words as_high_halves(Words v) {
  return hn::BitCast(WordTag(), hn::ShiftLeft<32>(hn::BitCast(hn::RepartitionToWide<WordTag>(), v)));
}

// Only the even lanes count, since those are what the widening multiplication reads.
HWY_INLINE FourWords philox_round(const FourWords& x, Words key0, Words key1) {
  const WordTag tag;
  const Words first = hn::BitCast(tag, hn::MulEven(x.a, hn::Set(tag, philox_multipliers[0])));
  const Words second = hn::BitCast(tag, hn::MulEven(x.c, hn::Set(tag, philox_multipliers[1])));
  return {hn::Xor3(high_halves(second), x.b, key0), second, hn::Xor3(high_halves(first), x.d, key1), first};
}

// philox() in each lane of `count` vectors.
template <std::size_t count>
HWY_INLINE std::array<FourWords, count> philox_lanes(std::array<FourWords, count> even, PhiloxKey key) {
  std::array<FourWords, count> odd;
#pragma GCC unroll 2
  for (std::size_t i = 0; i < count; ++i) {
    odd[i] = {high_halves(even[i].a), high_halves(even[i].b), high_halves(even[i].c), high_halves(even[i].d)};
  }
#pragma GCC unroll 10
  for (std::uint32_t round = 0; round < philox_rounds; ++round) {
    const Words key0 = hn::Set(WordTag(), key[0] + round * philox_key_steps[0]);
    const Words key1 = hn::Set(WordTag(), key[1] + round * philox_key_steps[1]);
#pragma GCC unroll 2
    for (std::size_t i = 0; i < count; ++i) {
      even[i] = philox_round(even[i], key0, key1);
      odd[i] = philox_round(odd[i], key0, key1);
    }
  }
#pragma GCC unroll 2
  for (std::size_t i = 0; i < count; ++i) {
    even[i] = {
        hn::OddEven(as_high_halves(odd[i].a), even[i].a), hn::OddEven(as_high_halves(odd[i].b), even[i].b),
        hn::OddEven(as_high_halves(odd[i].c), even[i].c), hn::OddEven(as_high_halves(odd[i].d), even[i].d)};
  }
  return even;
}

#endif
#endif

// The counters of the items first_item + offsets.
HWY_INLINE FourWords item_counters(std::uint64_t first_item, Words offsets, Words time, Words place) {
  const WordTag tag;
  const Words low = hn::Add(hn::Set(tag, static_cast<std::uint32_t>(first_item)), offsets);
  const Words carry = hn::VecFromMask(tag, hn::Lt(low, offsets));
  return {low, hn::Sub(hn::Set(tag, static_cast<std::uint32_t>(first_item >> 32)), carry), time, place};
}

// item_words() for those items.
HWY_INLINE FourWords item_lanes(std::uint64_t seed, std::uint64_t first_item, Words offsets, Words time,
                                Words place) {
  return philox_lanes<1>({item_counters(first_item, offsets, time, place)}, philox_key(seed))[0];
}

HWY_INLINE void store_lanes(const FourWords& words, LaneStream& stream, std::size_t lane) {
  hn::Store(words.a, WordTag(), &stream.state[0][lane]);
  hn::Store(words.b, WordTag(), &stream.state[1][lane]);
  hn::Store(words.c, WordTag(), &stream.state[2][lane]);
  hn::Store(words.d, WordTag(), &stream.state[3][lane]);
}

HWY_INLINE void key_stream(LaneStream& stream, std::uint64_t seed, std::uint64_t block,
                           const DrawAddress& address) {
  const WordTag tag;
  for (std::uint32_t lane = 0; lane < stream_lanes; lane += vector_lanes) {
    store_lanes(item_lanes(seed, block * stream_lanes, hn::Iota(tag, lane), hn::Set(tag, address.time_word()),
                           hn::Set(tag, address.stream_word())),
                stream, lane);
  }
}

HWY_INLINE FourWords load_lanes(const LaneStream& stream, std::size_t lane) {
  const WordTag tag;
  return {hn::Load(tag, &stream.state[0][lane]), hn::Load(tag, &stream.state[1][lane]),
          hn::Load(tag, &stream.state[2][lane]), hn::Load(tag, &stream.state[3][lane])};
}

HWY_INLINE Words next_words(FourWords& x) {
  const Words words = hn::Add(hn::RotateRight<25>(hn::Add(x.a, x.d)), x.a);
  const Words mixed = hn::Xor(x.b, x.d);
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3  // Three operands in one instruction.
  const Words b = hn::Xor3(x.b, x.a, x.c), c = hn::Xor3(hn::ShiftLeft<9>(x.b), x.a, x.c);
#else
  const Words outer = hn::Xor(x.a, x.c);
  const Words b = hn::Xor(outer, x.b), c = hn::Xor(outer, hn::ShiftLeft<9>(x.b));
#endif
  x = {hn::Xor(x.a, mixed), b, c, hn::RotateRight<21>(mixed)};
  return words;
}

// Calls emit(position, words) for the stream's next `count` words, rounded up to a multiple of 16.
template <class Emit>
HWY_INLINE void advance_stream(LaneStream& stream, std::size_t count, Emit emit) {
  // Two vectors side by side where they are narrow, since each step waits for the last.
  constexpr bool paired = vector_lanes < stream_lanes;
  for (std::size_t lane = 0; lane < stream_lanes; lane += 2 * vector_lanes) {
    FourWords first = load_lanes(stream, lane),
              second = paired ? load_lanes(stream, lane + vector_lanes) : first;
#pragma GCC unroll 2
    for (std::size_t i = lane; i < count + lane; i += stream_lanes) {
      emit(i, next_words(first));
      if (paired) emit(i + vector_lanes, next_words(second));
    }
    store_lanes(first, stream, lane);
    if (paired) store_lanes(second, stream, lane + vector_lanes);
  }
}

// The same for two streams, which keep the processor busier than one.
template <class Emit>
HWY_INLINE void advance_streams(LaneStream& stream, LaneStream& other, std::size_t count, Emit emit,
                                Emit emit_other) {
  if constexpr (vector_lanes < stream_lanes) {
    advance_stream(stream, count, emit);
    advance_stream(other, count, emit_other);
  } else {
    FourWords first = load_lanes(stream, 0), second = load_lanes(other, 0);
    for (std::size_t i = 0; i < count; i += stream_lanes) {
      emit(i, next_words(first));
      emit_other(i, next_words(second));
    }
    store_lanes(first, stream, 0);
    store_lanes(second, other, 0);
  }
}

}  // namespace oddsmith::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
