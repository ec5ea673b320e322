#include "oddsmith/battery/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "oddsmith/battery/kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "oddsmith/battery/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace oddsmith::battery::HWY_NAMESPACE {

template <class Narrow>
HWY_INLINE Vector widened(Narrow words) {
  constexpr std::size_t size = sizeof(hn::TFromV<Narrow>);
  if constexpr (size == 8) {
    return words;
  } else if constexpr (size == 4) {
    return hn::PromoteTo(tag, words);
  } else {
    return widened(hn::PromoteTo(hn::Rebind<std::uint32_t, Tag>(), words));
  }
}

template <class Word>
HWY_INLINE void widen_as(const std::byte* words, std::uint64_t mask, std::size_t stride,
                         std::span<std::uint64_t> out) {
  std::size_t i = 0;
  if constexpr (lanes > 1) {
    for (; stride == 1 && i + lanes <= out.size(); i += lanes) {
      const auto given = hn::LoadU(hn::Rebind<Word, Tag>(), reinterpret_cast<const Word*>(words) + i);
      hn::StoreU(hn::And(widened(given), hn::Set(tag, mask)), tag, &out[i]);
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

void subtract(const std::uint64_t* a, const std::uint64_t* b, std::span<std::uint64_t> out) {
  for_each_vector(out.size(), [=](auto d, std::size_t i) HWY_ATTR {
    hn::StoreU(hn::Sub(hn::LoadU(d, a + i), hn::LoadU(d, b + i)), d, &out[i]);
  });
}

void xor_with_later(const std::uint64_t* words, std::size_t distance, std::span<std::uint64_t> out) {
  const int shift = static_cast<int>(distance % 64);
  for_each_vector(out.size(), [=](auto d, std::size_t i) HWY_ATTR {
    const auto later = load_shifted(d, words + distance / 64 + i, shift);
    hn::StoreU(hn::Xor(hn::LoadU(d, words + i), later), d, &out[i]);
  });
}

template <class Word>
HWY_INLINE void pack_bit_of(const std::byte* words, unsigned bit, std::span<std::uint64_t> out) {
  const WordTag<Word> d;
  constexpr std::size_t step = hn::MaxLanes(d);
  const auto wanted = hn::Set(d, static_cast<Word>(Word{1} << bit));
  const auto* next = reinterpret_cast<const Word*>(words);
  for (std::uint64_t& packed : out) {
    std::uint64_t all = 0;
#pragma GCC unroll 16
    for (std::size_t at = 0; at < 64; at += step, next += step) {
      std::uint64_t some = 0;
      hn::StoreMaskBits(d, hn::TestBit(hn::LoadU(d, next), wanted), reinterpret_cast<std::uint8_t*>(&some));
      all |= some << at;
    }
    packed = all;
  }
}

void pack_bit(const std::byte* words, unsigned word, unsigned bit, std::span<std::uint64_t> out) {
  switch (word) {
    case 8: return pack_bit_of<std::uint8_t>(words, bit, out);
    case 16: return pack_bit_of<std::uint16_t>(words, bit, out);
    case 32: return pack_bit_of<std::uint32_t>(words, bit, out);
    default: return pack_bit_of<std::uint64_t>(words, bit, out);
  }
}

template <class D, class Word = hn::TFromD<D>>
HWY_INLINE void survey_vectors(D d, const Word* words, Word live, std::size_t count, WordSurvey& survey) {
  if (count == 0) return;
  const auto mask = hn::Set(d, live);
  auto least = mask;
  auto most = hn::Zero(d);
  auto twice = hn::FirstN(d, 0);
  for (std::size_t i = 0; i < count; i += hn::MaxLanes(d)) {
    const auto word = hn::And(hn::LoadU(d, words + i), mask);
    least = hn::Min(least, word);
    most = hn::Max(most, word);
    twice = hn::Or(twice, hn::Eq(word, hn::And(hn::LoadU(d, words + i + 1), mask)));
  }
  survey = {std::min<std::uint64_t>(survey.least, hn::GetLane(hn::MinOfLanes(d, least))),
            std::max<std::uint64_t>(survey.most, hn::GetLane(hn::MaxOfLanes(d, most))),
            survey.any_twice || !hn::AllFalse(d, twice)};
}

template <class Word>
HWY_INLINE WordSurvey survey_as(const std::byte* bytes, std::uint64_t live, std::size_t count) {
  const WordTag<Word> d;
  const auto* words = reinterpret_cast<const Word*>(bytes);
  const std::size_t whole = count - count % hn::MaxLanes(d);
  WordSurvey survey;
  survey_vectors(d, words, static_cast<Word>(live), whole, survey);
  survey_vectors(hn::CappedTag<Word, 1>(), words + whole, static_cast<Word>(live), count - whole, survey);
  return survey;
}

WordSurvey survey_words(const std::byte* words, Shape shape, std::size_t count) {
  return shape.word == 32 ? survey_as<std::uint32_t>(words, low_mask(shape.bits), count)
                          : survey_as<std::uint64_t>(words, low_mask(shape.bits), count);
}

template <class Word>
HWY_INLINE void fold_as(const std::uint64_t* given, std::span<std::uint64_t> out) {
  for_each_vector<Word>(out.size_bytes() / sizeof(Word), [=](auto d, std::size_t i) HWY_ATTR {
    auto odd = hn::LoadU(d, reinterpret_cast<const Word*>(given) + i);
    auto full = hn::RotateRight<8 * sizeof(Word) - 1>(odd);
    for (int half = 4 * sizeof(Word); half >= 8; half /= 2) {
      odd = hn::Xor(odd, hn::ShiftRightSame(odd, half));
      full = hn::And(full, hn::ShiftRightSame(full, half));
    }
    full = hn::And(full, hn::Set(d, 255));
    const auto odd4 = hn::Xor(odd, hn::ShiftRight<4>(odd));
    const auto full4 = hn::And(full, hn::ShiftRight<4>(full));
    auto folded = hn::Or(hn::And(odd, full), hn::ShiftLeft<8>(hn::AndNot(odd, full)));
    folded = hn::Or(folded, hn::ShiftLeft<16>(hn::And(odd4, full4)));
    folded = hn::Or(folded, hn::ShiftLeft<20>(hn::AndNot(odd4, full4)));
    folded = hn::OrAnd(folded, hn::ShiftLeft<24>(odd), hn::Set(d, 0xFF000000));
    hn::StoreU(folded, d, reinterpret_cast<Word*>(out.data()) + i);
  });
}

void fold_words(const std::uint64_t* given, unsigned word, std::span<std::uint64_t> out) {
  return word == 32 ? fold_as<std::uint32_t>(given, out) : fold_as<std::uint64_t>(given, out);
}

template <class D>
HWY_INLINE void add_and_subtract_halves(D d, std::span<double> values, std::size_t half) {
  for (std::size_t first = 0; first < values.size(); first += 2 * half) {
    for (std::size_t i = first; i < first + half; i += hn::MaxLanes(d)) {
      const auto low = hn::LoadU(d, &values[i]);
      const auto high = hn::LoadU(d, &values[i + half]);
      hn::StoreU(hn::Add(low, high), d, &values[i]);
      hn::StoreU(hn::Sub(low, high), d, &values[i + half]);
    }
  }
}

void walsh_hadamard(std::span<double> values) {
  for (std::size_t half = 1; half < values.size(); half *= 2) {
    if (half < lanes) {  // NOLINT(bugprone-branch-clone): the branches are alike only with one lane.
      add_and_subtract_halves(hn::CappedTag<double, 1>(), values, half);
    } else {
      add_and_subtract_halves(hn::Rebind<double, Tag>(), values, half);
    }
  }
}

void weigh_fields(const std::uint64_t* words, std::uint64_t mask, unsigned field_bits, bool changes,
                  std::span<std::uint64_t> out) {
  const std::uint64_t low_bytes = 255 * (~0ULL / low_mask(field_bits));
  for_each_vector(out.size(), [=](auto d, std::size_t i) HWY_ATTR {
    auto v = hn::And(hn::LoadU(d, words + i), hn::Set(d, mask));
    if (changes) v = hn::And(hn::Xor(v, hn::Add(v, v)), hn::Set(d, mask));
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
HWY_EXPORT(xor_with_later);
HWY_EXPORT(pack_bit);
HWY_EXPORT(survey_words);
HWY_EXPORT(fold_words);
HWY_EXPORT(walsh_hadamard);
HWY_EXPORT(weigh_fields);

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

void xor_with_later(const std::uint64_t* words, std::size_t distance, std::span<std::uint64_t> out) {
  HWY_DYNAMIC_DISPATCH(xor_with_later)(words, distance, out);
}

void pack_bit(const std::byte* words, unsigned word, unsigned bit, std::span<std::uint64_t> out) {
  HWY_DYNAMIC_DISPATCH(pack_bit)(words, word, bit, out);
}

WordSurvey survey_words(const std::byte* words, Shape shape, std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(survey_words)(words, shape, count);
}

void fold_words(const std::uint64_t* lanes, unsigned word, std::span<std::uint64_t> out) {
  HWY_DYNAMIC_DISPATCH(fold_words)(lanes, word, out);
}

void walsh_hadamard(std::span<double> values) { HWY_DYNAMIC_DISPATCH(walsh_hadamard)(values); }

void weigh_fields(const std::uint64_t* lanes, std::uint64_t mask, unsigned field_bits, bool changes,
                  std::span<std::uint64_t> out) {
  HWY_DYNAMIC_DISPATCH(weigh_fields)(lanes, mask, field_bits, changes, out);
}

}  // namespace oddsmith::battery
#endif
