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

// counter_at(i) gives the counters of a vector of lanes. The compiler drops the work for the other words.
template <std::size_t words_kept, class CounterAt>
HWY_INLINE void fill_from_philox(const Instruction& instruction, const Pass& pass, CounterAt counter_at) {
  const PhiloxKey key = philox_key(pass.bindings.seed);
  const std::size_t block = pass.program.block, count = pass.count;
  float* const out = pass.result(instruction);
  // One vector's rounds wait for each other, so several go side by side.
  constexpr std::size_t together = HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_WASM ? 4 : 2;
  for (std::size_t i = 0; i < count; i += together * vector_lanes) {
    std::array<lanes::FourWords, together> all;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < together; ++k) all[k] = counter_at(i + k * vector_lanes);
    all = lanes::philox_lanes(all, key);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < together; ++k) {
      const std::array words = {all[k].a, all[k].b, all[k].c, all[k].d};
#pragma GCC unroll 4
      for (std::size_t part = 0; part < words_kept; ++part)
        hn::Store(as_floats(words[part]), FloatTag(), out + i + k * vector_lanes + part * block);
    }
  }
}

inline void keyed_words(const Instruction& instruction, const Pass& pass) {
  const Operand offset = pass.operand(instruction, 0), time = pass.operand(instruction, 1);
  const Operand place = pass.operand(instruction, 2);
  const std::uint64_t first = pass.bindings.first_item;
  if (!time.is_scalar || !place.is_scalar || (first + max_lanes) >> 32 != first >> 32) {
    return fill_from_philox<4>(instruction, pass, [=](std::size_t i) HWY_ATTR {
      return lanes::item_counters(first, as_words(offset[i]), as_words(time[i]), as_words(place[i]));
    });
  }
  // With three words the same in all lanes, the compiler lifts part of the first rounds out of the loop.
  const lanes::FourWords base =
      lanes::item_counters(first, hn::Zero(WordTag()), as_words(time[0]), as_words(place[0]));
  const auto counter_at = [base, offsets = offset.values](std::size_t i) HWY_ATTR {
    return lanes::FourWords{hn::Add(base.a, as_words(hn::Load(FloatTag(), offsets + i))), base.b, base.c,
                            base.d};
  };
  switch (std::bit_width(instruction.parts)) {
    case 1: return fill_from_philox<1>(instruction, pass, counter_at);
    case 2: return fill_from_philox<2>(instruction, pass, counter_at);
    default: return fill_from_philox<4>(instruction, pass, counter_at);
  }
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
                           into(pass.result(instruction) + pass.program.block));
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

inline void words_below(const Instruction& instruction, const Pass& pass) {
  const Operand word = pass.operand(instruction, 0), count = pass.operand(instruction, 1);
  pass.fill(instruction, [=](std::size_t i) HWY_ATTR {
    return converted(lanes::high_products(as_words(word[i]), truncated(count[i])));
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
  // Each sum waits for the one before, so several vectors go side by side.
  constexpr std::size_t together = std::min<std::size_t>(4, padding / vector_lanes);
  for (std::size_t i = 0, count = pass.count; i < count; i += together * vector_lanes) {
    const auto add_up = [=](auto after_each) HWY_ATTR {
      std::array<Floats, together> ends;
      ends.fill(hn::Zero(tag));
      for (const Listed& item : weights) {
        const float* const weight = file + item.offset + (item.is_scalar ? 0 : i);
#pragma GCC unroll 4
        for (std::size_t k = 0; k < together; ++k) {
          ends[k] = hn::Add(
              ends[k], item.is_scalar ? hn::Set(tag, *weight) : hn::Load(tag, weight + k * vector_lanes));
          after_each(k, ends[k]);
        }
      }
      return ends;
    };
    const std::array<Floats, together> totals = add_up([](std::size_t, Floats) {});
    std::array<Floats, together> early, late;
    std::array<Words, together> earliest, latest;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < together; ++k) {
      const Floats unit =
          hn::Mul(converted(hn::ShiftRight<1>(as_words(word[i + k * vector_lanes]))), hn::Set(tag, 0x1p-31F));
      const Floats mark = hn::Mul(hn::Min(unit, hn::Set(tag, 1 - 0x1p-24F)), totals[k]);
      early[k] = hn::Sub(mark, hn::Mul(blur, totals[k]));
      late[k] = hn::Add(mark, hn::Mul(blur, totals[k]));
      earliest[k] = latest[k] = hn::Zero(WordTag());
    }
    add_up([&](std::size_t k, Floats end) HWY_ATTR {
      earliest[k] = hn::Sub(earliest[k], as_words(hn::VecFromMask(tag, hn::Le(end, early[k]))));
      latest[k] = hn::Sub(latest[k], as_words(hn::VecFromMask(tag, hn::Le(end, late[k]))));
    });
#pragma GCC unroll 4
    for (std::size_t k = 0; k < together; ++k) {
      const std::size_t at = i + k * vector_lanes;
      hn::Store(converted(earliest[k]), tag, out + at);
      if (!hn::AllTrue(WordTag(), hn::Eq(earliest[k], latest[k])))
        pick_lane_by_lane(instruction, pass, at, at + vector_lanes);
    }
  }
}

}  // namespace oddsmith::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
