// The instruction set. A register holds one 32-bit value for each lane: a float, or a "word" of plain bits.
// `detail` is a number in the instruction itself.
#pragma once

#include <cstddef>
#include <cstdint>

namespace oddsmith::formula {

enum class Op : std::uint8_t {
  constant,  // detail is its bits
  part,      // register `detail` of those that its operand writes
  list,      // the first operand with the second appended; it starts from any value, and costs nothing

  // One result from the operands alone. Most are the functions of primitives.h.
  add,
  subtract,
  multiply,
  divide,
  snap,
  multiply_add,   // a * b + c, rounded twice
  two_products,   // a * b + c * d
  first_highest,  // which of four that are not NaN is the highest, from 0 to 3; the first on a tie
  lesser,
  greater,
  if_less,
  if_at_most,
  if_equal,
  magnitude,
  floor,
  root,
  exp,
  log,
  power,
  normal,
  below,
  wide,       // a head and a tail from two of each; detail is the WideOp
  scaled,     // detail is the shift
  packed,     // word + (whole number << shift)
  field,      // (word >> shift) & mask
  add_words,  // without carry
  row,        // word * detail
  table,      // entry `word` of table `detail`
  parameter,  // number `detail` of those that the caller gives

  // These differ from lane to lane whatever their operands.
  position,       // the lane's place in the run, as a word
  input,          // from column `detail`
  neighbour,      // the operand in the other lane of a pair: 0 and 1, 2 and 3...
  philox,         // four words for the item at an offset, from a time word and a place word
  pick,           // from a list of a word and weights, and the operands of philox for a second word
  stream,         // the next word of lane stream `detail`
  scaled_stream,  // the same, scaled with no shift
  two_streams,    // the same for the next stream too
  load,           // memory[address + detail]; the assembler merges these into load_four
  load_four,      // four neighbours from there
  record_four,    // likewise from the program's records
  count_matches,  // among `length` words from memory[address + detail], those equal to a pattern under a mask
  last_match,     // the place of the last of them, from 1; 0 if none

  // These write something outside the registers.
  store,          // memory[address + detail] = value
  store_four,     // the same for four values side by side
  output,         // to column `detail`
  output_whole,   // likewise, a whole number as a word
  count,          // adds the lanes with a flag to the counter that the second operand numbers
  tally,          // adds each lane to counter `detail + index`; the second operand is the number of counters
  tally_highest,  // likewise for the index that first_highest would give
  fault,          // likewise to a sighting; the third operand is the item's offset
  routine,        // runs the program's machine code number `detail`
};

inline constexpr std::size_t most_operands = 5;

constexpr bool is_same_in_all_lanes_if_operands_are(Op op) { return op <= Op::parameter; }
constexpr bool has_effect(Op op) { return op >= Op::store; }
constexpr bool has_row_offset(Op op) { return op == Op::load || op == Op::store || op == Op::store_four; }

// How many registers it writes.
constexpr std::uint32_t width_of(Op op) {
  if (op == Op::philox || op == Op::load_four || op == Op::record_four) return 4;
  return op == Op::wide || op == Op::two_streams ? 2 : has_effect(op) ? 0 : 1;
}

}  // namespace oddsmith::formula
