// Kernels that make and use random words.
#if defined(ODDSMITH_FORMULA_RANDOM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ODDSMITH_FORMULA_RANDOM_INL_H
#undef ODDSMITH_FORMULA_RANDOM_INL_H
#else
#define ODDSMITH_FORMULA_RANDOM_INL_H
#endif

#include "oddsmith/formula/pass-inl.h"
#include "oddsmith/formula/pick.h"

HWY_BEFORE_NAMESPACE();
namespace oddsmith::formula::HWY_NAMESPACE {

// counter_at(i) gives the counters of a vector of lanes.
template <class CounterAt>
HWY_INLINE void fill_from_philox(const Instruction& instruction, const Pass& pass, CounterAt counter_at) {
  const PhiloxKey key = philox_key(pass.bindings.seed);
  const std::size_t block = pass.program.block, count = pass.count;
  const unsigned parts = instruction.parts;
  float* const out = pass.result(instruction);
  const auto store = [=](std::size_t i, const lanes::FourWords& words) HWY_ATTR {
    if ((parts & 1) != 0) hn::Store(as_floats(words.a), FloatTag(), out + i);
    if ((parts & 2) != 0) hn::Store(as_floats(words.b), FloatTag(), out + i + block);
    if ((parts & 4) != 0) hn::Store(as_floats(words.c), FloatTag(), out + i + 2 * block);
    if ((parts & 8) != 0) hn::Store(as_floats(words.d), FloatTag(), out + i + 3 * block);
  };
  // One vector's rounds wait for each other, so two go side by side.
  std::size_t i = 0;
  for (; i + vector_lanes < count; i += 2 * vector_lanes) {
    const auto [first, second] = lanes::philox_lanes<2>({counter_at(i), counter_at(i + vector_lanes)}, key);
    store(i, first);
    store(i + vector_lanes, second);
  }
  if (i < count) store(i, lanes::philox_lanes<1>({counter_at(i)}, key)[0]);
}

inline void keyed_words(const Instruction& instruction, const Pass& pass) {
  const Operand offset = pass.operand(instruction, 0), time = pass.operand(instruction, 1);
  const Operand place = pass.operand(instruction, 2);
  const std::uint64_t first = pass.bindings.first_item;
  if (!time.is_scalar || !place.is_scalar || (first + max_lanes) >> 32 != first >> 32) {
    return fill_from_philox(instruction, pass, [=](std::size_t i) HWY_ATTR {
      return lanes::item_counters(first, as_words(offset[i]), as_words(time[i]), as_words(place[i]));
    });
  }
  // With three words the same in all lanes, the compiler lifts part of the first rounds out of the loop.
  const lanes::FourWords base =
      lanes::item_counters(first, hn::Zero(WordTag()), as_words(time[0]), as_words(place[0]));
  fill_from_philox(instruction, pass, [base, offsets = offset.values](std::size_t i) HWY_ATTR {
    return lanes::FourWords{hn::Add(base.a, as_words(hn::Load(FloatTag(), offsets + i))), base.b, base.c,
                            base.d};
  });
}

template <class Finish>
HWY_INLINE void fill_from_stream(const Instruction& instruction, const Pass& pass, Finish finish) {
  const auto into = [finish](float* out) HWY_ATTR {
    return [finish, out](std::size_t i, Words words)
               HWY_ATTR { hn::Store(finish(words), FloatTag(), out + i); };
  };
  simd::LaneStream* const streams = pass.streams + instruction.detail;
  if (instruction.op == Op::two_streams) {
    lanes::advance_streams(streams[0], streams[1], pass.count, into(pass.result(instruction)),
                           into(pass.file + instruction.operands[2]));
  } else {
    lanes::advance_stream(streams[0], pass.count, into(pass.result(instruction)));
  }
}

inline void stream_words(const Instruction& instruction, const Pass& pass) {
  fill_from_stream(instruction, pass, [](Words words) HWY_ATTR { return as_floats(words); });
}

inline void scaled_stream(const Instruction& instruction, const Pass& pass) {
  const Operand scale = pass.operand(instruction, 0), offset = pass.operand(instruction, 1);
  const auto times = [factor = scale[0]](Words words) HWY_ATTR { return hn::Mul(converted(words), factor); };
  // Adding 0 would only turn -0 into 0, and a positive scale gives no -0.
  if (offset.lane(0) == 0 && scale.lane(0) > 0) {
    fill_from_stream(instruction, pass, times);
  } else {
    fill_from_stream(instruction, pass,
                     [times, plus = offset[0]](Words words) HWY_ATTR { return hn::Add(times(words), plus); });
  }
}

HWY_INLINE Words high_product(Words a, Words b) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(WordTag(), static_cast<std::uint32_t>(std::uint64_t{a.raw} * b.raw >> 32));
#else
  const Words even = hn::BitCast(WordTag(), hn::MulEven(a, b));
  const Words odd = hn::BitCast(WordTag(), hn::MulEven(lanes::high_halves(a), lanes::high_halves(b)));
  return hn::OddEven(odd, lanes::high_halves(even));
#endif
}

