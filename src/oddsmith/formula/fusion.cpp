#include "oddsmith/formula/fusion.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace oddsmith::formula {
namespace {

Node made_of(Op op, std::uint32_t detail, std::uint32_t first, std::uint32_t second = Node::none) {
  Node node{.op = op, .detail = detail, .same_in_all_lanes = false};
  node.operands[0] = first;
  node.operands[1] = second;
  return node;
}

class Fuser : public Fusion {
 public:
  explicit Fuser(const Graph& graph) {
    nodes = graph.nodes();
    uses.resize(nodes.size());
    parts.resize(nodes.size());
    count_uses();
    fuse_streams(graph);
    pair_streams();
    merge_loads();
  }

 private:
  void count_uses() {
    for (const Node& node : nodes | std::views::reverse) {
      const std::size_t id = &node - nodes.data();
      if (uses[id] == 0 && !has_effect(node.op)) continue;
      if (node.op == Op::part) parts[node.operands[0]] |= 1U << node.detail;
      // These have no instruction, so whatever reads them reads their operands.
      const bool stands_in = node.op == Op::part || node.op == Op::list;
      for (const std::uint32_t operand : node.used_operands()) uses[operand] += stands_in ? uses[id] : 1;
    }
  }

  // Keeps only the streams that are read, and scales a word as it is made if nothing else reads it.
  void fuse_streams(const Graph& graph) {
    for (std::uint32_t id = 0; id < nodes.size(); ++id) {
      Node& node = nodes[id];
      if (uses[id] == 0) continue;
      if (node.op == Op::stream) {
        streams.push_back(graph.streams()[node.detail]);
        node.detail = static_cast<std::uint32_t>(streams.size() - 1);
      } else if (node.op == Op::scaled && node.detail == 0) {
        const std::uint32_t word = node.operands[0], scale = node.operands[1], offset = node.operands[2];
        if (nodes[word].op != Op::stream || uses[word] > 1) continue;
        if (!nodes[scale].same_in_all_lanes || !nodes[offset].same_in_all_lanes) continue;
        uses[word] = 0;
        node = made_of(Op::scaled_stream, nodes[word].detail, scale, offset);
      }
    }
  }

  void pair_streams() {
    std::uint32_t single = Node::none;
    for (std::uint32_t id = 0; id < nodes.size(); ++id) {
      const Node& node = nodes[id];
      if (node.op != Op::scaled_stream) continue;
      if (single != Node::none && nodes[single].detail + 1 == node.detail &&
          nodes[single].operands == node.operands) {
        second_streams[std::exchange(single, Node::none)] = id;
      } else {
        single = id;
      }
    }
  }

  // Loads from one address that lie close together become the parts of one load_four.
  void merge_loads() {
    std::vector<std::uint32_t> loads;
    for (std::uint32_t id = 0; id < nodes.size(); ++id) {
      if (nodes[id].op == Op::load && uses[id] > 0) loads.push_back(id);
    }
    const auto place = [this](std::uint32_t id) {
      return std::pair(nodes[id].operands[0], nodes[id].detail);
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
    const std::uint32_t address = nodes[loads[0]].operands[0], start = nodes[loads[0]].detail;
    const bool are_close = nodes[loads.back()].detail < start + 4;
    const auto four = static_cast<std::uint32_t>(nodes.size());
    nodes.push_back(made_of(Op::load_four, start, address));
    uses.push_back(0);
    parts.push_back(0);
    uses[address] -= loads.size() - 1;
    Picks& picked = picks[four] = side_by_side;
    for (std::uint32_t i = 0; const std::uint32_t id : loads) {
      const std::uint32_t distance = nodes[id].detail - start, part = are_close ? distance : i++;
      picked[part] = static_cast<std::uint8_t>(distance);
      parts[four] |= 1U << part;
      uses[four] += uses[id];
      nodes[id] = made_of(Op::part, part, four);
    }
  }
};

}  // namespace

Fusion fuse(const Graph& graph) { return Fuser(graph); }

}  // namespace oddsmith::formula
