// Kernels that compute a register from registers.
#if defined(ODDSMITH_FORMULA_ARITHMETIC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ODDSMITH_FORMULA_ARITHMETIC_INL_H
#undef ODDSMITH_FORMULA_ARITHMETIC_INL_H
#else
#define ODDSMITH_FORMULA_ARITHMETIC_INL_H
#endif

#include "oddsmith/formula/pass-inl.h"
#include "oddsmith/formula/primitives.h"
#include "oddsmith/formula/wide.h"

HWY_BEFORE_NAMESPACE();
namespace oddsmith::formula::HWY_NAMESPACE {

constexpr std::size_t operand_count(Op op) {
  if (op == Op::multiply_add) return 3;
  return op == Op::two_products || op == Op::first_highest || (op >= Op::if_less && op <= Op::if_equal) ? 4
                                                                                                        : 2;
}

HWY_INLINE Floats first_highest_of(Floats a, Floats b, Floats c, Floats d) {
  const FloatTag tag;
  return hn::IfThenElse(hn::Lt(hn::Max(a, b), hn::Max(c, d)),
                        hn::IfThenElse(hn::Lt(c, d), hn::Set(tag, 3), hn::Set(tag, 2)),
                        hn::IfThenElseZero(hn::Lt(a, b), hn::Set(tag, 1)));
}

HWY_INLINE Floats vector_snapped(Floats x, Floats steps) {
  const FloatTag tag;
  const Floats count = hn::Mul(x, steps), shift = hn::Set(tag, 3 * 0x1p22F);
  return hn::IfThenElse(hn::Lt(hn::Abs(count), hn::Set(tag, 0x1p22F)),
                        hn::Div(hn::Sub(hn::Add(count, shift), shift), steps), x);
}

// Highway's Min and Max treat NaN and -0 differently on different CPUs, hence the comparisons.
template <Op op>
HWY_INLINE Floats compute(Floats a, Floats b, Floats c, Floats d) {
  switch (op) {
    case Op::add: return hn::Add(a, b);
    case Op::subtract: return hn::Sub(a, b);
    case Op::multiply: return hn::Mul(a, b);
    case Op::divide: return hn::Div(a, b);
    case Op::snap: return vector_snapped(a, b);
    case Op::multiply_add: return hn::Add(hn::Mul(a, b), c);
    case Op::two_products: return hn::Add(hn::Mul(a, b), hn::Mul(c, d));
    case Op::first_highest: return first_highest_of(a, b, c, d);
    case Op::lesser: return hn::IfThenElse(hn::Lt(a, b), a, b);
    case Op::greater: return hn::IfThenElse(hn::Gt(a, b), a, b);
    case Op::if_less: return hn::IfThenElse(hn::Lt(a, b), c, d);
    case Op::if_at_most: return hn::IfThenElse(hn::Le(a, b), c, d);
    default: return hn::IfThenElse(hn::Eq(a, b), c, d);
  }
}

// Loads and stores are what these cost, so there is a loop for each choice of scalar operands.
template <Op op, unsigned scalars>
void arithmetic(const Instruction& instruction, const Pass& pass) {
  constexpr unsigned with_unused = scalars | ~0U << operand_count(op);
  const auto a = pass.reader<with_unused, 0>(instruction);
  const auto b = pass.reader<with_unused, 1>(instruction);
  const auto c = pass.reader<with_unused, 2>(instruction);
  const auto d = pass.reader<with_unused, 3>(instruction);
  float* const out = pass.result(instruction);
  // A block is a multiple of 32 lanes, so vectors may go two at a time where that pays.
  constexpr std::size_t together = vector_lanes >= 8 || HWY_TARGET == HWY_WASM ? 2 : 1;
  for (std::size_t i = 0, end = pass.length(instruction); i < end; i += together * vector_lanes) {
#pragma GCC unroll 2
    for (std::size_t k = 0; k < together; ++k) {
      const std::size_t at = i + k * vector_lanes;
      hn::Store(compute<op>(a(at), b(at), c(at), d(at)), FloatTag(), out + at);
    }
  }
}

template <Floats (*function)(Floats)>
void unary(const Instruction& instruction, const Pass& pass) {
  const Operand x = pass.operand(instruction, 0);
  pass.fill(instruction, [x](std::size_t i) HWY_ATTR { return function(x[i]); });
}

HWY_INLINE Floats vector_magnitude(Floats x) { return hn::Abs(x); }
HWY_INLINE Floats vector_root(Floats x) { return hn::Sqrt(x); }

// Runs the scalar definition itself, which the compiler vectorises.
template <float (*function)(float, float)>
HWY_INLINE Floats in_each_lane(Floats a, Floats b) {
  alignas(64) std::array<float, vector_lanes> x, y;
  hn::Store(a, FloatTag(), x.data());
  hn::Store(b, FloatTag(), y.data());
#pragma omp simd
  for (std::size_t k = 0; k < vector_lanes; ++k) x[k] = function(x[k], y[k]);
  return hn::Load(FloatTag(), x.data());
}

template <float (*function)(float, float)>
HWY_FLATTEN void lane_by_lane(const Instruction& instruction, const Pass& pass) {
  const Operand a = pass.operand(instruction, 0);
  const Operand b = instruction.op == Op::power ? pass.operand(instruction, 1) : a;
  pass.fill(instruction, [a, b](std::size_t i) HWY_ATTR { return in_each_lane<function>(a[i], b[i]); });
}

HWY_INLINE float lane_floor(float x, float /*unused*/) { return floor_of(x); }
HWY_INLINE float lane_exp(float x, float /*unused*/) { return exp_of(x); }
HWY_INLINE float lane_log(float x, float /*unused*/) { return log_of(x); }
// Clang flattens only one call deep.
HWY_INLINE HWY_FLATTEN float lane_power(float x, float y) { return float_math::pow(x, y); }
HWY_INLINE float lane_depth(float word, float /*unused*/) {
  return float_math::detail::depth(std::bit_cast<std::uint32_t>(word));
}
template <float (*function)(std::uint32_t, float)>
HWY_INLINE float lane_normal(float word, float depth) {
  return function(std::bit_cast<std::uint32_t>(word), depth);
}

// Two short passes overlap better than a long one, and few vectors need the tails' polynomial.
HWY_FLATTEN inline void normals(const Instruction& instruction, const Pass& pass) {
  using namespace float_math::detail;
  lane_by_lane<lane_depth>(instruction, pass);
  const Operand word = pass.operand(instruction, 0);
  pass.fill(instruction, [word, depths = pass.result(instruction)](std::size_t i) HWY_ATTR {
    const Floats w = hn::Load(FloatTag(), depths + i);
    return hn::AllTrue(FloatTag(), hn::Lt(w, hn::Set(FloatTag(), middle_depth)))
               ? in_each_lane<lane_normal<middle_normal>>(word[i], w)
               : in_each_lane<lane_normal<any_normal>>(word[i], w);
  });
}

// As lane_by_lane, for a head and a tail.
template <WideOp op>
HWY_FLATTEN void wide_lanes(const Instruction& instruction, const Pass& pass) {
  float* const heads = pass.result(instruction);
  float* const tails = heads + pass.program.block;
  for (std::size_t i = 0, end = pass.length(instruction); i < end; i += vector_lanes) {
    alignas(64) std::array<std::array<float, vector_lanes>, 4> in;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < 4; ++k) hn::Store(pass.operand(instruction, k)[i], FloatTag(), in[k].data());
#pragma omp simd
    for (std::size_t k = 0; k < vector_lanes; ++k) {
      const double result = compute_wide(op, joined(in[0][k], in[1][k]), joined(in[2][k], in[3][k]));
      heads[i + k] = static_cast<float>(result);
      tails[i + k] = tail_of(result);
    }
  }
}

