#include "oddsmith/formula/program.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

namespace oddsmith::formula {
namespace {

constexpr std::uint32_t cached_floats = 28 * 1024 / sizeof(float);
constexpr std::uint32_t most_floats = 1U << 20;
constexpr std::uint32_t shortest_good_block = 128;
constexpr std::uint32_t longest_block = 1024;

auto operands_of(const Node& node) {
  return node.operands | std::views::take_while([](std::uint32_t id) { return id != Node::none; });
}

Node made_of(Op op, std::uint32_t detail, std::uint32_t first, std::uint32_t second = Node::none) {
  Node node{.op = op, .detail = detail, .same_in_all_lanes = false};
  node.operands[0] = first;
  node.operands[1] = second;
  return node;
}

class Assembler {
 public:
  explicit Assembler(const Graph& graph)
      : nodes_(graph.nodes()), uses_(nodes_.size()), parts_(nodes_.size()), places_(nodes_.size()) {
    program_.tables = graph.tables();
    count_uses();
    fuse_streams(graph);
    pair_streams();
    merge_loads();
    for (std::uint32_t id = 0; id < graph.nodes().size(); ++id) {
      if ((uses_[id] > 0 && places_[id] == 0) || has_effect(nodes_[id].op)) emit(id);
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
        const std::uint32_t word = node.operands[0], scale = node.operands[1], offset = node.operands[2];
        if (nodes_[word].op != Op::stream || uses_[word] > 1) continue;
        if (!nodes_[scale].same_in_all_lanes || !nodes_[offset].same_in_all_lanes) continue;
        uses_[word] = 0;
        node = made_of(Op::scaled_stream, nodes_[word].detail, scale, offset);
      }
    }
  }

  void pair_streams() {
    std::uint32_t single = Node::none;
    for (std::uint32_t id = 0; id < nodes_.size(); ++id) {
      const Node& node = nodes_[id];
      if (node.op != Op::scaled_stream) continue;
      if (single != Node::none && nodes_[single].detail + 1 == node.detail &&
          nodes_[single].operands == node.operands) {
        second_streams_[std::exchange(single, Node::none)] = id;
      } else {
        single = id;
      }
    }
  }

  // Loads from one address that lie close together become the parts of one load_four.
  void merge_loads() {
    std::vector<std::uint32_t> loads;
    for (std::uint32_t id = 0; id < nodes_.size(); ++id) {
      if (nodes_[id].op == Op::load && uses_[id] > 0) loads.push_back(id);
    }
    const auto place = [this](std::uint32_t id) {
      return std::pair(nodes_[id].operands[0], nodes_[id].detail);
    };
    std::ranges::sort(loads, {}, place);
    const std::uint32_t window = load_window();
    for (std::span<const std::uint32_t> rest = loads; !rest.empty();) {
      const auto [address, start] = place(rest[0]);
      const auto end = std::pair(address, start + window);
      std::size_t count = 1;
      while (count < std::min<std::size_t>(4, rest.size()) && place(rest[count]) < end) ++count;
      merge_into_four(rest.first(count));
      rest = rest.subspan(count);
    }
  }

  void merge_into_four(std::span<const std::uint32_t> loads) {
    const auto four = static_cast<std::uint32_t>(nodes_.size());
    const std::uint32_t address = nodes_[loads[0]].operands[0], start = nodes_[loads[0]].detail;
    const bool are_close = nodes_[loads.back()].detail < start + 4;
    nodes_.push_back(made_of(Op::load_four, start, address));
    uses_.push_back(0);
    parts_.push_back(0);
    places_.push_back(0);
    uses_[address] -= loads.size() - 1;
    Picks& picks = picks_[four] = side_by_side;
    for (std::uint32_t i = 0; const std::uint32_t id : loads) {
      const std::uint32_t distance = nodes_[id].detail - start, part = are_close ? distance : i++;
      picks[part] = static_cast<std::uint8_t>(distance);
      parts_[four] |= 1U << part;
      uses_[four] += uses_[id];
      nodes_[id] = made_of(Op::part, part, four);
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
      // A merged load runs where the first of its parts stood.
      if (places_[node.operands[0]] == 0) emit(node.operands[0]);
      places_[id] = places_[node.operands[0]] + node.detail;
      return;
    }
    Instruction instruction{
        .op = node.op, .parts = parts_[id], .once = node.same_in_all_lanes, .detail = node.detail};
    if (node.op == Op::load_four) instruction.picks = picks_[id];
    // The result never shares a register with an operand, so kernels may write before they have read.
    if (!has_effect(node.op)) instruction.result = places_[id] = take_registers(node.op);
    if (const auto second = second_streams_.find(id); second != second_streams_.end()) {
      instruction.op = Op::two_streams;
      instruction.operands[2] = places_[second->second] = take_registers(node.op);
    }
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
    program_.file_size = start + count * program_.block;
    program_.instructions.shrink_to_fit();
  }

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> uses_;
  std::vector<std::uint8_t> parts_;
  std::map<std::uint32_t, Picks> picks_;
  std::map<std::uint32_t, std::uint32_t> second_streams_;  // by the first of each pair
  std::vector<std::uint32_t> places_;
  std::vector<std::uint32_t> spare_ones_, spare_fours_;
  std::uint32_t registers_ = 0;
  Program program_;
};

}  // namespace

Program assemble(const Graph& graph) { return Assembler(graph).program(); }

}  // namespace oddsmith::formula
