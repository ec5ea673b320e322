// A graph turned into instructions over registers, without what no effect needs.
#pragma once

#include "oddsmith/formula/graph.h"

namespace oddsmith::formula {

struct Instruction {
  Op op = Op::constant;
  std::uint8_t scalar_operands = 0;  // bit i: operand i is one number for all lanes
  std::uint8_t parts = 0;            // bit i: something reads register i of the four that it writes
  bool once = false;                 // the result is one number for all lanes
  std::uint32_t detail = 0;
  std::uint32_t result = 0;  // this and the operands are offsets into the register file
  std::array<std::uint32_t, most_operands> operands = {};
};

// An operand among those of a list.
struct Listed {
  std::uint32_t offset = 0;
  bool is_scalar = false;
};

namespace native {
class MachineCode;
}

struct Program {
  std::vector<Instruction> instructions;
  std::vector<float> constants;  // the register file starts with them
  std::vector<Table> tables;
  std::vector<std::vector<Listed>> lists;  // by the detail of a pick
  std::vector<simd::DrawAddress> streams;
  std::vector<float> records = {};  // the numbers in which the members of a shape differ
  std::shared_ptr<const native::MachineCode> code = {};
  std::uint32_t block = 0;  // lanes in a register: as many as keep the registers in the first-level cache
  std::uint32_t file_size = 0;
  std::size_t operations = 0;  // a measure of the work for a lane
};

// With `code`, the arithmetic goes there while it has room, and the program may run once it is sealed.
Program assemble(const Graph& graph, const std::shared_ptr<native::MachineCode>& code = {});

}  // namespace oddsmith::formula
