#include "oddsmith/ink/exact/liveness.h"

#include "oddsmith/base/error.h"
#include "oddsmith/ink/exact/uses.h"
#include "oddsmith/ink/fast/state.h"

namespace oddsmith::ink::exact {

using fast::Code;
using fast::Program;

Liveness::Liveness(const Program& program) : program_(program), slot_count_(program.slots.size()) {
  constexpr std::uint64_t most_bits = 4ULL << 30;
  const Bits none(temp_bit(std::ranges::max(program.frame_sizes)));
  if (std::uint64_t{none.size()} * program.code.size() > most_bits)
    throw Error("the story is too large for exact; use threadtest");
  live_.assign(program.code.size(), none);
  at_values_ = after_tunnels_ = measured_ = counts_of_values_ = turns_of_values_ = none;
  for (std::size_t id = 0; id < program.containers.size(); ++id) {
    const Program::Container& slots = program.containers[id];
    if (!program.script->containers[id].is_value) continue;
    if (slots.visits != Program::no_slot) counts_of_values_.set(slots.visits);
    if (slots.last_turn != Program::no_slot) turns_of_values_.set(slots.last_turn);
  }
  while (sweep()) {
  }
  for (std::int32_t position = 0; position < std::ssize(program.code); ++position) {
    if (program.origin(position).op == Op::return_tunnel) after_tunnels_ |= live_[position];
  }
  for (const int measure : program.script->measures) measured_ |= live_[program.containers[measure].begin];
}

void Liveness::add_live(Bits& live, std::span<const Value> stack, std::uint32_t base,
                        std::int32_t position) const {
  for (const Value value : stack) {
    if (value.type == Type::global_ref) live.set(value.bits);
  }
  for (; live |= from(position), base > fast::frame_header; base = stack[base - 1].bits) {
    if (stack[base - 2].type == Type::tunnel_frame) live |= after_tunnels_;
    position = stack[base - 2].bits;
  }
}

// Returns whether anything grew.
bool Liveness::sweep() {
  bool has_grown = false;
  Bits live;
  for (auto position = static_cast<std::int32_t>(live_.size()); position-- > 0;) {
    live = live_[position];
    if (program_.falls_through(position)) live |= live_[position + 1];
    add_reads(position, live);
    has_grown = has_grown || live != live_[position];
    live_[position].swap(live);
  }
  for (std::size_t id = 0; id < program_.containers.size(); ++id) {
    const Script::Container& container = program_.script->containers[id];
    if (!container.is_value) continue;
    const Bits& there = live_[program_.containers[id].begin];
    Bits& joined = container.is_return_point()
                       ? at_return_points_.try_emplace(container.place, there.size()).first->second
                       : at_values_;
    has_grown = has_grown || !there.is_subset_of(joined);
    joined |= there;
  }
  return has_grown;
}

void Liveness::add_reads(std::int32_t position, Bits& live) const {
  const fast::Instruction& instruction = program_.code[position];
  if (instruction.has_target()) live |= live_[instruction.a];
  switch (instruction.code) {
    case Code::store:
    case Code::stamp: live.reset(instruction.a); break;
    case Code::declare_temp: live.reset(temp_bit(instruction.a)); break;
    case Code::load:
      if (!is_idle_read(program_, position)) live.set(instruction.a);
      break;
    case Code::load_temp:
      if (is_idle_read(program_, position)) break;
      [[fallthrough]];
    // The temp may be a reference, so storing reads it too.
    case Code::store_temp:
    case Code::ref_temp: live.set(temp_bit(instruction.a)); break;
    case Code::push:
      if (instruction.value().type == Type::global_ref) live.set(instruction.a);
      break;
    case Code::external: live.set(program_.origin(position).a); break;
    case Code::offer:
      live |= live_[program_.choices[instruction.a].entry];
      if (instruction.b != Program::no_slot) live.set(instruction.b);
      break;
    case Code::other: add_reads_of_other(position, live); break;
    default: break;
  }
}

void Liveness::add_reads_of_other(std::int32_t position, Bits& live) const {
  const Script& script = *program_.script;
  const ink::Instruction& instruction = program_.origin(position);
  if (instruction.op == Op::turns) live.set(turns_bit());
  if (instruction.op == Op::read_count) live |= counts_of_values_;
  if (instruction.op == Op::turns_since) live |= turns_of_values_;
  if (instruction.op == Op::random || instruction.op == Op::list_random || instruction.op == Op::shuffle)
    live.set(seeding_bit());
  if (instruction.op == Op::shuffle)
    live.set(program_.dealt[instruction.a], script.shuffles[instruction.a].count / 32 + 1, true);
  if (instruction.is_dynamic && script.names[instruction.a] == Tree::return_name) {
    const auto found = at_return_points_.find(script.place_at(program_.origins[position]));
    if (found != at_return_points_.end()) live |= found->second;
    return;
  }
  const fast::Instruction& before = program_.code[std::max(position, 1) - 1];
  const bool comes_back = before.code == Code::push && before.value().type == Type::nothing;
  if (instruction.is_dynamic || (instruction.op == Op::return_tunnel && !comes_back)) live |= at_values_;
}

}  // namespace oddsmith::ink::exact