template <std::size_t... op>
constexpr std::array<Kernel, sizeof...(op)> wide_kernels(std::index_sequence<op...> /*ops*/) {
  return {wide_lanes<static_cast<WideOp>(op)>...};
}

inline void wide_arithmetic(const Instruction& instruction, const Pass& pass) {
  static constexpr auto by_op =
      wide_kernels(std::make_index_sequence<static_cast<std::size_t>(WideOp::power) + 1>());
  by_op[instruction.detail](instruction, pass);
}

inline void scaled_words(const Instruction& instruction, const Pass& pass) {
  const Operand word = pass.operand(instruction, 0), scale = pass.operand(instruction, 1);
  const Operand offset = pass.operand(instruction, 2);
  pass.fill(instruction, [=, shift = static_cast<int>(instruction.detail)](std::size_t i) HWY_ATTR {
    return hn::Add(hn::Mul(converted(hn::ShiftRightSame(as_words(word[i]), shift)), scale[i]), offset[i]);
  });
}

inline void packed_words(const Instruction& instruction, const Pass& pass) {
  const Operand word = pass.operand(instruction, 0), whole = pass.operand(instruction, 1);
  const Operand shift = pass.operand(instruction, 2);
  pass.fill(instruction, [=](std::size_t i) HWY_ATTR {
    const Words bits = truncated(whole[i]);
    const Words moved = shift.is_scalar ? hn::ShiftLeftSame(bits, static_cast<int>(shift.word(0)))
                                        : hn::Shl(bits, as_words(shift[i]));
    return as_floats(hn::Add(as_words(word[i]), moved));
  });
}

inline void fields(const Instruction& instruction, const Pass& pass) {
  const Operand word = pass.operand(instruction, 0), shift = pass.operand(instruction, 1);
  const Operand mask = pass.operand(instruction, 2);
  pass.fill(instruction, [=](std::size_t i) HWY_ATTR {
    const Words bits = as_words(word[i]);
    const Words moved = shift.is_scalar ? hn::ShiftRightSame(bits, static_cast<int>(shift.word(0)))
                                        : hn::Shr(bits, as_words(shift[i]));
    return as_floats(hn::And(moved, as_words(mask[i])));
  });
}

inline void word_sums(const Instruction& instruction, const Pass& pass) {
  const Operand a = pass.operand(instruction, 0), b = pass.operand(instruction, 1);
  pass.fill(instruction,
            [=](std::size_t i) HWY_ATTR { return as_floats(hn::Add(as_words(a[i]), as_words(b[i]))); });
}

inline void row_addresses(const Instruction& instruction, const Pass& pass) {
  const Operand word = pass.operand(instruction, 0);
  const Words size = hn::Set(WordTag(), instruction.detail);
  pass.fill(instruction, [=](std::size_t i) HWY_ATTR { return as_floats(hn::Mul(as_words(word[i]), size)); });
}

}  // namespace oddsmith::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
