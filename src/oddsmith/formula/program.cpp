#include "oddsmith/formula/program.h"

#include <algorithm>
#include <utility>

#include "oddsmith/formula/native/machine_code.h"
#include "oddsmith/formula/schedule.h"

namespace oddsmith::formula {
namespace {

constexpr std::uint32_t cached_floats = 28 * 1024 / sizeof(float);
constexpr std::uint32_t most_floats = 1U << 20;
constexpr std::uint32_t shortest_good_block = 128;
constexpr std::uint32_t longest_block = 1024;

class Assembler : Fusion {
 public:
  Assembler(const Graph& graph, const std::shared_ptr<native::MachineCode>& code)
      : Fusion(fuse(graph)), places_(nodes.size(), nowhere), uses_(nodes.size()) {
    program_.tables = graph.tables();
    program_.streams = streams;
    program_.operations = order.size();
    for (const std::uint32_t id : order) for_each_read(id, [this](std::uint32_t read) { ++uses_[read]; });
    const bool is_native = code && code->has_room_for(order.size());
    const std::vector<Stretch> stretches = is_native ? schedule(*this) : std::vector{Stretch{false, order}};
    for (const Stretch& stretch : stretches) {
      if (stretch.is_native) {
        emit_routine(stretch);
      } else {
        for (const std::uint32_t id : stretch.nodes) emit(id);
      }
    }
    place_registers();
    if (is_native) write_routines(stretches, code);
  }

  Program program() && { return std::move(program_); }

 private:
  // Registers are numbered from here, to tell them from constants until the block size is known.
  static constexpr std::uint32_t first_register = 1U << 30;
  static constexpr std::uint32_t nowhere = native::nowhere;

  void take_registers(std::uint32_t id) {
    const std::uint32_t width = width_of(nodes[id].op);
    std::vector<std::uint32_t>& spare = spare_[width];
    if (spare.empty()) spare.push_back(first_register + std::exchange(registers_, registers_ + width));
    places_[id] = spare.back();
    spare.pop_back();
  }

  void release(std::uint32_t id) {
    if (nodes[id].op != Op::constant && --uses_[id] == 0)
      spare_[width_of(nodes[id].op)].push_back(places_[id]);
  }

  std::uint32_t place_of(std::uint32_t id) {
    const Node& node = nodes[id];
    if (node.op == Op::part) return places_[node.operands[0]] + node.detail;
    if (node.op == Op::constant && places_[id] == nowhere) {
      places_[id] = static_cast<std::uint32_t>(program_.constants.size());
      program_.constants.push_back(std::bit_cast<float>(node.detail));
    }
    return places_[id];
  }

  // Returns the value that the list starts from.
  std::uint32_t take_list(std::uint32_t list, Instruction& instruction) {
    instruction.detail = static_cast<std::uint32_t>(program_.lists.size());
    std::vector<Listed>& items = program_.lists.emplace_back();
    for (; nodes[list].op == Op::list; list = nodes[list].operands[0]) {
      const std::uint32_t item = nodes[list].operands[1];
      items.push_back({place_of(item), nodes[item].same_in_all_lanes});
    }
    std::ranges::reverse(items);
    return list;
  }

  void emit(std::uint32_t id) {
    const Node& node = nodes[id];
    Instruction instruction{
        .op = node.op, .parts = parts[id], .once = node.same_in_all_lanes, .detail = node.detail};
    // The result never shares a register with an operand, so kernels may write before they have read.
    if (!has_effect(node.op)) {
      take_registers(id);
      instruction.result = places_[id];
    }
    for (std::size_t i = 0; std::uint32_t operand : node.used_operands()) {
      if (nodes[operand].op == Op::list) operand = take_list(operand, instruction);
      instruction.scalar_operands |= (nodes[operand].same_in_all_lanes ? 1U : 0U) << i;
      instruction.operands[i++] = place_of(operand);
    }
    for_each_read(id, [this](std::uint32_t read) { release(read); });
    program_.instructions.push_back(instruction);
  }

  // Only what is read after the stretch gets a register, and none that the stretch reads.
  void emit_routine(const Stretch& stretch) {
    std::vector<std::uint32_t> earlier;
    for (const std::uint32_t id : stretch.nodes) {
      for_each_read(id, [&](std::uint32_t read) {
        if (places_[read] == nowhere) {
          --uses_[read];
        } else {
          earlier.push_back(read);
        }
      });
    }
    for (const std::uint32_t id : stretch.nodes) {
      if (uses_[id] > 0) take_registers(id);
    }
    for (const std::uint32_t read : earlier) release(read);
    program_.instructions.push_back({.op = Op::routine});
  }

  void write_routines(const std::vector<Stretch>& stretches,
                      const std::shared_ptr<native::MachineCode>& code) {
    program_.code = code;
    auto instruction = program_.instructions.begin();
    for (const Stretch& stretch : stretches) {
      if (stretch.is_native)
        instruction->detail = code->add(native::steps_of(*this, stretch.nodes, places_, program_.block));
      instruction += stretch.is_native ? 1 : std::ssize(stretch.nodes);
    }
  }

  void place_registers() {
    constexpr auto vector = static_cast<std::uint32_t>(simd::stream_lanes);
    const std::uint32_t count = std::max(registers_, 1U);
    const std::uint32_t block =
        std::min(std::clamp(cached_floats / count, shortest_good_block, longest_block),
                 std::max(most_floats / count, 2 * vector));
    program_.block = std::bit_floor(block);
    const auto start = static_cast<std::uint32_t>((program_.constants.size() + vector - 1) / vector * vector);
    const auto place = [&](std::uint32_t& offset) {
      if (offset >= first_register && offset != nowhere)
        offset = start + (offset - first_register) * program_.block;
    };
    for (Instruction& instruction : program_.instructions) {
      place(instruction.result);
      std::ranges::for_each(instruction.operands, place);
    }
    for (std::vector<Listed>& list : program_.lists) {
      for (Listed& item : list) place(item.offset);
    }
    std::ranges::for_each(places_, place);
    program_.file_size = start + count * program_.block;
    program_.instructions.shrink_to_fit();
  }

  std::vector<std::uint32_t> places_, uses_;         // by node
  std::array<std::vector<std::uint32_t>, 5> spare_;  // by width
  std::uint32_t registers_ = 0;
  Program program_;
};

}  // namespace

Program assemble(const Graph& graph, const std::shared_ptr<native::MachineCode>& code) {
  return Assembler(graph, code).program();
}

}  // namespace oddsmith::formula
