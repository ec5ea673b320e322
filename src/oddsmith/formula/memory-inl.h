// Kernels that read and write each lane's row of memory, and tables.
#if defined(ODDSMITH_FORMULA_MEMORY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ODDSMITH_FORMULA_MEMORY_INL_H
#undef ODDSMITH_FORMULA_MEMORY_INL_H
#else
#define ODDSMITH_FORMULA_MEMORY_INL_H
#endif

#include "oddsmith/formula/pass-inl.h"

HWY_BEFORE_NAMESPACE();
namespace oddsmith::formula::HWY_NAMESPACE {

HWY_INLINE void gather(const float* from, Operand index, std::size_t count, float* out) {
  for (std::size_t i = 0; i < count; i += vector_lanes) {
    hn::Store(hn::GatherIndex(FloatTag(), from, as_ints(index[i])), FloatTag(), out + i);
  }
}

inline void table_entries(const Instruction& instruction, const Pass& pass) {
  gather(pass.program.tables[instruction.detail]->data(), pass.operand(instruction, 0),
         pass.length(instruction), pass.result(instruction));
}

#if HWY_TARGET != HWY_SCALAR
// The four floats at each of addresses[0], addresses[4], addresses[8]... side by side.
HWY_INLINE Floats load_blocks(const float* from, const float* addresses) {
  const auto block = [&](std::size_t lane) HWY_ATTR {
    return hn::LoadDup128(FloatTag(), from + std::bit_cast<std::uint32_t>(addresses[lane]));
  };
  Floats blocks = block(vector_lanes - 4);
#pragma GCC unroll 4
  for (std::size_t lane = vector_lanes - 4; lane > 0; lane -= 4) {
    blocks = hn::IfThenElse(hn::FirstN(FloatTag(), lane), block(lane - 4), blocks);
  }
  return blocks;
}
#endif

// Loading four neighbours for each lane and transposing them costs less than one gather.
inline void load_four(const Instruction& instruction, const Pass& pass) {
  const float* const from = pass.bindings.memory + instruction.detail;
  const Operand address = pass.operand(instruction, 0);
  const std::size_t block = pass.program.block, count = pass.count;
  const unsigned parts = instruction.parts;
  float* const out = pass.result(instruction);
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t part = 0; part < 4; ++part) {
    if ((parts >> part & 1) != 0) gather(from + part, address, count, out + part * block);
  }
#else
  const FloatTag tag;
  for (std::size_t i = 0; i < count; i += vector_lanes) {
    const float* const addresses = address.values + i;
    const Floats a = load_blocks(from, addresses), b = load_blocks(from, addresses + 1);
    const Floats c = load_blocks(from, addresses + 2), d = load_blocks(from, addresses + 3);
    if ((parts & 3) != 0) {
      const Floats ac = hn::InterleaveLower(tag, a, c), bd = hn::InterleaveLower(tag, b, d);
      if ((parts & 1) != 0) hn::Store(hn::InterleaveLower(tag, ac, bd), tag, out + i);
      if ((parts & 2) != 0) hn::Store(hn::InterleaveUpper(tag, ac, bd), tag, out + i + block);
    }
    if ((parts & 12) != 0) {
      const Floats ac = hn::InterleaveUpper(tag, a, c), bd = hn::InterleaveUpper(tag, b, d);
      if ((parts & 4) != 0) hn::Store(hn::InterleaveLower(tag, ac, bd), tag, out + i + 2 * block);
      if ((parts & 8) != 0) hn::Store(hn::InterleaveUpper(tag, ac, bd), tag, out + i + 3 * block);
    }
  }
#endif
}

inline void store_values(const Instruction& instruction, const Pass& pass) {
  float* const to = pass.bindings.memory + instruction.detail;
  const float* const address = pass.operand(instruction, 0).values;
  const Operand value = pass.operand(instruction, 1);
  const std::size_t step = value.is_scalar ? 0 : 1, count = pass.count;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < count; ++i)
    to[std::bit_cast<std::uint32_t>(address[i])] = value.values[i * step];
}

// Searches along each lane's own words, a vector of them at a time.
template <Op op>
void matches(const Instruction& instruction, const Pass& pass) {
  const Operand address = pass.operand(instruction, 0), pattern = pass.operand(instruction, 1);
  const Words mask = as_words(pass.operand(instruction, 2)[0]);
  const auto length = static_cast<std::size_t>(pass.operand(instruction, 3).lane(0));
  float* const out = pass.result(instruction);
  std::fill_n(out, (pass.count + padding - 1) / padding * padding, 0.0F);
  for (std::size_t lane = 0; lane < pass.count; ++lane) {
    const float* const words = pass.bindings.memory + instruction.detail + address.word(lane);
    const Words wanted = hn::Set(WordTag(), pattern.word(lane));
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
