#include "oddsmith/ink/exact/keys.h"

#include "oddsmith/base/varint.h"

#include <utility>

namespace oddsmith::ink::exact {

using fast::frame_header;
using fast::Hold;
using fast::Program;

Keys::Keys(const Program& program, const Start& start, fast::Machine& machine)
    : program_(program),
      machine_(machine),
      liveness_(program),
      caps_(caps_of(program, start.is_shipped || program.script->has(Op::seed_random))),
      first_slots_(program.slots),
      is_last_turn_(program.slots.size()) {
  for (std::size_t id = 0; id < start.variables.size(); ++id)
    first_slots_[id] = forgotten(start.variables[id]);
  for (const Program::Container& container : program.containers) {
    if (container.last_turn != Program::no_slot) is_last_turn_[container.last_turn] = true;
  }
}

void Keys::put(std::uint32_t number) { put_varint(bytes_, number); }

std::uint32_t Keys::get() { return take_varint(unread_); }

void Keys::put(Value value) {
  put(static_cast<std::uint32_t>(value.type));
  put(static_cast<std::uint32_t>(value.bits));
}

Value Keys::get_value() { return {static_cast<Type>(get()), static_cast<std::int32_t>(get())}; }

// Its type can still make an error, and a list's definitions outlive its items.
Value Keys::forgotten(Value value) {
  if (value.type == Type::list) return machine_.heap.emptied(value);
  return value.type <= Type::string ? Value{value.type} : value;
}

void Keys::put_stack(std::span<const Value> stack, std::uint32_t base, std::int32_t position) {
  stack_.assign(stack.begin(), stack.end());
  bool is_under_tunnel = false;
  for (std::size_t top = stack.size();; base = stack[base - 1].bits) {
    for (std::size_t address = base; address < top; ++address) {
      const std::size_t bit = liveness_.temp_bit(address - base);
      if (liveness_.from(position)[bit] || (is_under_tunnel && liveness_.after_tunnels()[bit])) continue;
      // Nothing tells a dead temp from one that is not set, but for a list's definitions.
      stack_[address] = stack[address].type == Type::list ? forgotten(stack[address]) : Value();
    }
    if (base == frame_header) break;
    is_under_tunnel = stack[base - 2].type == Type::tunnel_frame;
    position = stack[base - 2].bits;
    top = base - frame_header;
  }
  for (const std::span<const Value> holder : {stack, std::as_const(machine_.state.operands).items()}) {
    for (const Value value : holder) {
      if (value.type == Type::temp_ref && static_cast<std::size_t>(value.bits) < stack.size())
        stack_[value.bits] = stack[value.bits];
    }
  }
  put(stack_ == last_stack_ ? 0 : stack_.size());
  if (stack_ == last_stack_) return;
  for (const Value value : stack_) put(value);
  last_stack_.swap(stack_);
}

// Only those that are not as they would be if forgotten at the start.
void Keys::put_slots(std::int32_t turn) {
  const fast::State& state = machine_.state;
  const std::size_t variables = program_.script->variables.size();
  const auto put_slot = [&](std::size_t slot, Value value) {
    if (value == first_slots_[slot]) return;
    put(slot + 1);
    put(value);
  };
  for (std::size_t slot = 0; slot < variables; ++slot)
    put_slot(slot, live_[slot] ? state.slots[slot] : forgotten(state.slots[slot]));
  for (std::size_t slot = variables == 0 ? live_.find_first() : live_.find_next(variables - 1);
       slot < state.slots.size; slot = live_.find_next(slot)) {
    std::int32_t count = state.slots[slot].bits;
    if (is_last_turn_[slot]) {
      if (count != Program::never) count = turn - std::min(state.turn - count, caps_.turns_since);
    } else {
      count = caps_.periods[slot] > 0 ? count % caps_.periods[slot] : std::min(count, caps_.counts[slot]);
    }
    put_slot(slot, Value::of(count));
  }
  put(0);
}

std::span<const Value> Keys::stack_of(const Hold& hold) {
  held_ = machine_.state.stack;
  machine_.state.restore_stack(hold, held_);
  return held_.items();
}

std::int32_t Keys::resumes_at(const Hold& hold, bool is_choice) const {
  return is_choice ? program_.choices[hold.number].entry : hold.number;
}

std::string_view Keys::key(const Question& question) {
  const fast::State& state = machine_.state;
  bytes_.clear();
  put(static_cast<std::uint32_t>(question.kind));
  if (question.kind == Question::Kind::none) {
    put(static_cast<std::uint32_t>(machine_.stop.kind));
    put(machine_.stop.place);
    return bytes_;
  }
  put(question.count);
  // At a choice, only what the choices hold goes on.
  const bool is_running = question.kind != Question::Kind::choice;
  const std::int32_t position = state.position - (question.interrupts() ? 1 : 0);
  const fast::Pile<Hold> none;
  const std::array piles = {&state.offers, is_running ? &state.fallbacks : &none, &state.forks};
  live_ = liveness_.measured();
  if (is_running) liveness_.add_live(live_, state.stack.items(), state.base, position);
  for (const fast::Pile<Hold>* pile : piles) {
    for (const Hold& hold : pile->items())
      liveness_.add_live(live_, stack_of(hold), hold.base, resumes_at(hold, pile != &state.forks));
  }
  for (const Value value : state.operands.items()) {
    if (value.type == Type::global_ref) live_.set(value.bits);
  }

  const std::int32_t turn = live_[liveness_.turns_bit()] ? std::min(state.turn, caps_.turns) : 0;
  const Seeding seeding = live_[liveness_.seeding_bit()] ? state.seeding : Seeding();
  for (const std::int32_t word :
       {turn, seeding.is_set, seeding.seed, seeding.previous, is_running ? state.open_strings : 0})
    put(word);
  if (is_running && state.open_strings != 0) {
    const auto [known, is_new] = output_numbers_.try_emplace(machine_.output.key(), outputs_.size());
    if (is_new) outputs_.push_back(machine_.output);
    put(known->second);
  }
  put_slots(turn);
  put(state.operands.size);
  for (const Value value : state.operands.items()) put(value);
  last_stack_.clear();
  for (const fast::Pile<Hold>* pile : piles) {
    put(pile->size);
    for (const Hold& hold : pile->items()) {
      for (const std::uint32_t word : std::array<std::uint32_t, 4>{
               static_cast<std::uint32_t>(hold.number), static_cast<std::uint32_t>(hold.came_from + 1),
               hold.base, hold.depth})
        put(word);
      put_stack(stack_of(hold), hold.base, resumes_at(hold, pile != &state.forks));
    }
  }
  if (!is_running) return bytes_;
  for (const std::uint32_t word : {static_cast<std::uint32_t>(state.position), state.base, state.depth})
    put(word);
  last_stack_.clear();
  put_stack(state.stack.items(), state.base, position);
  return bytes_;
}

Question Keys::read(std::string_view key, fast::State& state, Output& output) {
  unread_ = key;
  const auto get_signed = [this] { return static_cast<std::int32_t>(get()); };
  const auto get_values = [this](fast::Pile<Value>& pile, std::uint32_t count) {
    while (count-- > 0) pile.push(get_value());
  };
  const auto kind = static_cast<Question::Kind>(get());
  if (kind == Question::Kind::none) {
    machine_.stop = {static_cast<threads::Outcome::Kind>(get()), get_signed()};
    return {};
  }
  const Question question = {kind, get()};
  static_cast<fast::Registers&>(state) = {.turn = get_signed()};
  state.seeding = {get_signed(), get_signed(), get_signed()};
  state.open_strings = get_signed();
  output = state.open_strings != 0 ? outputs_[get()] : Output();
  state.drop_holds();
  state.slots.size = state.operands.size = state.stack.size = 0;
  state.slots.append(first_slots_);
  for (std::uint32_t slot = get(); slot != 0; slot = get()) state.slots[slot - 1] = get_value();
  get_values(state.operands, get());
  std::uint32_t top = 0;
  for (fast::Pile<Hold>* pile : {&state.offers, &state.fallbacks, &state.forks}) {
    for (std::uint32_t left = get(); left > 0; --left) {
      Hold hold = {.number = get_signed(), .came_from = get_signed() - 1, .base = get(), .depth = get()};
      // 0 stands for the same stack as the last.
      const std::uint32_t size = get();
      if (size > 0) state.saved.push({Type::frame_link, 0});
      get_values(state.saved, size);
      hold.top = top = size > 0 ? size : top;
      hold.saved_at = state.saved.size - top - 1;
      pile->push(hold);
    }
  }
  if (kind == Question::Kind::choice) return question;
  state.position = get_signed();
  state.base = get();
  state.depth = get();
  get_values(state.stack, get());
  return question;
}

}  // namespace oddsmith::ink::exact
