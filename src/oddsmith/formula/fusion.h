// A graph rewritten for the machine: nodes that one kernel does more cheaply together are joined.
#pragma once

#include <map>

#include "oddsmith/formula/program.h"

namespace oddsmith::formula {

struct Fusion {
  std::vector<Node> nodes;                                // the graph's, and after them the load_fours
  std::vector<std::uint32_t> uses;                        // by node; 0 if no effect needs it
  std::vector<std::uint8_t> parts;                        // by node, as in Instruction
  std::map<std::uint32_t, Picks> picks;                   // by load_four
  std::map<std::uint32_t, std::uint32_t> second_streams;  // by the first of each pair
  std::vector<simd::DrawAddress> streams;
};

Fusion fuse(const Graph& graph);

}  // namespace oddsmith::formula
