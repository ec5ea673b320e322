// A stretch of arithmetic as steps that each take one vector instruction. They give the kernels' very bits.
// A comparison is a mask here, so `and` and `or` of flags are one step, and no flag is made unless it is
// added.
#pragma once

#include "oddsmith/formula/fusion.h"

namespace oddsmith::formula::native {

struct Step {
  // clang-format off
  enum class Kind : std::uint8_t {
    // These lie in memory: `detail` is a constant's bits, or a place in the register file.
    constant, scalar, lanes,
    add, subtract, multiply, divide, lesser, greater, root, floor,
    less, at_most, equal,
    select,  // by a mask, the second operand or else the third
    both, without, either,  // of bits; `without` is the second operand without the first
    to_float, to_word, add_words, multiply_words, shift_left, shift_right,
    shift_left_by, shift_right_by,  // `detail` bits
    multiply_even, high_halves,     // on pairs of lanes
    interleave,                     // the first operand's even lanes and the second's odd ones
    lower_pairs, upper_pairs,       // of each four lanes, the two operands' first or last two in turn
    input,                          // from column `detail`
    // For each four lanes, the four floats at the address in lane `detail % 4` of them, plus `detail / 4`.
    from_rows, from_records,
    // These have an effect.
    to_rows,  // the reverse of from_rows
    store,   // each lane at its address plus `detail`
    keep,    // at place `detail` of the register file
    output,  // to column `detail`
    count,   // adds a mask's lanes to counter `detail`
  };
  // clang-format on
  static constexpr std::uint32_t none = ~0U;

  Kind kind = Kind::constant;
  std::uint32_t detail = 0;
  std::array<std::uint32_t, 3> operands = {none, none, none};
  std::uint8_t vector = 0;  // which of those that go side by side

  bool is_in_memory() const { return kind <= Kind::lanes; }
  bool has_effect() const { return kind >= Kind::to_rows; }
  // Such an operand is read from memory, a lane at a time.
  bool takes_apart(std::size_t operand) const {
    return kind == Kind::store || (operand == 0 && kind >= Kind::from_rows && kind <= Kind::to_rows);
  }
  std::span<const std::uint32_t> used_operands() const {
    return {operands.begin(), std::ranges::find(operands, none)};
  }
  bool operator==(const Step&) const = default;
};

inline constexpr std::uint32_t nowhere = ~0U;

// Whether a node can be in a stretch. The others have kernels that machine code would not beat.
bool has_steps(std::span<const Node> nodes, std::uint32_t id);

// `places` has, by node, where the register file holds it, or `nowhere`; a register is `block` floats. Some
// steps may be of no use.
std::vector<Step> steps_of(const Fusion& fusion, std::span<const std::uint32_t> stretch,
                           std::span<const std::uint32_t> places, std::uint32_t block);

// Each step for several vectors in turn. One vector's steps mostly wait for each other.
std::vector<Step> side_by_side(const std::vector<Step>& steps, std::uint8_t vectors);

}  // namespace oddsmith::formula::native
