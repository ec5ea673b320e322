#include "oddsmith/formula/program.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace oddsmith::formula {
namespace {

constexpr std::uint32_t cached_floats = 24 * 1024 / sizeof(float);
constexpr std::uint32_t most_floats = 1U << 20;
constexpr std::uint32_t shortest_good_block = 128;
constexpr std::uint32_t longest_block = 512;

auto operands_of(const Node& node) {
  return node.operands | std::views::take_while([](std::uint32_t id) { return id != Node::none; });
}

class Assembler {
 public:
  explicit Assembler(const Graph& graph)
      : nodes_(graph.nodes()), uses_(nodes_.size()), parts_(nodes_.size()), places_(nodes_.size()) {
    program_.tables = graph.tables();
    count_uses();
    fuse_streams(graph);
    for (std::uint32_t id = 0; id < nodes_.size(); ++id) {
      if (uses_[id] > 0 || has_effect(nodes_[id].op)) emit(id);
    }
    place_registers();
  }

  Program program() && { return std::move(program_); }

 private:
  // Registers are numbered from here, to tell them from constants until the block size is known.
  static constexpr std::uint32_t first_register = 1U << 30;

  // The node whose registers hold this one.
  std::uint32_t owner(std::uint32_t id) const {
    return nodes_[id].op == Op::part ? nodes_[id].operands[0] : id;
  }

  void count_uses() {
    for (const Node& node : nodes_ | std::views::reverse) {
      const std::size_t id = &node - nodes_.data();
      if (uses_[id] == 0 && !has_effect(node.op)) continue;
      if (node.op == Op::part) parts_[node.operands[0]] |= 1U << node.detail;
      for (const std::uint32_t operand : operands_of(node))
        uses_[operand] += node.op == Op::part ? uses_[id] : 1;
    }
  }

  // Keeps only the streams that are read, and scales a word as it is made if nothing else reads it.
  void fuse_streams(const Graph& graph) {
    for (std::uint32_t id = 0; id < nodes_.size(); ++id) {
      Node& node = nodes_[id];
      if (uses_[id] == 0) continue;
      if (node.op == Op::stream) {
        program_.streams.push_back(graph.streams()[node.detail]);
        node.detail = static_cast<std::uint32_t>(program_.streams.size() - 1);
      } else if (node.op == Op::scaled && node.detail == 0) {
        const auto [word, scale, offset, unused] = node.operands;
        if (nodes_[word].op != Op::stream || uses_[word] > 1) continue;
        if (!nodes_[scale].same_in_all_lanes || !nodes_[offset].same_in_all_lanes) continue;
        uses_[word] = 0;
        node = {Op::scaled_stream, nodes_[word].detail, {scale, offset, unused, unused}, node.bounds, false};
      }
    }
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
    if (nodes_[id].op == Op::constant || --uses_[id] > 0) return;
    (writes_four(nodes_[id].op) ? spare_fours_ : spare_ones_).push_back(places_[id]);
  }

  void emit(std::uint32_t id) {
    const Node& node = nodes_[id];
    if (node.op == Op::constant) {
      places_[id] = static_cast<std::uint32_t>(program_.constants.size());
      program_.constants.push_back(std::bit_cast<float>(node.detail));
      return;
    }
    if (node.op == Op::part) {
      places_[id] = places_[node.operands[0]] + node.detail;
      return;
    }
    Instruction instruction{
        .op = node.op, .parts = parts_[id], .once = node.same_in_all_lanes, .detail = node.detail};
    // The result never shares a register with an operand, so kernels may write before they have read.
    if (!has_effect(node.op)) instruction.result = places_[id] = take_registers(node.op);
    for (std::size_t i = 0; const std::uint32_t operand : operands_of(node)) {
      instruction.scalar_operands |= (nodes_[operand].same_in_all_lanes ? 1U : 0U) << i;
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
                 std::max(most_floats / count, vector));
    program_.block = std::bit_floor(block);
    const auto start = static_cast<std::uint32_t>((program_.constants.size() + vector - 1) / vector * vector);
    const auto place = [&](std::uint32_t& offset) {
      if (offset >= first_register) offset = start + (offset - first_register) * program_.block;
    };
    for (Instruction& instruction : program_.instructions) {
      place(instruction.result);
      std::ranges::for_each(instruction.operands, place);
    }
    program_.file_size = start + count * program_.block;
    program_.instructions.shrink_to_fit();
  }

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> uses_;
  std::vector<std::uint8_t> parts_;
  std::vector<std::uint32_t> places_;
  std::vector<std::uint32_t> spare_ones_, spare_fours_;
  std::uint32_t registers_ = 0;
  Program program_;
};

}  // namespace

Program assemble(const Graph& graph) { return Assembler(graph).program(); }

}  // namespace oddsmith::formula
