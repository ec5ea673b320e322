#include <bit>
#include <vector>

#include "oddsmith/battery/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "oddsmith/battery/kernels_simd.cpp"
#include <hwy/aligned_allocator.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace oddsmith::battery::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint64_t, 8>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);

// Calls step(d, i) for whole vectors and then, with a tag of one lane, for what is left over.
template <class Step>
HWY_INLINE void for_each_vector(std::size_t count, Step step) {
  std::size_t i = 0;
  for (; i + lanes <= count; i += lanes) step(tag, i);
  for (; i < count; ++i) step(hn::CappedTag<std::uint64_t, 1>(), i);
}

template <class Word>
HWY_INLINE void widen_as(const std::byte* words, std::uint64_t mask, std::size_t stride,
                         std::span<std::uint64_t> out) {
  std::size_t i = 0;
  if constexpr (sizeof(Word) >= 4 && lanes > 1) {
    for (; stride == 1 && i + lanes <= out.size(); i += lanes) {
      const auto given = hn::LoadU(hn::Rebind<Word, Tag>(), reinterpret_cast<const Word*>(words) + i);
      if constexpr (sizeof(Word) == 4) {
        hn::StoreU(hn::And(hn::PromoteTo(tag, given), hn::Set(tag, mask)), tag, &out[i]);
      } else {
        hn::StoreU(hn::And(given, hn::Set(tag, mask)), tag, &out[i]);
      }
    }
  }
  const std::size_t count = out.size();
#pragma GCC unroll 4
  for (; i < count; ++i) {
    Word word;
    std::memcpy(&word, words + i * stride * sizeof word, sizeof word);
    out[i] = word & mask;
  }
}

void widen_words(const std::byte* words, Shape shape, std::size_t stride, std::span<std::uint64_t> out) {
  const std::uint64_t mask = low_mask(shape.bits);
  switch (shape.word) {
    case 8: return widen_as<std::uint8_t>(words, mask, stride, out);
    case 16: return widen_as<std::uint16_t>(words, mask, stride, out);
    case 32: return widen_as<std::uint32_t>(words, mask, stride, out);
    default: return widen_as<std::uint64_t>(words, mask, stride, out);
  }
}

void append_window(const std::uint64_t* words, unsigned bits, Window window, bool first,
                   std::span<std::uint64_t> keys) {
  const int down = static_cast<int>(window.shift);
  const int up = static_cast<int>(bits - window.shift) % 64;  // 64 only for no shift, when 0 does as well
  const int width = static_cast<int>(window.width);
  const std::uint64_t mask = low_mask(window.width);
  for_each_vector(keys.size(), [=](auto d, std::size_t i) HWY_ATTR {
    const auto word = hn::LoadU(d, words + i);
    auto key = hn::And(hn::Or(hn::ShiftRightSame(word, down), hn::ShiftLeftSame(word, up)), hn::Set(d, mask));
    if (!first) key = hn::Or(key, hn::ShiftLeftSame(hn::LoadU(d, &keys[i]), width));
    hn::StoreU(key, d, &keys[i]);
  });
}

// Counts ones in every bit position at once (Harley and Seal). A tree of carry-save adders keeps the four
// lowest binary digits of the counts; only each sixteenth vector is spread into counters of one byte.
class PositionCounter {
 public:
  static constexpr std::size_t group = 16 * lanes;
  static constexpr std::size_t most_groups = 255 / lanes;  // so that a byte holds the sum over the lanes

  HWY_INLINE PositionCounter() {
    for (Vector& digit : digits_) digit = hn::Zero(tag);
    for (Vector& counters : sixteens_) counters = hn::Zero(tag);
  }

  template <class Load>
  HWY_INLINE void add_group(Load load, std::size_t at) {
    const Vector carries = carry<3>(load, at);
#pragma GCC unroll 8
    for (int bit = 0; bit < 8; ++bit) sixteens_[bit] = hn::Add(sixteens_[bit], bit_of_bytes(carries, bit));
  }

