// A graph rewritten for the machine: nodes that one kernel does more cheaply together are joined.
#pragma once

#include "oddsmith/formula/program.h"

namespace oddsmith::formula {

struct Fusion {
  std::vector<Node> nodes;           // the graph's, and after them the joined ones
  std::vector<std::uint32_t> order;  // those that an effect needs and that take an instruction
  std::vector<std::uint8_t> parts;   // by node, as in Instruction
  std::vector<simd::DrawAddress> streams;

  // The node whose registers hold this one.
  std::uint32_t owner(std::uint32_t id) const {
    return nodes[id].op == Op::part ? nodes[id].operands[0] : id;
  }

  // Calls visit(owner) for each register that a node reads, those in its list too.
  template <class Visit>
  void for_each_read(std::uint32_t id, Visit visit) const {
    for (std::uint32_t operand : nodes[id].used_operands()) {
      for (; nodes[operand].op == Op::list; operand = nodes[operand].operands[0])
        visit(owner(nodes[operand].operands[1]));
      visit(owner(operand));
    }
  }
};

Fusion fuse(const Graph& graph);

}  // namespace oddsmith::formula
