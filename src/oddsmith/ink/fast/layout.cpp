#include "oddsmith/ink/fast/layout.h"

namespace oddsmith::ink::fast {
namespace {

std::vector<bool> dropped_sequences(const Script& script, bool counts_lines) {
  std::vector<bool> is_sequence(script.containers.size());
  for (const ink::Instruction& instruction : script.code) {
    if (instruction.op == Op::visit_index) is_sequence[instruction.container] = true;
  }
  const auto is_idle = [&](const ink::Instruction& instruction, const Script::Container& sequence) {
    switch (instruction.op) {
      case Op::line: return !counts_lines;
      case Op::jump:
      case Op::jump_if:
        return !instruction.is_step && sequence.contains(script.containers[instruction.a].begin);
      case Op::push:
      case Op::duplicate:
      case Op::operate:
      case Op::visit_index:
      case Op::shuffle: return static_cast<bool>(is_sequence[instruction.container]);
      case Op::nop:
      case Op::pop:
      case Op::enter:
      case Op::skip:
      case Op::run_out: return true;
      default:
        return instruction.op >= Op::text && instruction.op <= Op::whole_tag && !instruction.may_be_in_string;
    }
  };
  std::vector<bool> is_dropped(script.code.size());
  for (std::size_t id = 0; id < script.containers.size(); ++id) {
    const Script::Container& sequence = script.containers[id];
    // A container that only diverts lead to ends the content, which must not be lost.
    if (!is_sequence[id] || script.code[sequence.end - 1].container == static_cast<int>(id)) continue;
    const auto whole = std::span(script.code).subspan(sequence.begin, sequence.end - sequence.begin);
    if (std::ranges::all_of(whole, [&](const auto& instruction) { return is_idle(instruction, sequence); }))
      std::fill_n(is_dropped.begin() + sequence.begin, whole.size(), true);
  }
  return is_dropped;
}

void add_slots(Program& program, const std::vector<bool>& is_dropped) {
  const Script& script = *program.script;
  const auto need = [&program](std::int32_t& slot, std::int32_t start) {
    if (slot != Program::no_slot) return;
    slot = static_cast<std::int32_t>(program.slots.size());
    program.slots.push_back(Value::of(start));
  };
  program.slots.resize(std::max<std::size_t>(script.variables.size(), 1));
  program.dealt.assign(script.shuffles.size(), Program::no_slot);
  for (Address address = 0; const ink::Instruction& instruction : script.code) {
    if (is_dropped[address++]) continue;
    if (instruction.op == Op::visit_count) need(program.containers[instruction.a].visits, 0);
    if (instruction.op == Op::visit_index) need(program.containers[instruction.container].visits, 0);
    if (instruction.op == Op::choice && script.choices[instruction.a].has(choice_flag::once_only))
      need(program.containers[script.choices[instruction.a].target].visits, 0);
    if (instruction.op == Op::shuffle) {
      need(program.dealt[instruction.a], 0);
      program.slots.resize(program.slots.size() + script.shuffles[instruction.a].count / 32, Value::of(0));
    }
  }
  const bool reads_visits = script.has(Op::read_count), reads_turns = script.has(Op::turns_since);
  for (std::size_t id = 0; id < script.containers.size(); ++id) {
    if (!script.containers[id].is_value || script.containers[id].is_return_point()) continue;
    if (reads_visits) need(program.containers[id].visits, 0);
    if (reads_turns) need(program.containers[id].last_turn, Program::never);
  }
}

// A temp lasts as long as its frame, through any diverts. So the places that diverts join have one kind of
// frame, with room for all their temps, and only a place that is just called has a frame of its own.
std::vector<std::int32_t> add_frames(Program& program) {
  const Script& script = *program.script;
  std::vector<bool> is_joined(script.places.size());
  for (Address address = 0; const ink::Instruction& instruction : script.code) {
    const int place = script.place_at(address++);
    const Op op = instruction.op;
    if (op == Op::call || (!is_divert(op) && op != Op::choice && op != Op::return_tunnel)) continue;
    const bool is_static = op != Op::return_tunnel && !instruction.is_dynamic;
    const int target =
        !is_static
            ? 0
            : script.containers[op == Op::choice ? script.choices[instruction.a].target : instruction.a]
                  .place;
    if (target != place || op == Op::tunnel || !is_static) is_joined[place] = is_joined[target] = true;
  }
  for (const Script::Container& container : script.containers) {
    if (container.is_value) is_joined[container.place] = true;
  }

  const auto frame_of = [&is_joined](int place) { return is_joined[place] ? 0 : place; };
  std::vector<std::map<int, std::int32_t>> frames(script.places.size());
  std::vector<std::int32_t> temps(script.code.size());
  for (Address address = 0; address < std::ssize(script.code); ++address) {
    const ink::Instruction& instruction = script.code[address];
    if (instruction.op != Op::declare_temp && instruction.op < Op::get_temp) continue;
    auto& frame = frames[frame_of(script.place_at(address))];
    temps[address] = frame.try_emplace(instruction.a, static_cast<std::int32_t>(frame.size())).first->second;
  }
  for (int place = 0; place < std::ssize(script.places); ++place)
    program.frame_sizes.push_back(static_cast<std::int32_t>(frames[frame_of(place)].size()));
  return temps;
}

std::vector<bool> entrances(const Script& script) {
  std::vector<bool> enters_place(script.code.size());
  for (const Script::Container& container : script.containers) {
    if (container.is_place || (container.is_value && !container.is_return_point()))
      enters_place[container.entry()] = true;
  }
  for (Address address = 0; const ink::Instruction& instruction : script.code) {
    const int place = script.place_at(address++);
    if (instruction.op != Op::choice && (!is_divert(instruction.op) || instruction.is_dynamic)) continue;
    const Script::Container& target =
        script
            .containers[instruction.op == Op::choice ? script.choices[instruction.a].target : instruction.a];
    if (target.place != place) enters_place[target.entry()] = true;
  }
  return enters_place;
}

}  // namespace

Layout lay_out(Program& program, bool counts_lines) {
  Layout layout = {dropped_sequences(*program.script, counts_lines), add_frames(program),
                   entrances(*program.script)};
  add_slots(program, layout.is_dropped);
  return layout;
}

}  // namespace oddsmith::ink::fast
