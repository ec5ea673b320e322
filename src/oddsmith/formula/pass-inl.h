// What every kernel is given: one block of lanes of a running program.
#if defined(ODDSMITH_FORMULA_PASS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ODDSMITH_FORMULA_PASS_INL_H
#undef ODDSMITH_FORMULA_PASS_INL_H
#else
#define ODDSMITH_FORMULA_PASS_INL_H
#endif

#include "oddsmith/formula/machine.h"
#include "oddsmith/simd/draws-inl.h"

HWY_BEFORE_NAMESPACE();
namespace oddsmith::formula::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
namespace lanes = simd::HWY_NAMESPACE;

using lanes::vector_lanes;
using lanes::Words;
using lanes::WordTag;
using FloatTag = hn::RebindToFloat<WordTag>;
using IntTag = hn::RebindToSigned<WordTag>;
using Floats = hn::Vec<FloatTag>;

HWY_INLINE Words as_words(Floats v) { return hn::BitCast(WordTag(), v); }
HWY_INLINE Floats as_floats(Words v) { return hn::BitCast(FloatTag(), v); }
HWY_INLINE auto as_ints(Floats v) { return hn::BitCast(IntTag(), v); }
HWY_INLINE Words truncated(Floats whole) { return hn::BitCast(WordTag(), hn::ConvertTo(IntTag(), whole)); }
HWY_INLINE Floats converted(Words v) { return hn::ConvertTo(FloatTag(), hn::BitCast(IntTag(), v)); }

// An operand that may be a register or one number for all lanes.
struct Operand {
  const float* values;
  bool is_scalar;

  HWY_INLINE Floats operator[](std::size_t i) const {
    return is_scalar ? hn::Set(FloatTag(), *values) : hn::Load(FloatTag(), values + i);
  }
  HWY_INLINE float lane(std::size_t i) const { return values[is_scalar ? 0 : i]; }
  HWY_INLINE std::uint32_t word(std::size_t i) const { return std::bit_cast<std::uint32_t>(lane(i)); }
};

struct Pass {
  const Program& program;
  const Bindings& bindings;
  float* file;
  simd::LaneStream* streams;
  std::size_t first = 0;  // of the run's lanes
  std::size_t count = 0;

  HWY_INLINE Operand operand(const Instruction& instruction, std::size_t i) const {
    return {file + instruction.operands[i], (instruction.scalar_operands >> i & 1) != 0};
  }
  // The same as a function of the lane, for a kernel that is compiled for each choice of scalar operands.
  template <unsigned scalars, std::size_t k>
  HWY_INLINE auto reader(const Instruction& instruction) const {
    const float* const values = file + instruction.operands[k];
    return [values, scalar = hn::Set(FloatTag(), *values)](std::size_t i)
               HWY_ATTR { return (scalars >> k & 1) != 0 ? scalar : hn::Load(FloatTag(), values + i); };
  }
  HWY_INLINE float* result(const Instruction& instruction) const { return file + instruction.result; }
  // Machine code takes two vectors at a time, and may make an address of either.
  HWY_INLINE std::size_t length(const Instruction& instruction) const {
    return instruction.once ? 1 : hwy::RoundUpTo(count, 2 * vector_lanes);
  }

  // Fills the result with compute(i), a vector at a time.
  template <class Compute>
  HWY_INLINE void fill(const Instruction& instruction, Compute compute) const {
    float* const out = result(instruction);
    const std::size_t end = length(instruction);
    for (std::size_t i = 0; i < end; i += vector_lanes) hn::Store(compute(i), FloatTag(), out + i);
  }
};

using Kernel = void (*)(const Instruction&, const Pass&);

}  // namespace oddsmith::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
