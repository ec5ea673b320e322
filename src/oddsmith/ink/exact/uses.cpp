#include "oddsmith/ink/exact/uses.h"

namespace oddsmith::ink::exact {
namespace {

using fast::Code;

bool is_comparison(const fast::Instruction& user) {
  return user.code == Code::operate && user.op >= Operator::equal && user.op <= Operator::at_least;
}
bool is_logic(const fast::Instruction& user) {
  return user.code == Code::operate &&
         (user.op == Operator::both || user.op == Operator::either || user.op == Operator::opposite);
}
bool is_branch(Code code) { return code == Code::jump_if || code == Code::jump_unless; }

// How many values it takes, if it leaves one in their place and goes on to the next.
std::optional<int> operands_of(const fast::Program& program, std::int32_t position) {
  const fast::Instruction& instruction = program.code[position];
  if (instruction.code == Code::operate) return instruction.is_immediate ? 1 : arity(instruction.op);
  switch (instruction.code) {
    case Code::push:
    case Code::load:
    case Code::load_temp:
    case Code::ref_temp: return 0;
    case Code::call:
      return program.script->places[program.script->containers[program.origin(position).a].place].parameters;
    default: return std::nullopt;
  }
}

// Follows the value that is pushed here to the instruction that takes it.
std::int32_t cap_of_read(const fast::Program& program, std::int32_t position) {
  for (int above = 0;;) {
    const fast::Instruction& user = program.code[++position];
    const bool tests = is_branch(user.code) || (user.code == Code::offer && !user.is_immediate);
    if (tests && above == 0) return 1;
    const std::optional<int> taken = operands_of(program, position);
    if (!taken) return uncapped;
    if (*taken <= above) {
      above += 1 - *taken;
    } else if (is_comparison(user) && user.is_immediate && user.value().is_whole()) {
      return std::clamp(user.a, 0, uncapped - 1) + 1;
    } else {
      return is_logic(user) ? 1 : uncapped;
    }
  }
}

}  // namespace

bool is_idle_read(const fast::Program& program, std::int32_t position) {
  const auto is_harmless = [](const fast::Instruction& instruction) {
    const Code code = instruction.code;
    return code == Code::load || code == Code::load_temp || code == Code::push ||
           is_comparison(instruction) || is_logic(instruction);
  };
  int above = 0;
  for (++position; is_harmless(program.code[position]); ++position)
    above = std::max(above + 1 - *operands_of(program, position), 0);
  const fast::Instruction& last = program.code[position];
  return above == 0 && (last.code == Code::drop || (is_branch(last.code) && last.a == position + 1));
}

Caps caps_of(const fast::Program& program, bool may_be_seeded) {
  Caps caps = {std::vector<std::int32_t>(program.slots.size()),
               std::vector<std::int32_t>(program.slots.size())};
  const auto raise = [](std::int32_t& cap, std::int32_t least) { cap = std::max(cap, least); };
  std::int32_t of_targets = 0;
  for (std::int32_t position = 0; position < std::ssize(program.code); ++position) {
    const fast::Instruction& instruction = program.code[position];
    const Op op = program.origin(position).op;
    if (instruction.code == Code::offer && instruction.b != fast::Program::no_slot)
      raise(caps.counts[instruction.b], 1);
    if (op == Op::visit_count && instruction.code == Code::load && !is_idle_read(program, position))
      raise(caps.counts[instruction.a], cap_of_read(program, position));
    if (op == Op::read_count) raise(of_targets, cap_of_read(program, position));
    if (op == Op::turns) raise(caps.turns, cap_of_read(program, position));
    if (op == Op::turns_since) raise(caps.turns_since, cap_of_read(program, position));
    if (op == Op::shuffle) {
      const Script::Shuffle& shuffle = program.script->shuffles[program.origin(position).a];
      std::fill_n(caps.counts.begin() + program.dealt[program.origin(position).a], shuffle.count / 32 + 1,
                  uncapped);
    }
    if (op != Op::visit_index || instruction.code != Code::load) continue;
    // A sequence takes 1 from its count, and then stops at an element, cycles or shuffles.
    const fast::Instruction& user = program.code[position + 2];
    const bool is_by_count = user.is_immediate && user.value().is_whole() && user.a > 0 && user.a < uncapped;
    if (user.op == Operator::modulo && is_by_count) caps.periods[instruction.a] = user.a;
    const bool only_deals =
        user.code == Code::push && program.origin(position + 3).op == Op::shuffle && !may_be_seeded;
    raise(caps.counts[instruction.a], user.op == Operator::min && is_by_count ? user.a + 1
                                      : only_deals                            ? 0
                                                                              : uncapped);
  }
  for (std::size_t id = 0; id < program.containers.size(); ++id) {
    if (const std::int32_t slot = program.containers[id].visits;
        slot != fast::Program::no_slot && program.script->containers[id].is_value)
      raise(caps.counts[slot], of_targets);
  }
  return caps;
}

}  // namespace oddsmith::ink::exact
