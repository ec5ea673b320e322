// Kernels that take values from the caller and give values and counts back.
#if defined(ODDSMITH_FORMULA_EXCHANGE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ODDSMITH_FORMULA_EXCHANGE_INL_H
#undef ODDSMITH_FORMULA_EXCHANGE_INL_H
#else
#define ODDSMITH_FORMULA_EXCHANGE_INL_H
#endif

#include "oddsmith/formula/pass-inl.h"

HWY_BEFORE_NAMESPACE();
namespace oddsmith::formula::HWY_NAMESPACE {

inline void parameter(const Instruction& instruction, const Pass& pass) {
  hn::Store(hn::Set(FloatTag(), pass.bindings.parameters[instruction.detail]), FloatTag(),
            pass.result(instruction));
}

inline void positions(const Instruction& instruction, const Pass& pass) {
  const Words first = hn::Iota(WordTag(), static_cast<std::uint32_t>(pass.first));
  pass.fill(instruction, [first](std::size_t i) HWY_ATTR {
    return as_floats(hn::Add(first, hn::Set(WordTag(), static_cast<std::uint32_t>(i))));
  });
}

inline void input(const Instruction& instruction, const Pass& pass) {
  const std::uint32_t* const column = pass.bindings.columns[instruction.detail] + pass.first;
  pass.fill(instruction,
            [column](std::size_t i) HWY_ATTR { return as_floats(hn::LoadU(WordTag(), column + i)); });
}

inline void neighbours(const Instruction& instruction, const Pass& pass) {
  const Operand value = pass.operand(instruction, 0);
#if HWY_TARGET == HWY_SCALAR
  pass.fill(instruction, [value](std::size_t i) { return value[i ^ 1]; });
#else
  pass.fill(instruction, [value](std::size_t i) HWY_ATTR { return hn::Shuffle2301(value[i]); });
#endif
}

template <Op op>
void output(const Instruction& instruction, const Pass& pass) {
  std::uint32_t* const column = pass.bindings.columns[instruction.detail] + pass.first;
  const Operand value = pass.operand(instruction, 0);
  for (std::size_t i = 0, count = pass.count; i < count; i += vector_lanes) {
    hn::StoreU(op == Op::output_whole ? truncated(value[i]) : as_words(value[i]), WordTag(), column + i);
  }
}

// How many lanes hold each of the `kinds` whole numbers from `first`.
template <std::size_t kinds>
HWY_INLINE std::array<std::size_t, kinds> count_equal(Operand operand, std::size_t first, std::size_t count) {
  const FloatTag tag;
  std::array<std::size_t, kinds> found{};
  if (operand.is_scalar) {
    for (std::size_t k = 0; k < kinds; ++k)
      found[k] = operand.lane(0) == static_cast<float>(first + k) ? count : 0;
    return found;
  }
  // A true comparison is -1 in its lane.
  std::array<Words, kinds> sums;
  sums.fill(hn::Zero(WordTag()));
  const auto add = [&](Floats values) HWY_ATTR {
#pragma GCC unroll 2
    for (std::size_t k = 0; k < kinds; ++k) {
      sums[k] = hn::Sub(sums[k], as_words(hn::VecFromMask(
                                     tag, hn::Eq(values, hn::Set(tag, static_cast<float>(first + k))))));
    }
  };
  std::size_t i = 0;
#pragma GCC unroll 2
  for (; i + vector_lanes <= count; i += vector_lanes) add(hn::Load(tag, operand.values + i));
  if (i < count)
    add(hn::IfThenElse(hn::FirstN(tag, count - i), hn::Load(tag, operand.values + i), hn::Set(tag, -1)));
  for (std::size_t k = 0; k < kinds; ++k) found[k] = hn::GetLane(hn::SumOfLanes(WordTag(), sums[k]));
  return found;
}

inline void count_flags(const Instruction& instruction, const Pass& pass) {
  pass.bindings.counters[instruction.detail] +=
      count_equal<1>(pass.operand(instruction, 0), 1, pass.count)[0];
}

inline void tally(const Instruction& instruction, const Pass& pass) {
  std::uint64_t* const counters = pass.bindings.counters + instruction.detail;
  const Operand index = pass.operand(instruction, 0);
  const auto last = static_cast<std::size_t>(pass.operand(instruction, 1).lane(0)) - 1;
  if (last > vector_lanes) {
    for (std::size_t i = 0, count = pass.count; i < count; ++i) ++counters[static_cast<int>(index.lane(i))];
    return;
  }
  std::size_t rest = pass.count;
  for (std::size_t k = 0; k < last; k += 2) {
    const auto [even, odd] = count_equal<2>(index, k, pass.count);
    counters[k] += even;
    counters[k + 1] += odd;
    rest -= even + odd;
  }
  counters[last] += rest;
}

inline void faults(const Instruction& instruction, const Pass& pass) {
  const Operand flag = pass.operand(instruction, 0), offset = pass.operand(instruction, 1);
  const std::size_t count = count_equal<1>(flag, 1, pass.count)[0];
  Sighting& sighting = pass.bindings.faults[instruction.detail];
  sighting.count += count;
  if (count == 0 || sighting.example <= pass.bindings.first_item) return;
  std::uint32_t lowest = ~0U;
  for (std::size_t i = 0; i < pass.count; ++i)
    lowest = std::min(lowest, flag.lane(i) == 1 ? offset.word(i) : ~0U);
  sighting.example = std::min(sighting.example, pass.bindings.first_item + lowest);
}

}  // namespace oddsmith::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
