#include "oddsmith/formula/fusion.h"

#include <algorithm>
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
  explicit Fuser(const Graph& graph) : uses_(graph.uses()) {
    nodes = graph.nodes();
    fuse_streams(graph);
    pair_streams();
    merge_loads();
    list_instructions();
  }

 private:
  std::uint32_t add_joined(const Node& node) {
    nodes.push_back(node);
    return static_cast<std::uint32_t>(nodes.size() - 1);
  }

  void list_instructions() {
    parts.resize(nodes.size());
    for (std::uint32_t id = 0; id < uses_.size(); ++id) {
      const Node& node = nodes[id];
      if (uses_[id] == 0 || node.op == Op::constant || node.op == Op::list) continue;
      if (node.op != Op::part) {
        order.push_back(id);
        continue;
      }
      // A joined node runs where the first of its parts stood.
      const std::uint32_t whole = node.operands[0];
      if (whole >= uses_.size() && parts[whole] == 0) order.push_back(whole);
      parts[whole] |= 1U << node.detail;
    }
  }

  // Keeps only the streams that are read, and scales a word as it is made if nothing else reads it.
  void fuse_streams(const Graph& graph) {
    for (std::uint32_t id = 0; id < nodes.size(); ++id) {
      Node& node = nodes[id];
      if (uses_[id] == 0) continue;
      if (node.op == Op::stream) {
        streams.push_back(graph.streams()[node.detail]);
        node.detail = static_cast<std::uint32_t>(streams.size() - 1);
      } else if (node.op == Op::scaled && node.detail == 0) {
        const std::uint32_t word = node.operands[0], scale = node.operands[1], offset = node.operands[2];
        if (nodes[word].op != Op::stream || uses_[word] > 1) continue;
        if (!nodes[scale].same_in_all_lanes || !nodes[offset].same_in_all_lanes) continue;
        uses_[word] = 0;
        node = made_of(Op::scaled_stream, nodes[word].detail, scale, offset);
      }
    }
  }

  void pair_streams() {
    std::uint32_t single = Node::none;
    for (std::uint32_t id = 0; id < uses_.size(); ++id) {
      const Node& node = nodes[id];
      if (node.op != Op::scaled_stream) continue;
      if (single != Node::none && nodes[single].detail + 1 == node.detail &&
          nodes[single].operands == node.operands) {
        const std::uint32_t pair =
            add_joined(made_of(Op::two_streams, nodes[single].detail, node.operands[0], node.operands[1]));
        nodes[std::exchange(single, Node::none)] = made_of(Op::part, 0, pair);
        nodes[id] = made_of(Op::part, 1, pair);
      } else {
        single = id;
      }
    }
  }

  // Loads from one address that lie close together become the parts of one load_four.
  void merge_loads() {
    std::vector<std::uint32_t> loads;
    for (std::uint32_t id = 0; id < nodes.size(); ++id) {
      if (nodes[id].op == Op::load && uses_[id] > 0) loads.push_back(id);
    }
    const auto place = [this](std::uint32_t id) {
      return std::pair(nodes[id].operands[0], nodes[id].detail);
    };
    std::ranges::sort(loads, {}, place);
    std::uint32_t four = Node::none;
    for (const std::uint32_t id : loads) {
      const auto [address, offset] = place(id);
      if (four == Node::none || nodes[four].operands[0] != address || offset >= nodes[four].detail + 4)
        four = add_joined(made_of(Op::load_four, offset, address));
      nodes[id] = made_of(Op::part, offset - nodes[four].detail, four);
    }
  }

  std::vector<std::uint32_t> uses_;
};

}  // namespace

Fusion fuse(const Graph& graph) { return Fuser(graph); }

}  // namespace oddsmith::formula
