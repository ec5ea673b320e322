// Kernels that read and write each lane's row of memory, and tables.
#if defined(ODDSMITH_FORMULA_MEMORY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ODDSMITH_FORMULA_MEMORY_INL_H
#undef ODDSMITH_FORMULA_MEMORY_INL_H
#else
#define ODDSMITH_FORMULA_MEMORY_INL_H
#endif

#include <cstring>

#include "oddsmith/formula/pass-inl.h"

HWY_BEFORE_NAMESPACE();
namespace oddsmith::formula::HWY_NAMESPACE {

HWY_INLINE void gather(const float* from, Operand index, std::size_t count, float* out) {
  for (std::size_t i = 0; i < count; i += vector_lanes) {
    hn::Store(hn::GatherIndex(FloatTag(), from, as_ints(index[i])), FloatTag(), out + i);
  }
}

// Past the last vector in use, an index may be anything.
inline void table_entries(const Instruction& instruction, const Pass& pass) {
  const std::size_t length = pass.length(instruction), used = std::min(length, pass.count);
  float* const out = pass.result(instruction);
  gather(pass.program.tables[instruction.detail]->data(), pass.operand(instruction, 0), used, out);
  for (std::size_t i = hwy::RoundUpTo(used, vector_lanes); i < length; ++i) out[i] = 0;
}

#if HWY_TARGET != HWY_SCALAR
// Turns each 128-bit block of the four vectors about its diagonal.
HWY_INLINE std::array<Floats, 4> transposed(Floats a, Floats b, Floats c, Floats d) {
  const FloatTag tag;
  const Floats low_ac = hn::InterleaveLower(tag, a, c), low_bd = hn::InterleaveLower(tag, b, d);
  const Floats high_ac = hn::InterleaveUpper(tag, a, c), high_bd = hn::InterleaveUpper(tag, b, d);
  return {hn::InterleaveLower(tag, low_ac, low_bd), hn::InterleaveUpper(tag, low_ac, low_bd),
          hn::InterleaveLower(tag, high_ac, high_bd), hn::InterleaveUpper(tag, high_ac, high_bd)};
}
#endif

// Loading four floats for each lane and transposing them costs less than one gather.
inline void load_four(const Instruction& instruction, const Pass& pass) {
  const float* const from =
      (instruction.op == Op::load_four ? pass.bindings.memory : pass.program.records.data()) +
      instruction.detail;
  const std::size_t block = pass.program.block;
  float* const out = pass.result(instruction);
  // A loaded actor may be the next address, so the spare lanes are filled too.
  const std::size_t count = hwy::RoundUpTo(pass.count, 2 * vector_lanes);
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t part = 0; part < 4; ++part) {
    if ((instruction.parts >> part & 1) != 0)
      gather(from + part, pass.operand(instruction, 0), count, out + part * block);
  }
#else
  const float* const addresses = pass.operand(instruction, 0).values;
  const auto every_fourth = [=](std::size_t first) HWY_ATTR {
    const auto four = [=](std::size_t lane) HWY_ATTR {
      return hn::LoadDup128(FloatTag(), from + std::bit_cast<std::uint32_t>(addresses[first + lane]));
    };
    Floats blocks = four(vector_lanes - 4);
#pragma GCC unroll 4
    for (std::size_t lane = vector_lanes - 4; lane > 0; lane -= 4)
      blocks = hn::IfThenElse(hn::FirstN(FloatTag(), lane), four(lane - 4), blocks);
    return blocks;
  };
  const unsigned parts = instruction.parts;
  for (std::size_t i = 0; i < count; i += vector_lanes) {
    const std::array<Floats, 4> values =
        transposed(every_fourth(i), every_fourth(i + 1), every_fourth(i + 2), every_fourth(i + 3));
#pragma GCC unroll 4
    for (std::size_t part = 0; part < 4; ++part) {
      if ((parts >> part & 1) != 0) hn::Store(values[part], FloatTag(), out + i + part * block);
    }
  }
#endif
}

inline void store_values(const Instruction& instruction, const Pass& pass) {
  float* const to = pass.bindings.memory + instruction.detail;
  const float* const address = pass.operand(instruction, 0).values;
  const Operand value = pass.operand(instruction, 1);
  const auto store_each = [=, count = pass.count](std::size_t step) HWY_ATTR {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i)
      std::memcpy(to + std::bit_cast<std::uint32_t>(address[i]), value.values + i * step, sizeof(float));
  };
  value.is_scalar ? store_each(0) : store_each(1);
}

inline void store_four(const Instruction& instruction, const Pass& pass) {
  float* const to = pass.bindings.memory + instruction.detail;
  const float* const addresses = pass.operand(instruction, 0).values;
  const Operand a = pass.operand(instruction, 1), b = pass.operand(instruction, 2);
  const Operand c = pass.operand(instruction, 3), d = pass.operand(instruction, 4);
  const auto store = [=](std::size_t lane, const float* four) HWY_ATTR {
    std::memcpy(to + std::bit_cast<std::uint32_t>(addresses[lane]), four, 4 * sizeof(float));
  };
  const std::size_t count = pass.count;
  std::size_t i = 0;
#if HWY_TARGET != HWY_SCALAR
  for (; i + vector_lanes <= count; i += vector_lanes) {
    alignas(64) std::array<std::array<float, vector_lanes>, 4> fours;
    const std::array<Floats, 4> turned = transposed(a[i], b[i], c[i], d[i]);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < 4; ++k) hn::Store(turned[k], FloatTag(), fours[k].data());
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < vector_lanes; ++lane) store(i + lane, &fours[lane % 4][lane / 4 * 4]);
  }
#endif
  for (; i < count; ++i) store(i, std::array{a.lane(i), b.lane(i), c.lane(i), d.lane(i)}.data());
}

// Searches along each lane's own words, a vector of them at a time.
template <Op op>
void matches(const Instruction& instruction, const Pass& pass) {
  const Operand address = pass.operand(instruction, 0), pattern = pass.operand(instruction, 1);
  const Operand masks = pass.operand(instruction, 2);
  const auto length = static_cast<std::size_t>(pass.operand(instruction, 3).lane(0));
  float* const out = pass.result(instruction);
  std::fill_n(out, (pass.count + padding - 1) / padding * padding, 0.0F);
  for (std::size_t lane = 0; lane < pass.count; ++lane) {
    const float* const words = pass.bindings.memory + instruction.detail + address.word(lane);
    const Words wanted = hn::Set(WordTag(), pattern.word(lane)), mask = hn::Set(WordTag(), masks.word(lane));
    std::size_t found = 0;
    for (std::size_t i = 0; i < length; i += vector_lanes) {
      const auto equal = hn::And(hn::FirstN(WordTag(), std::min(vector_lanes, length - i)),
                                 hn::Eq(hn::And(as_words(hn::LoadU(FloatTag(), words + i)), mask), wanted));
      if (op == Op::count_matches) {
        found += hn::CountTrue(WordTag(), equal);
      } else if (!hn::AllFalse(WordTag(), equal)) {
        const Words places =
            hn::IfThenElseZero(equal, hn::Iota(WordTag(), static_cast<std::uint32_t>(i + 1)));
        found = hn::GetLane(hn::MaxOfLanes(WordTag(), places));
      }
    }
    out[lane] = static_cast<float>(found);
  }
}

}  // namespace oddsmith::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
