// Kernels that take values from the caller and give values back.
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

}  // namespace oddsmith::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
