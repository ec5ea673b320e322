#include "oddsmith/formula/program.h"

#include <algorithm>
#include <utility>

#include "oddsmith/formula/fusion.h"

namespace oddsmith::formula {
namespace {

constexpr std::uint32_t cached_floats = 28 * 1024 / sizeof(float);
constexpr std::uint32_t most_floats = 1U << 20;
constexpr std::uint32_t shortest_good_block = 128;
constexpr std::uint32_t longest_block = 1024;

class Assembler : Fusion {
 public:
  explicit Assembler(const Graph& graph) : Fusion(fuse(graph)), places_(nodes.size()) {
    program_.tables = graph.tables();
    program_.streams = streams;
    for (std::uint32_t id = 0; id < graph.nodes().size(); ++id) {
      // The second of two streams has its place already.
      if ((uses[id] > 0 && places_[id] == 0) || has_effect(nodes[id].op)) emit(id);
    }
    place_registers();
  }

  Program program() && { return std::move(program_); }

 private:
  // Registers are numbered from here, to tell them from constants until the block size is known.
  static constexpr std::uint32_t first_register = 1U << 30;

  // The node whose registers hold this one.
  std::uint32_t owner(std::uint32_t id) const {
    return nodes[id].op == Op::part ? nodes[id].operands[0] : id;
  }

  std::uint32_t take_registers(Op op) {
    std::vector<std::uint32_t>& spare = writes_four(op) ? spare_fours_ : spare_ones_;
    if (spare.empty())
      return first_register + std::exchange(registers_, registers_ + (writes_four(op) ? 4 : 1));
    const std::uint32_t place = spare.back();
    spare.pop_back();
    return place;
  }

  void release(std::uint32_t id) {
    if (nodes[id].op == Op::constant || --uses[id] > 0) return;
    (writes_four(nodes[id].op) ? spare_fours_ : spare_ones_).push_back(places_[id]);
  }

  // Leaves in the list's place the value that it starts from.
  void take_list(Node& reader, Instruction& instruction) {
    instruction.detail = static_cast<std::uint32_t>(program_.lists.size());
    std::vector<Listed>& items = program_.lists.emplace_back();
    for (std::uint32_t& list = reader.operands[0]; nodes[list].op == Op::list;
         list = nodes[list].operands[0]) {
      const std::uint32_t item = nodes[list].operands[1];
      items.push_back({places_[item], nodes[item].same_in_all_lanes});
      release(owner(item));
    }
    std::ranges::reverse(items);
  }

  void emit(std::uint32_t id) {
    Node& node = nodes[id];
    if (node.op == Op::constant) {
      places_[id] = static_cast<std::uint32_t>(program_.constants.size());
      program_.constants.push_back(std::bit_cast<float>(node.detail));
      return;
    }
    if (node.op == Op::list) return;
    if (node.op == Op::part) {
      // A merged load runs where the first of its parts stood.
      if (places_[node.operands[0]] == 0) emit(node.operands[0]);
      places_[id] = places_[node.operands[0]] + node.detail;
      return;
    }
    Instruction instruction{
        .op = node.op, .parts = parts[id], .once = node.same_in_all_lanes, .detail = node.detail};
    if (node.op == Op::load_four) instruction.picks = picks[id];
    // The result never shares a register with an operand, so kernels may write before they have read.
    if (!has_effect(node.op)) instruction.result = places_[id] = take_registers(node.op);
    if (const auto second = second_streams.find(id); second != second_streams.end()) {
      instruction.op = Op::two_streams;
      instruction.operands[2] = places_[second->second] = take_registers(node.op);
    }
    if (node.op == Op::pick) take_list(node, instruction);
    for (std::size_t i = 0; const std::uint32_t operand : node.used_operands()) {
      instruction.scalar_operands |= (nodes[operand].same_in_all_lanes ? 1U : 0U) << i;
      instruction.operands[i++] = places_[operand];
      release(owner(operand));
    }
    program_.instructions.push_back(instruction);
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
      if (offset >= first_register) offset = start + (offset - first_register) * program_.block;
    };
    for (Instruction& instruction : program_.instructions) {
      place(instruction.result);
      std::ranges::for_each(instruction.operands, place);
    }
    for (std::vector<Listed>& list : program_.lists) {
      for (Listed& item : list) place(item.offset);
    }
    program_.file_size = start + count * program_.block;
    program_.instructions.shrink_to_fit();
  }

  std::vector<std::uint32_t> places_;
  std::vector<std::uint32_t> spare_ones_, spare_fours_;
  std::uint32_t registers_ = 0;
  Program program_;
};

}  // namespace

Program assemble(const Graph& graph) { return Assembler(graph).program(); }

}  // namespace oddsmith::formula