  HWY_INLINE void add_to(BitCounts& ones) const {
#pragma GCC unroll 8
    for (int bit = 0; bit < 8; ++bit) {
      Vector units = hn::Zero(tag);
      for (int digit = 3; digit >= 0; --digit) {
        units = hn::Add(hn::Add(units, units), bit_of_bytes(digits_[digit], bit));
      }
      const std::uint64_t low = hn::GetLane(hn::SumOfLanes(tag, units));
      const std::uint64_t high = hn::GetLane(hn::SumOfLanes(tag, sixteens_[bit]));
      for (int at = 0; at < 64; at += 8) ones[at + bit] += (low >> at & 255) + 16 * (high >> at & 255);
    }
  }

 private:
  static HWY_INLINE Vector bit_of_bytes(Vector v, int bit) {
    return hn::And(hn::ShiftRightSame(v, bit), hn::Set(tag, 0x0101010101010101));
  }

  // Adds 2^(Digit + 1) vectors and returns what carries out of that digit.
  template <int Digit, class Load>
  HWY_INLINE Vector carry(Load load, std::size_t at) {
    if constexpr (Digit < 0) {
      return load(tag, at);
    } else {
      const Vector a = carry<Digit - 1>(load, at);
      const Vector b = carry<Digit - 1>(load, at + (lanes << Digit));
      const Vector odd = hn::Xor(a, b);
      const Vector carries = hn::OrAnd(hn::And(a, b), odd, digits_[Digit]);
      digits_[Digit] = hn::Xor(digits_[Digit], odd);
      return carries;
    }
  }

  Vector digits_[4];
  Vector sixteens_[8];
};

// Counts the ones of load(d, 0), ..., load(d, count - 1).
template <class Load>
HWY_INLINE void count_loaded(std::size_t count, Load load, BitCounts& ones) {
  constexpr std::size_t group = PositionCounter::group;
  for (std::size_t i = 0; count - i >= group;) {
    PositionCounter counter;
    const std::size_t groups = std::min((count - i) / group, PositionCounter::most_groups);
    for (const std::size_t end = i + groups * group; i < end; i += group) counter.add_group(load, i);
    counter.add_to(ones);
  }
  const std::size_t rest = count % group;
  if (rest == 0) return;
  std::array<std::uint64_t, group> padded{};
  for_each_vector(
      rest, [&](auto d, std::size_t i) HWY_ATTR { hn::StoreU(load(d, count - rest + i), d, &padded[i]); });
  PositionCounter counter;
  counter.add_group([&](auto d, std::size_t i) HWY_ATTR { return hn::LoadU(d, &padded[i]); }, 0);
  counter.add_to(ones);
}

// The bit string at `words` from bit `shift`, which is under 64, on.
template <class D>
HWY_INLINE auto load_shifted(D d, const std::uint64_t* words, int shift) {
  const auto next = hn::LoadU(d, words + 1);  // doubled first, because a shift by 64 is undefined
  return hn::Or(hn::ShiftRightSame(hn::LoadU(d, words), shift),
                hn::ShiftLeftSame(hn::Add(next, next), 63 - shift));
}

void count_ones(std::span<const std::uint64_t> words, BitCounts& ones) {
  count_loaded(
      words.size(), [words](auto d, std::size_t i) HWY_ATTR { return hn::LoadU(d, &words[i]); }, ones);
}

void count_unequal(std::span<const std::uint64_t> words, std::size_t distance, BitCounts& unequal) {
  const auto differing = [words, later = words.data() + distance / 64,
                          shift = static_cast<int>(distance % 64)](auto d, std::size_t i) HWY_ATTR {
    return hn::Xor(hn::LoadU(d, &words[i]), load_shifted(d, later + i, shift));
  };
  count_loaded(words.size(), differing, unequal);
}

