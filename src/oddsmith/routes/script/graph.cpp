#include "oddsmith/routes/script/graph.h"

namespace oddsmith::routes::script {

using ink::Op;

Graph::Graph(const ink::Story& story)
    : script_(story.script()),
      start_(script_.containers[story.start().container].entry()),
      anywhere_(static_cast<Address>(script_.code.size()) + 1),
      after_tunnels_(anywhere_ + 1),
      after_threads_(anywhere_ + 2),
      out_(after_threads_ + 1),
      in_(after_threads_ + 1) {
  for (const ink::Script::Container& container : script_.containers) {
    if (container.is_value && !container.is_return_point()) add(anywhere_, container.begin);
  }
  for (const ink::Value value : story.start().variables) {
    if (value.type == ink::Type::target) add(anywhere_, script_.containers[value.bits].begin);
  }
  for (Address address = 0; address < std::ssize(script_.code); ++address) add_edges(address);
}

void Graph::add(Address from, Address to, Edge::Kind kind) {
  if (to == ink::nowhere) return;
  out_[from].push_back(static_cast<int>(edges.size()));
  in_[to].push_back(static_cast<int>(edges.size()));
  edges.push_back({from, to, kind});
}

void Graph::add_divert(Address address) {
  const ink::Instruction& divert = script_.code[address];
  // A choice's first text goes back to just after the divert that led to it.
  if (divert.is_dynamic && script_.names[divert.a] == ink::Tree::return_name) return;
  const Address to = divert.is_dynamic ? anywhere_ : script_.containers[divert.a].entry();
  if (divert.op == Op::jump_if) {
    // Through a variable, its condition is not what it reads last.
    add(address, to, divert.is_dynamic ? Edge::Kind::plain : Edge::Kind::if_true);
    return add(address, address + 1, divert.is_dynamic ? Edge::Kind::plain : Edge::Kind::if_false);
  }
  add(address, to);
  if (divert.op == Op::jump) {
    const ink::Instruction* next = address + 1 < std::ssize(script_.code) ? &divert + 1 : nullptr;
    if (next == nullptr || next->op != Op::enter || !script_.containers[next->a].is_return_point()) return;
  }
  add(address, address + 1);
  excursions.emplace_back(address, to);
  if (divert.op == Op::tunnel) add(after_tunnels_, address + 1, Edge::Kind::back);
  if (divert.op == Op::fork) add(after_threads_, address + 1, Edge::Kind::back);
}

void Graph::add_edges(Address address) {
  const ink::Instruction& instruction = script_.code[address];
  if (is_divert(instruction.op)) return add_divert(address);
  switch (instruction.op) {
    case Op::skip: return add(address, instruction.a);
    case Op::end:
    case Op::return_function: return;
    case Op::done:
    case Op::run_out: return add(address, after_threads_, Edge::Kind::back);
    case Op::return_tunnel: {
      Address before = address - 1;
      while (script_.code[before].op == Op::nop) --before;
      const ink::Instruction& onward = script_.code[before];
      if (onward.op != Op::push || onward.value().type != ink::Type::nothing) add(address, anywhere_);
      return add(address, after_tunnels_, Edge::Kind::back);
    }
    case Op::choice: {
      const ink::Script::Choice& choice = script_.choices[instruction.a];
      add(address, script_.containers[choice.target].entry(),
          choice.has(ink::choice_flag::condition) ? Edge::Kind::choice_if_true : Edge::Kind::choice);
      break;
    }
    default: break;
  }
  add(address, address + 1);
}

std::vector<Address> Graph::addresses_of(const Target& target) const {
  std::vector<Address> found;
  const bool is_line = target.kind == Target::Kind::line;
  const ink::Script::Container& place = script_.containers[script_.places[is_line ? 0 : target.id].container];
  for (Address address = place.begin; address < place.end; ++address) {
    const ink::Instruction& instruction = script_.code[address];
    const bool is_end = instruction.op == Op::end || instruction.op == Op::done;
    if (is_line ? instruction.op == Op::line && std::cmp_equal(instruction.spot, target.id)
                : target.kind == Target::Kind::place || (is_end && script_.place_at(address) == target.id))
      found.push_back(address);
  }
  return found;
}

}  // namespace oddsmith::routes::script
