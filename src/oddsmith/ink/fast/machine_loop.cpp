// The inner loop, with the machine's registers in the processor's. Each case checks that its instruction is
// the usual kind before it changes anything, and otherwise leaves it to execute().
#include "oddsmith/ink/fast/machine.h"

namespace oddsmith::ink::fast {

void Machine::run_quickly() {
  const Instruction* const code = program_.code.data();
  const Instruction* at = code + state.position;
  Value *const bottom = state.operands.data(), *const ceiling = bottom + state.operands.room();
  Value* top = bottom + state.operands.size;
  Value *const slots = state.slots.data(), *const stack = state.stack.data();
  Value* frame = stack + state.base;
  Counter* const marks = counters.data();

  const auto take_step = [&] {
    if (state.steps >= checkpoint_) return false;
    ++state.steps;
    return true;
  };
  const auto recall = [&] {
    const bool takes_two = !at->is_immediate && arity(at->op) == 2;
    Value* const left = top - (takes_two ? 2 : 1);
    if (left < bottom) return false;
    const auto op = static_cast<std::uint32_t>(at->op);
    const std::uint64_t a = bits_of(*left), b = bits_of(at->is_immediate ? at->value() : top[-1]);
    const Memo& known = memo(op, a, b);
    if (known.left != a || known.right != b || known.op != op) return false;
    *left = known.result;
    top = left + 1;
    return true;
  };
  const auto on_whole_numbers = [&](const auto& compute,
                                    bool needs_positive = false) __attribute__((always_inline)) {
    Value* const left = top - (at->is_immediate ? 1 : 2);
    if (left < bottom) return false;
    const Value right = at->is_immediate ? at->value() : top[-1];
    if (!left->is_whole() || !right.is_whole() || (needs_positive && right.bits <= 0)) return recall();
    *left = Value::of(compute(left->bits, right.bits));
    top = left + 1;
    return true;
  };
  // -1 if it is not plain to see.
  const auto truth = [&] {
    if (top == bottom) return -1;
    if (top[-1].is_whole()) return top[-1].bits != 0 ? 1 : 0;
    return top[-1].type == Type::list ? static_cast<int>(!heap.items(top[-1]).empty()) : -1;
  };
  // An empty list takes on the definitions of the one that it replaces.
  const auto assign_to = [&](Value& variable) {
    if (top == bottom ||
        (variable.type == Type::list && top[-1].type == Type::list && heap.items(top[-1]).empty()))
      return false;
    variable = *--top;
    return true;
  };
  const auto is_free = [&](const Value* temp) { return temp >= stack + state.guard; };
  const auto push_value = [&](Value value) {
    if (top == ceiling) return false;
    *top++ = value;
    return true;
  };

  for (bool is_usual = true;; ++at) {
    switch (at->code) {
      case Code::mark:
        marks[at->a].count += static_cast<std::uint64_t>(marks[at->a].last != thread_mark);
        marks[at->a].last = thread_mark;
        continue;
      case Code::visit: slots[at->a].bits = wrapped(slots[at->a].bits + 1LL); continue;
      case Code::stamp: slots[at->a].bits = state.turn; continue;
      case Code::push: is_usual = push_value(at->value()); break;
      case Code::load: is_usual = push_value(slots[at->a]); break;
      case Code::duplicate: is_usual = top != bottom && push_value(top[-1]); break;
      case Code::pop:
      case Code::drop:
        is_usual = top != bottom;
        top -= is_usual ? 1 : 0;
        break;
      case Code::store: is_usual = assign_to(slots[at->a]); break;
      case Code::load_temp: {
        Value value = frame[at->a];
        if (value.is_ref()) {
          const bool is_global = value.type == Type::global_ref;
          if (is_global || static_cast<std::uint32_t>(value.bits) < state.stack.size)
            value = (is_global ? slots : stack)[value.bits];
        }
        is_usual = value.type < Type::unset && push_value(value);
        break;
      }
      case Code::store_temp: {
        Value* temp = frame + at->a;
        if (temp->type == Type::global_ref) {
          is_usual = assign_to(slots[temp->bits]);
          break;
        }
        if (temp->type == Type::temp_ref && static_cast<std::uint32_t>(temp->bits) < state.stack.size)
          temp = stack + temp->bits;
        is_usual = temp->type < Type::unset && is_free(temp) && assign_to(*temp);
        break;
      }
      case Code::declare_temp: is_usual = is_free(frame + at->a) && assign_to(frame[at->a]); break;
      case Code::ref_temp:
        is_usual = push_value(frame[at->a].is_ref()
                                  ? frame[at->a]
                                  : Value{Type::temp_ref, static_cast<std::int32_t>(frame - stack) + at->a});
        break;

      case Code::add:
        is_usual = on_whole_numbers([](std::int64_t a, std::int64_t b) { return wrapped(a + b); });
        break;
      case Code::subtract:
        is_usual = on_whole_numbers([](std::int64_t a, std::int64_t b) { return wrapped(a - b); });
        break;
      case Code::multiply:
        is_usual = on_whole_numbers([](std::int64_t a, std::int64_t b) { return wrapped(a * b); });
        break;
      case Code::divide: is_usual = on_whole_numbers(std::divides(), true); break;
      case Code::modulo: is_usual = on_whole_numbers(std::modulus(), true); break;
      case Code::equal: is_usual = on_whole_numbers(std::equal_to()); break;
      case Code::unequal: is_usual = on_whole_numbers(std::not_equal_to()); break;
      case Code::less: is_usual = on_whole_numbers(std::less()); break;
      case Code::greater: is_usual = on_whole_numbers(std::greater()); break;
      case Code::at_most: is_usual = on_whole_numbers(std::less_equal()); break;
      case Code::at_least: is_usual = on_whole_numbers(std::greater_equal()); break;
      case Code::both:
        is_usual =
            on_whole_numbers([](int a, int b) { return static_cast<bool>(int{a != 0} & int{b != 0}); });
        break;
      case Code::either: is_usual = on_whole_numbers([](int a, int b) { return (a | b) != 0; }); break;
      case Code::min: is_usual = on_whole_numbers([](int a, int b) { return std::min(a, b); }); break;
      case Code::opposite:
        if (top != bottom && top[-1].is_whole()) {
          top[-1] = Value::of(top[-1].bits == 0);
          continue;
        }
        [[fallthrough]];
      case Code::operate: is_usual = recall(); break;

      case Code::jump:
        is_usual = !at->is_step || take_step();
        if (is_usual) at = code + at->a - 1;
        break;
      case Code::jump_if:
      case Code::jump_unless: {
        const int is_met = truth();
        is_usual = is_met >= 0;
        if (!is_usual) break;
        --top;
        if ((is_met != 0) == (at->code == Code::jump_if)) at = code + at->a - 1;
        continue;
      }
      case Code::call:
      case Code::tunnel: {
        const std::uint32_t base = state.stack.size + frame_header, end = base + at->b;
        is_usual = end <= state.stack.room() && state.depth < max_call_depth && state.open_strings == 0 &&
                   (!at->is_step || take_step());
        if (!is_usual) break;
        frame = stack + base;
        frame[-2] = {at->code == Code::call ? Type::function_frame : Type::tunnel_frame,
                     static_cast<std::int32_t>(at - code) + 1};
        frame[-1] = {Type::frame_link, static_cast<std::int32_t>(state.base)};
        for (Value* temp = frame; temp != stack + end; ++temp) *temp = {};
        state.base = base;
        state.stack.size = end;
        ++state.depth;
        at = code + at->a - 1;
        continue;
      }
      case Code::leave:
        is_usual = frame[-2].type == Type::function_frame && is_free(frame - frame_header) &&
                   state.open_strings == 0;
        if (!is_usual) break;
        state.last_return = static_cast<std::int32_t>(at - code);
        at = code + frame[-2].bits - 1;
        state.stack.size = state.base - frame_header;
        state.base = frame[-1].bits;
        frame = stack + state.base;
        --state.depth;
        continue;
      case Code::offer: {
        const int is_met = at->is_immediate ? 1 : truth();
        is_usual = is_met >= 0 && program_.choices[at->a].is_plain && state.depth < frames_per_step &&
                   state.offers.size < std::min(state.offers.room(), max_offers / 2);
        if (!is_usual) break;
        top -= at->is_immediate ? 0 : 1;
        // Whether it is open is as good as random, so nothing branches on that.
        const std::int32_t visits = at->b == Program::no_slot ? 0 : slots[at->b].bits;
        state.offers[state.offers.size] = {at->a,       nowhere,         state.base, state.stack.size,
                                           state.depth, state.saved.size};
        state.offers.size += is_met & static_cast<int>(visits <= 0);
        state.guard = state.stack.size;
        continue;
      }
      case Code::step: is_usual = state.depth < frames_per_step && take_step(); break;
      case Code::speak: is_usual = state.open_strings == 0; break;
      default: is_usual = false;
    }
    if (!is_usual) break;
  }
  state.position = static_cast<std::int32_t>(at - code);
  state.operands.size = static_cast<std::uint32_t>(top - bottom);
}

}  // namespace oddsmith::ink::fast