HWY_INLINE void exclusive_or(const std::uint64_t* a, const std::uint64_t* b, std::span<std::uint64_t> out) {
  for_each_vector(out.size(), [=](auto d, std::size_t i) HWY_ATTR {
    hn::StoreU(hn::Xor(hn::LoadU(d, a + i), hn::LoadU(d, b + i)), d, &out[i]);
  });
}

void subtract(const std::uint64_t* a, const std::uint64_t* b, std::span<std::uint64_t> out) {
  for_each_vector(out.size(), [=](auto d, std::size_t i) HWY_ATTR {
    hn::StoreU(hn::Sub(hn::LoadU(d, a + i), hn::LoadU(d, b + i)), d, &out[i]);
  });
}

std::uint64_t count_equal(std::span<const std::uint64_t> a, const std::uint64_t* b) {
  std::uint64_t equal = 0;
  for_each_vector(a.size(), [&](auto d, std::size_t i) HWY_ATTR {
    equal += hn::CountTrue(d, hn::Eq(hn::LoadU(d, &a[i]), hn::LoadU(d, b + i)));
  });
  return equal;
}

void weigh_fields(const std::uint64_t* words, std::uint64_t mask, unsigned field_bits,
                  std::span<std::uint64_t> out) {
  const std::uint64_t low_bytes = 255 * (~0ULL / low_mask(field_bits));
  for_each_vector(out.size(), [=](auto d, std::size_t i) HWY_ATTR {
    auto v = hn::And(hn::LoadU(d, words + i), hn::Set(d, mask));
    const auto pairs = hn::Set(d, 0x3333333333333333);
    v = hn::Sub(v, hn::And(hn::ShiftRight<1>(v), hn::Set(d, 0x5555555555555555)));
    v = hn::Add(hn::And(v, pairs), hn::And(hn::ShiftRight<2>(v), pairs));
    v = hn::And(hn::Add(v, hn::ShiftRight<4>(v)), hn::Set(d, 0x0F0F0F0F0F0F0F0F));
    if (field_bits > 8) v = hn::Add(v, hn::ShiftRight<8>(v));
    if (field_bits > 16) v = hn::Add(v, hn::ShiftRight<16>(v));
    if (field_bits > 32) v = hn::Add(v, hn::ShiftRight<32>(v));
    hn::StoreU(hn::And(v, hn::Set(d, low_bytes)), d, &out[i]);
  });
}

// Berlekamp and Massey's algorithm, on the residues (register times sequence) in place of the registers:
// each discrepancy is then one bit to read, and each correction one pass of shifts and xors.
std::size_t linear_complexity(std::span<const std::uint64_t> bits, std::size_t length) {
  const std::size_t end = hwy::RoundUpTo(hwy::DivCeil(length, std::size_t{64}), lanes);
  const std::size_t size = end + 2 * lanes;  // a vector of padding on each side
  const auto buffers = hwy::AllocateAligned<std::uint64_t>(3 * size);
  std::fill_n(buffers.get(), 3 * size, 0);
  std::uint64_t* current = &buffers[lanes];
  std::uint64_t* earlier = current + size;  // the residue when the register last grew, at step `grown` - 1
  std::uint64_t* spare = earlier + size;
  for (std::size_t i = 0; 64 * i < length; ++i) current[i] = earlier[i] = bits[i];

  std::size_t complexity = 0;
  std::size_t grown = 0;
  for (std::size_t step = 0; step < length; ++step) {
    const std::uint64_t ahead = current[step / 64] >> step % 64;
    step += ahead == 0 ? 63 - step % 64 : std::countr_zero(ahead);
    if (ahead == 0 || step >= length) continue;
    const std::size_t from = step / 64 / lanes * lanes;
    const std::size_t offset = 64 * (lanes + from) + grown - (step + 1);
    const std::uint64_t* correction = earlier - lanes + offset / 64;
    for (std::size_t i = from; i < end; i += lanes, correction += lanes) {
      const Vector shifted = load_shifted(tag, correction, static_cast<int>(offset % 64));
      hn::Store(hn::Xor(hn::Load(tag, current + i), shifted), tag, spare + i);
    }
    std::swap(current, spare);
    if (2 * complexity <= step) {
      complexity = step + 1 - complexity;
      grown = step + 1;
      std::swap(earlier, spare);
    }
  }
  return complexity;
}

