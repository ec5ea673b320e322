// The fast player's values and strings, in the cases that its inner loop leaves.
#include "oddsmith/ink/fast/machine.h"

#include <limits>

#include "oddsmith/ink/lists.h"

namespace oddsmith::ink::fast {

Machine::Machine(const Program& program, const Start& start)
    : heap(start.heap),
      passed((program.mark_count / mark_block + 1) * mark_block),
      program_(program),
      script_(*program.script),
      start_(start),
      pinned_(start.heap),
      memos_(1U << memo_bits) {
  state.slots.append(program.slots);
  std::ranges::copy(start.variables, state.slots.data());
  state.base = frame_header;
  state.stack.fill(frame_header, {Type::frame_link});
  state.stack.fill(program.frame_sizes[script_.containers[start.container].place], {});
  begin_turn();
  go_to(start.container, 0);
}

Question Machine::run() {
  question_ = {};
  waits_ = false;
  try {
    while (!waits_) {
      const std::int32_t fused = program_.fused_at[state.position];
      if (fused != Program::not_fused && state.open_strings == 0 && run_quickly(fused))
        return question_ = {Question::Kind::choice, state.offers.size};
      const Instruction& instruction = program_.code[state.position];
      if (state.steps >= watch_from_) {
        if (is_exploring && state.came_from == nowhere && instruction.code != Code::finish)
          return question_ = {Question::Kind::rest, 1};
        if (!is_exploring && instruction.is_step) skip_repeats();
      }
      current_ = state.position++;
      if (execute(instruction) && !is_exploring && !is_shared && heap.is_crowded()) collect_garbage();
    }
  } catch (const Fault&) {
    stop_at(threads::Outcome::Kind::threadkiller, current_, current_);
  } catch (const OutOfSteps&) {
    stall();
  }
  return question_;
}

void Machine::restore(const State& earlier, const Output& earlier_output) {
  if (state.open_strings != 0 || earlier.open_strings != 0) output = earlier_output;
  state = earlier;
  begin_turn();
}

void Machine::push(Value value) {
  if (state.operands.size >= max_operands)
    refuse_past_limit(max_operands, "values that are waiting to be used");
  state.operands.push(value);
}

Value Machine::pop() {
  if (state.operands.size == 0) refuse_missing_value();
  return state.operands.pop();
}

template <class Compute>
Value Machine::remembered(std::uint32_t op, std::uint64_t left, std::uint64_t right, const Compute& compute) {
  Memo& known = memo(op, left, right);
  if (known.op != op || known.left != left || known.right != right) known = {left, right, op, compute()};
  return known.result;
}

Value Machine::assigned(Value old, Value next) {
  if (old.type != Type::list || next.type != Type::list || !Heap::is_empty(next)) return next;
  return remembered(emptying, bits_of(old), 0, [&] { return heap.emptied(old); });
}

void Machine::operate(const Instruction& instruction) {
  const Value right = instruction.is_immediate ? instruction.value() : pop();
  const Value left = arity(instruction.op) == 2 ? pop() : right;
  const auto op = static_cast<std::uint32_t>(instruction.op);
  const Value result = apply(instruction.op, left, right, heap);
  const std::size_t steps = result.type == Type::string ? heap.chars(result).size() / bytes_per_step : 0;
  if (steps > 0) {
    spend(steps);
  } else {
    memo(op, bits_of(left), bits_of(right)) = {bits_of(left), bits_of(right), op, result};
  }
  push(result);
}

std::uint32_t Machine::temp_address(Value ref) const {
  const auto address = static_cast<std::uint32_t>(ref.bits);
  if (address >= state.stack.size || state.stack[address].type > Type::unset) refuse_lost_ref();
  return address;
}

void Machine::set_temp(std::uint32_t address, Value value) {
  if (address < state.guard) state.protect(address);
  state.stack[address] = assigned(state.stack[address], value);
}

void Machine::store_temp(std::uint32_t address) {
  const Value value = pop(), held = state.stack[address];
  if (held.type == Type::unset) refuse_unset_temp(script_.temps[program_.origin(current_).a]);
  if (held.type != Type::global_ref)
    return set_temp(held.type == Type::temp_ref ? temp_address(held) : address, value);
  state.slots[held.bits] = assigned(state.slots[held.bits], value);
}

// Returns whether it may have made a string or a list.
bool Machine::execute(const Instruction& instruction) {
  const std::int32_t a = instruction.a;
  switch (instruction.code) {
    case Code::finish: finish(); return false;
    case Code::offer: offer(instruction); return false;
    case Code::push: push(instruction.value()); break;
    case Code::load: push(state.slots[a]); break;
    case Code::mark: passed[a] = 1; break;
    case Code::visit: state.slots[a] = Value::of(wrapped(state.slots[a].bits + 1LL)); break;
    case Code::stamp: state.slots[a] = Value::of(state.turn); break;
    case Code::drop: state.operands.size -= state.operands.size > 0 ? 1 : 0; break;
    case Code::pop: pop(); break;
    case Code::duplicate: {
      const Value top = pop();
      push(top), push(top);
      break;
    }
    case Code::store: state.slots[a] = assigned(state.slots[a], pop()); break;
    case Code::load_temp: {
      Value value = state.stack[state.base + a];
      if (value.is_ref())
        value = value.type == Type::global_ref ? state.slots[value.bits] : state.stack[temp_address(value)];
      push(value.type == Type::unset ? Value::of(0) : value);
      break;
    }
    case Code::store_temp: store_temp(state.base + a); break;
    case Code::declare_temp:
      if (const Value value = pop();
          value != Value{Type::temp_ref, static_cast<std::int32_t>(state.base) + a})
        set_temp(state.base + a, value);
      break;
    case Code::ref_temp:
      push(state.stack[state.base + a].is_ref()
               ? state.stack[state.base + a]
               : Value{Type::temp_ref, static_cast<std::int32_t>(state.base) + a});
      break;
    case Code::jump_if:
    case Code::jump_unless:
      if (is_true(pop()) == (instruction.code == Code::jump_if)) state.position = a;
      break;
    case Code::step:
    case Code::jump:
    case Code::call:
    case Code::tunnel:
    case Code::fork: {
      if (instruction.is_step) spend(1);
      if (instruction.code != Code::step) divert(program_.origin(current_).op, a, instruction.b);
      break;
    }
    case Code::external: call_external(instruction); break;
    case Code::leave: leave(Frame::function); break;
    case Code::note_origin: state.came_from = program_.origins[current_]; break;
    case Code::speak:
      if (state.open_strings > 0) speak(program_.origin(current_));
      break;
    case Code::other: execute_other(program_.origin(current_)); break;
    case Code::operate: operate(instruction);
  }
  return true;
}

void Machine::write(std::string_view text) {
  spend(text.size() / bytes_per_step);
  output.write(text);
}

void Machine::speak(const ink::Instruction& instruction) {
  switch (instruction.op) {
    case Op::text: return write(heap.chars({Type::string, instruction.a}));
    case Op::glue: return output.glue();
    case Op::tag_start: return output.start_tag();
    case Op::tag_end: return output.end_tag();
    default: return;
  }
}

void Machine::execute_other(const ink::Instruction& instruction) {
  const auto count_in = [this](std::int32_t slot, std::int32_t otherwise) {
    return slot == Program::no_slot ? otherwise : state.slots[slot].bits;
  };
  switch (instruction.op) {
    case Op::print:
      if (state.operands.size == 0) return;
      if (const Value value = pop(); value.type != Type::nothing && state.open_strings > 0)
        write(script_.text_of(value, heap));
      return;
    case Op::begin_string: ++state.open_strings; return output.begin_string();
    case Op::end_string: {
      const std::string text = output.end_string();
      --state.open_strings;
      return push(heap.string(text));
    }
    case Op::list_range: {
      const Value high = pop(), low = pop(), list = pop();
      const std::uint32_t op =
          ranging + 16 * static_cast<std::uint32_t>(low.type) + static_cast<std::uint32_t>(high.type);
      const std::uint64_t bounds =
          std::uint64_t{static_cast<std::uint32_t>(low.bits)} << 32 | static_cast<std::uint32_t>(high.bits);
      return push(remembered(op, bits_of(list), bounds, [&] { return list_range(list, low, high, heap); }));
    }
    case Op::read_count:
      return push(Value::of(count_in(program_.containers[target_to_count(pop())].visits, 0)));
    case Op::turns_since: {
      const std::int32_t last =
          count_in(program_.containers[target_to_count(pop())].last_turn, Program::never);
      return push(Value::of(last == Program::never ? -1 : state.turn - last));
    }
    case Op::turns: return push(Value::of(state.turn));
    case Op::choice_count:
      return push(Value::of(static_cast<std::int32_t>(state.offers.size + state.fallbacks.size)));
    case Op::return_tunnel: {
      const std::optional<int> onward = target_to_return_to(pop());
      leave(Frame::tunnel);
      if (!onward) return;
      if (program_.containers[*onward].lands_on_choice)
        state.came_from = program_.origins[state.position - 1];
      state.position = program_.containers[*onward].begin;
      return;
    }
    case Op::end: return stop_at(threads::Outcome::Kind::ending, current_, current_);
    default:
      return is_divert(instruction.op) ? divert_dynamically(instruction) : draw(instruction, std::nullopt);
  }
}

void Machine::collect_garbage() {
  is_watching_ = false;
  std::ranges::fill(memos_, Memo());
  heap.collect(pinned_, [this](const std::function<void(Value&)>& keep) {
    for (State* held : {&state, kept}) {
      if (held == nullptr) continue;
      for (Pile<Value>* values :
           {&held->slots, &held->stack, &held->saved, &held->under_copies, &held->operands})
        std::ranges::for_each(values->items(), keep);
    }
    std::ranges::for_each(slots_before_.items(), keep);
  });
}

void Machine::begin_evaluating(int container) {
  // What a measure runs is not what the thread reached.
  spare_marks_.resize(passed.size());
  passed.swap(spare_marks_);
  slots_before_ = state.slots;
  seeding_before_ = state.seeding;
  static_cast<Registers&>(state) = {.position = program_.containers[container].begin,
                                    .base = frame_header,
                                    .turn = state.turn,
                                    .seeding = state.seeding};
  state.stack.size = frame_header;
  state.stack.fill(program_.frame_sizes[0], {});
  state.drop_holds();
  state.operands.size = 0;
  output.clear();
  begin_turn();
}

double Machine::end_evaluating() {
  passed.swap(spare_marks_);
  state.slots = slots_before_;
  state.seeding = seeding_before_;
  slots_before_.size = 0;
  const bool has_ended =
      question_.kind == Question::Kind::none && stop.kind == threads::Outcome::Kind::ending;
  const Value result = has_ended && state.operands.size > 0 ? state.operands.pop() : Value();
  return result.is_number() ? result.number() : std::numeric_limits<double>::quiet_NaN();
}

}  // namespace oddsmith::ink::fast
