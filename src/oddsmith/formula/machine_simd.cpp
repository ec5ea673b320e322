#include "oddsmith/formula/machine.h"

#include "oddsmith/formula/native/machine_code.h"
#include "oddsmith/formula/pick.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "oddsmith/formula/machine_simd.cpp"
#include <hwy/foreach_target.h>

#include "oddsmith/formula/arithmetic-inl.h"
#include "oddsmith/formula/counting-inl.h"
#include "oddsmith/formula/exchange-inl.h"
#include "oddsmith/formula/memory-inl.h"
#include "oddsmith/formula/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace oddsmith::formula::HWY_NAMESPACE {

constexpr std::size_t operand_patterns = 16;

// The sanitizer would look for a signature in front of the code, where there is no memory.
__attribute__((no_sanitize("undefined"))) void routine(const Instruction& instruction, const Pass& pass) {
  pass.program.code->routine(instruction.detail)(pass.file, pass.bindings, pass.program.records.data(),
                                                 pass.first, pass.count);
}

template <Op op, unsigned scalars>
constexpr Kernel kernel_for() {
  if constexpr (op >= Op::add && op <= Op::if_equal)
    return arithmetic<op, scalars % (1U << operand_count(op))>;
  if constexpr (op == Op::tally_highest) return tally_highest<scalars>;
  switch (op) {
    case Op::magnitude: return unary<vector_magnitude>;
    case Op::root: return unary<vector_root>;
    case Op::floor: return lane_by_lane<lane_floor>;
    case Op::exp: return lane_by_lane<lane_exp>;
    case Op::log: return lane_by_lane<lane_log>;
    case Op::power: return lane_by_lane<lane_power>;
    case Op::normal: return normals;
    case Op::below: return words_below;
    case Op::wide: return wide_arithmetic;
    case Op::scaled: return scaled_words;
    case Op::packed: return packed_words;
    case Op::field: return fields;
    case Op::add_words: return word_sums;
    case Op::row: return row_addresses;
    case Op::table: return table_entries;
    case Op::parameter: return parameter;
    case Op::position: return positions;
    case Op::input: return input;
    case Op::neighbour: return neighbours;
    case Op::philox: return keyed_words;
    case Op::pick: return picks;
    case Op::stream: return stream_words;
    case Op::scaled_stream:
    case Op::two_streams: return scaled_stream;
    case Op::load_four:
    case Op::record_four: return load_four;
    case Op::count_matches: return matches<Op::count_matches>;
    case Op::last_match: return matches<Op::last_match>;
    case Op::store: return store_values;
    case Op::store_four: return store_four;
    case Op::output: return output<Op::output>;
    case Op::output_whole: return output<Op::output_whole>;
    case Op::count: return count_flags;
    case Op::tally: return tally;
    case Op::fault: return faults;
    case Op::routine: return routine;
    default: return nullptr;
  }
}

template <std::size_t... index>
constexpr std::array<Kernel, sizeof...(index)> kernel_table(std::index_sequence<index...> /*indices*/) {
  return {kernel_for<static_cast<Op>(index / operand_patterns), index % operand_patterns>()...};
}

constexpr auto kernels =
    kernel_table(std::make_index_sequence<(static_cast<std::size_t>(Op::routine) + 1) * operand_patterns>());

void run_blocks(const Program& program, const Bindings& bindings, std::size_t count, float* file,
                simd::LaneStream* streams) {
  std::copy_n(program.constants.data(), program.constants.size(), file);
  for (Pass pass{program, bindings, file, streams}; pass.first < count; pass.first += program.block) {
    pass.count = std::min<std::size_t>(program.block, count - pass.first);
    if (pass.first % simd::stream_block == 0) {
      const std::uint64_t block = (bindings.first_item + pass.first) / simd::stream_block;
      for (std::size_t i = 0; i < program.streams.size(); ++i) {
        lanes::key_stream(streams[i], bindings.seed, block, program.streams[i]);
      }
    }
    for (const Instruction& instruction : program.instructions) {
      kernels[static_cast<std::size_t>(instruction.op) * operand_patterns +
              instruction.scalar_operands % operand_patterns](instruction, pass);
    }
  }
}

}  // namespace oddsmith::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace oddsmith::formula {

HWY_EXPORT(run_blocks);

void Machine::run(const Program& program, const Bindings& bindings, std::size_t lanes) {
  if (program.instructions.empty()) return;
  work_ += lanes * program.operations;
  if (file_.size() < program.file_size) file_ = AlignedFloats(program.file_size);
  if (streams_.size() < program.streams.size()) streams_.resize(program.streams.size());
  HWY_DYNAMIC_DISPATCH(run_blocks)(program, bindings, lanes, file_.data(), streams_.data());
}

}  // namespace oddsmith::formula
#endif
