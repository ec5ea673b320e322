// Kernels that add to the caller's counters.
#if defined(ODDSMITH_FORMULA_COUNTING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ODDSMITH_FORMULA_COUNTING_INL_H
#undef ODDSMITH_FORMULA_COUNTING_INL_H
#else
#define ODDSMITH_FORMULA_COUNTING_INL_H
#endif

#include "oddsmith/formula/pass-inl.h"

HWY_BEFORE_NAMESPACE();
namespace oddsmith::formula::HWY_NAMESPACE {

using Flags = hn::Mask<FloatTag>;

// flags_at(i) gives `kinds` flags for the vector of lanes at i. Returns how many lanes have each.
template <std::size_t kinds, class FlagsAt>
HWY_INLINE std::array<std::size_t, kinds> count_where(std::size_t count, FlagsAt flags_at) {
  // AVX-512 has flags as bits, which are cheap to count. Elsewhere a flag is -1 in its lane, cheap to add.
  constexpr bool are_bits = sizeof(Flags) < sizeof(Floats);
  std::array<std::size_t, kinds> found{};
  std::array<Words, kinds> sums;
  sums.fill(hn::Zero(WordTag()));
  const auto add = [&](std::size_t i, auto within_count) HWY_ATTR {
    const std::array<Flags, kinds> flags = flags_at(i);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < kinds; ++k) {
      if constexpr (are_bits) {
        found[k] += hn::CountTrue(FloatTag(), within_count(flags[k]));
      } else {
        sums[k] = hn::Sub(sums[k], as_words(hn::VecFromMask(FloatTag(), within_count(flags[k]))));
      }
    }
  };
  std::size_t i = 0;
#pragma GCC unroll 2
  for (; i + vector_lanes <= count; i += vector_lanes) add(i, [](Flags flags) HWY_ATTR { return flags; });
  if (i < count)
    add(i, [&](Flags flags) HWY_ATTR { return hn::And(flags, hn::FirstN(FloatTag(), count - i)); });
  if constexpr (!are_bits) {
#pragma GCC unroll 4
    for (std::size_t k = 0; k < kinds; ++k) found[k] = hn::GetLane(hn::SumOfLanes(WordTag(), sums[k]));
  }
  return found;
}

// How many lanes hold each of the `kinds` whole numbers from `first`.
template <std::size_t kinds>
HWY_INLINE std::array<std::size_t, kinds> count_equal(Operand operand, std::size_t first, std::size_t count) {
  if (operand.is_scalar) {
    std::array<std::size_t, kinds> found{};
    for (std::size_t k = 0; k < kinds; ++k)
      found[k] = operand.lane(0) == static_cast<float>(first + k) ? count : 0;
    return found;
  }
  return count_where<kinds>(count, [first, values = operand.values](std::size_t i) HWY_ATTR {
    std::array<Flags, kinds> flags;
#pragma GCC unroll 2
    for (std::size_t k = 0; k < kinds; ++k)
      flags[k] = hn::Eq(hn::Load(FloatTag(), values + i), hn::Set(FloatTag(), static_cast<float>(first + k)));
    return flags;
  });
}

inline void count_flags(const Instruction& instruction, const Pass& pass) {
  const Operand flag = pass.operand(instruction, 0), counter = pass.operand(instruction, 1);
  std::uint64_t* const counters = pass.bindings.counters;
  if (counter.is_scalar) {
    counters[counter.word(0)] += count_equal<1>(flag, 1, pass.count)[0];
    return;
  }
  for (std::size_t i = 0, count = pass.count; i < count; ++i) counters[counter.word(i)] += flag.lane(i) == 1;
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

template <unsigned scalars>
void tally_highest(const Instruction& instruction, const Pass& pass) {
  const auto a = pass.reader<scalars, 0>(instruction);
  const auto b = pass.reader<scalars, 1>(instruction);
  const auto c = pass.reader<scalars, 2>(instruction);
  const auto d = pass.reader<scalars, 3>(instruction);
  const auto halves = [=](std::size_t i, Floats best_later) HWY_ATTR {
    const Flags is_later = hn::Lt(hn::Max(a(i), b(i)), best_later);
    return std::array{hn::AndNot(is_later, hn::Lt(a(i), b(i))), is_later};
  };
  std::array<std::size_t, 3> found{};
  // Fewer than four values are padded with -infinity, which never wins.
  if ((scalars & 8) != 0 && hn::GetLane(d(0)) == -infinity) {
    std::ranges::copy(count_where<2>(pass.count, [=](std::size_t i) HWY_ATTR { return halves(i, c(i)); }),
                      found.begin());
  } else {
    found = count_where<3>(pass.count, [=](std::size_t i) HWY_ATTR {
      const auto [is_second, is_later] = halves(i, hn::Max(c(i), d(i)));
      return std::array{is_second, is_later, hn::And(is_later, hn::Lt(c(i), d(i)))};
    });
  }
  const auto [seconds, later, fourths] = found;
  std::uint64_t* const counters = pass.bindings.counters + instruction.detail;
  counters[0] += pass.count - seconds - later;
  counters[1] += seconds;
  counters[2] += later - fourths;
  counters[3] += fourths;
}

inline void faults(const Instruction& instruction, const Pass& pass) {
  const Operand flag = pass.operand(instruction, 0), source = pass.operand(instruction, 1);
  const Operand offset = pass.operand(instruction, 2);
  if (count_equal<1>(flag, 1, pass.count)[0] == 0) return;
  for (std::size_t i = 0; i < pass.count; ++i) {
    if (flag.lane(i) == 1)
      pass.bindings.faults[source.word(i)].add(pass.bindings.first_item + offset.word(i));
  }
}

}  // namespace oddsmith::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