std::size_t binary_rank(std::span<std::uint64_t> matrix, std::size_t row_words) {
  std::vector<std::uint64_t*> rows;  // those that are not yet pivots
  for (std::size_t at = 0; at < matrix.size(); at += row_words) rows.push_back(&matrix[at]);
  const std::size_t row_count = rows.size();
  std::vector<std::size_t> set(row_count + 1);
  for (std::size_t column = 0; column < 64 * row_words; ++column) {
    std::size_t found = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      set[found] = row;
      found += rows[row][column / 64] >> column % 64 & 1;
    }
    if (found == 0) continue;
    const std::size_t from = column / 64 / lanes * lanes;
    const std::uint64_t* pivot = rows[set[0]] + from;
    for (std::size_t i = 1; i < found; ++i) {
      std::uint64_t* row = rows[set[i]] + from;
      exclusive_or(row, pivot, {row, row_words - from});
    }
    rows[set[0]] = rows.back();
    rows.pop_back();
  }
  return row_count - rows.size();
}

}  // namespace oddsmith::battery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace oddsmith::battery {

HWY_EXPORT(widen_words);
HWY_EXPORT(append_window);
HWY_EXPORT(count_ones);
HWY_EXPORT(count_unequal);
HWY_EXPORT(exclusive_or);
HWY_EXPORT(subtract);
HWY_EXPORT(count_equal);
HWY_EXPORT(weigh_fields);
HWY_EXPORT(linear_complexity);
HWY_EXPORT(binary_rank);

void widen_words(const std::byte* words, Shape shape, std::size_t stride, std::span<std::uint64_t> out) {
  HWY_DYNAMIC_DISPATCH(widen_words)(words, shape, stride, out);
}

void append_window(const std::uint64_t* words, unsigned bits, Window window, bool first,
                   std::span<std::uint64_t> keys) {
  HWY_DYNAMIC_DISPATCH(append_window)(words, bits, window, first, keys);
}

void count_ones(std::span<const std::uint64_t> words, BitCounts& ones) {
  HWY_DYNAMIC_DISPATCH(count_ones)(words, ones);
}

void count_unequal(std::span<const std::uint64_t> words, std::size_t distance, BitCounts& unequal) {
  HWY_DYNAMIC_DISPATCH(count_unequal)(words, distance, unequal);
}

void exclusive_or(const std::uint64_t* a, const std::uint64_t* b, std::span<std::uint64_t> out) {
  HWY_DYNAMIC_DISPATCH(exclusive_or)(a, b, out);
}

void subtract(const std::uint64_t* a, const std::uint64_t* b, std::span<std::uint64_t> out) {
  HWY_DYNAMIC_DISPATCH(subtract)(a, b, out);
}

std::uint64_t count_equal(std::span<const std::uint64_t> a, const std::uint64_t* b) {
  return HWY_DYNAMIC_DISPATCH(count_equal)(a, b);
}

void weigh_fields(const std::uint64_t* lanes, std::uint64_t mask, unsigned field_bits,
                  std::span<std::uint64_t> out) {
  HWY_DYNAMIC_DISPATCH(weigh_fields)(lanes, mask, field_bits, out);
}

std::size_t linear_complexity(std::span<const std::uint64_t> bits, std::size_t length) {
  return HWY_DYNAMIC_DISPATCH(linear_complexity)(bits, length);
}

std::size_t binary_rank(std::span<std::uint64_t> matrix, std::size_t row_words) {
  return HWY_DYNAMIC_DISPATCH(binary_rank)(matrix, row_words);
}

}  // namespace oddsmith::battery
#endif
