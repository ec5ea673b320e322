// Graphs that differ only in their numbers have one shape, and can share one program. Each lane then says
// which member of the shape it is, and takes its numbers from that member's record.
#pragma once

#include "oddsmith/formula/program.h"

namespace oddsmith::formula {

struct Shape {
  std::vector<std::uint32_t> form =
      {};  // each node that an effect needs: its op, its detail and its operands
  std::vector<Table> tables = {};

  auto operator<=>(const Shape&) const = default;
};

// A graph's constants, and its places in the row.
using Numbers = std::vector<std::uint32_t>;

// Of a graph without lane streams.
std::pair<Shape, Numbers> shape_of(const Graph& graph);

// A lane's place among the `members` is in `column`. What they all agree on stays a constant.
Program assemble(const Shape& shape, std::span<const Numbers> members, std::uint32_t column,
                 const std::shared_ptr<native::MachineCode>& code);

}  // namespace oddsmith::formula