inline void words_below(const Instruction& instruction, const Pass& pass) {
  const Operand word = pass.operand(instruction, 0), count = pass.operand(instruction, 1);
  pass.fill(instruction, [=](std::size_t i) HWY_ATTR {
    return converted(high_product(as_words(word[i]), truncated(count[i])));
  });
}

HWY_NOINLINE void pick_lane_by_lane(const Instruction& instruction, const Pass& pass, std::size_t first,
                                    std::size_t end) {
  std::vector<float> weights;
  for (std::size_t i = first; i < std::min(end, pass.count); ++i) {
    weights.clear();
    for (const Listed& item : pass.program.lists[instruction.detail])
      weights.push_back(Operand{pass.file + item.offset, item.is_scalar}.lane(i));
    const auto word = [&](std::size_t operand) { return pass.operand(instruction, operand).word(i); };
    pass.result(instruction)[i] = static_cast<float>(pick(weights, word(0), [&] {
      return simd::item_words(pass.bindings.seed, pass.bindings.first_item + word(1), word(2), word(3))[0];
    }));
  }
}

// The first half of pick(). The few vectors that have a mark near an edge go to pick() itself.
inline void picks(const Instruction& instruction, const Pass& pass) {
  const FloatTag tag;
  const std::span<const Listed> weights = pass.program.lists[instruction.detail];
  const Operand word = pass.operand(instruction, 0);
  const Floats blur = hn::Set(tag, pick_blur(weights.size()));
  const float* const file = pass.file;
  float* const out = pass.result(instruction);
  // Each sum waits for the one before, so two vectors go side by side.
  for (std::size_t i = 0, count = pass.count; i < count; i += 2 * vector_lanes) {
    const auto add = [=](std::array<Floats, 2>& sums, const Listed& item) HWY_ATTR {
      const Operand weight = {file + item.offset, item.is_scalar};
      sums = {hn::Add(sums[0], weight[i]), hn::Add(sums[1], weight[i + vector_lanes])};
    };
    std::array<Floats, 2> total = {hn::Zero(tag), hn::Zero(tag)}, end = total, early, late;
    for (const Listed& item : weights) add(total, item);
    std::array<hn::Vec<IntTag>, 2> earliest = {hn::Zero(IntTag()), hn::Zero(IntTag())}, latest = earliest;
#pragma GCC unroll 2
    for (std::size_t k = 0; k < 2; ++k) {
      const Floats unit =
          hn::Mul(converted(hn::ShiftRight<1>(as_words(word[i + k * vector_lanes]))), hn::Set(tag, 0x1p-31F));
      const Floats mark = hn::Mul(hn::Min(unit, hn::Set(tag, 1 - 0x1p-24F)), total[k]);
      early[k] = hn::Sub(mark, hn::Mul(blur, total[k]));
      late[k] = hn::Add(mark, hn::Mul(blur, total[k]));
    }
    for (const Listed& item : weights) {
      add(end, item);
#pragma GCC unroll 2
      for (std::size_t k = 0; k < 2; ++k) {
        earliest[k] = hn::Sub(earliest[k], as_ints(hn::VecFromMask(tag, hn::Le(end[k], early[k]))));
        latest[k] = hn::Sub(latest[k], as_ints(hn::VecFromMask(tag, hn::Le(end[k], late[k]))));
      }
    }
#pragma GCC unroll 2
    for (std::size_t k = 0; k < 2; ++k) {
      const std::size_t at = i + k * vector_lanes;
      hn::Store(hn::ConvertTo(tag, earliest[k]), tag, out + at);
      if (!hn::AllTrue(IntTag(), hn::Eq(earliest[k], latest[k])))
        pick_lane_by_lane(instruction, pass, at, at + vector_lanes);
    }
  }
}

}  // namespace oddsmith::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
