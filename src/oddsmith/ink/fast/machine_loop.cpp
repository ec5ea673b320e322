// The inner loop. Each part checks that its case is the usual one before it changes anything, and otherwise
// leaves its instructions to execute().
#include <utility>

#include "oddsmith/ink/fast/machine.h"

namespace oddsmith::ink::fast {
namespace {

// A value as one word, so that it stays in one register and is stored whole.
using Word = std::uint64_t;

constexpr Word word_of(Type type, std::int32_t bits) {
  return Word{static_cast<std::uint32_t>(bits)} << 32 | static_cast<Word>(type);
}
constexpr Type type_in(Word word) { return static_cast<Type>(static_cast<std::uint32_t>(word)); }
constexpr std::int32_t bits_in(Word word) { return static_cast<std::int32_t>(word >> 32); }
Value value_in(Word word) { return std::bit_cast<Value>(word); }
static_assert(std::endian::native == std::endian::little);

}  // namespace

// The machine's busiest registers, as local variables. It must all be inlined for them to stay in the
// processor's.
class Machine::Loop {
 public:
  explicit Loop(Machine& machine)
      : machine_(machine),
        state_(machine.state),
        fused_(machine.program_.fused.data()),
        bottom_(state_.operands.data()),
        top_(bottom_ + state_.operands.size),
        slots_(state_.slots.data()),
        frame_(state_.stack.data() + state_.base) {}

  // Returns whether it stopped to offer the choices.
  [[gnu::always_inline]] bool run(std::int32_t first) {
    char8_t* const marks = machine_.passed.data();
    const std::size_t most_operands = std::min(state_.operands.room(), max_operands / 2) - spare_operands / 2;
    for (const Fused* at = fused_ + first;;) {
      marks[at->marks[0]] = marks[at->marks[1]] = 1;
      if (at->does != Does::nothing) {
        Word result = 0;
        if (static_cast<std::size_t>(top_ - bottom_ - at->needs) > most_operands || !compute(*at, result))
          return leave_at(at->position);
        if (at->to == To::stack) {
          top_ -= at->pops;
          *top_++ = value_in(result);
        } else if (at->to <= To::offer) {
          if (type_in(result) > Type::integer && type_in(result) != Type::list) return leave_at(at->position);
          const bool is_met =
              type_in(result) == Type::list ? !Heap::is_empty(value_in(result)) : bits_in(result) != 0;
          if (at->to == To::offer && !offer(*at, is_met)) return leave_at(at->position);
          top_ -= at->pops;
          if (at->to == To::branch && is_met == at->branches_if) {
            at = fused_ + at->a;
            continue;
          }
        } else {
          if (!store(*at, result)) return leave_at(at->position);
          top_ -= at->pops;
        }
      }
      if (at->then == Then::go) {
        at = fused_ + at->next;
      } else if (const std::int32_t next = go_on(*at); next >= 0) {
        at = fused_ + next;
      } else {
        leave_at(at->then_position);
        return at->then == Then::finish && machine_.is_ready_to_offer();
      }
    }
  }

 private:
  using From = Fused::From;
  using Does = Fused::Does;
  using To = Fused::To;
  using Then = Fused::Then;

  [[gnu::always_inline]] bool leave_at(std::int32_t position) {
    state_.position = position;
    state_.operands.size = static_cast<std::uint32_t>(top_ - bottom_);
    return false;
  }

  // The temp itself, if it is no reference or that is lost.
  [[gnu::always_inline]] Value* followed(Value* temp) {
    if (temp->type == Type::global_ref) return slots_ + temp->bits;
    const bool is_on_stack =
        temp->type == Type::temp_ref && static_cast<std::uint32_t>(temp->bits) < state_.stack.size;
    return is_on_stack ? state_.stack.data() + temp->bits : temp;
  }

  [[gnu::always_inline]] bool fetch(From from, std::int32_t index, Word& word) {
    if (from < From::temp) {
      word = bits_of((from == From::stack ? top_ : slots_)[index]);
      return true;
    }
    word = bits_of(frame_[index]);
    if (from == From::ref_to_temp) {
      if (!value_in(word).is_ref())
        word = word_of(Type::temp_ref, static_cast<std::int32_t>(state_.base) + index);
      return true;
    }
    if (type_in(word) < Type::unset) return true;
    word = bits_of(*followed(frame_ + index));
    return type_in(word) < Type::unset;
  }

  [[gnu::always_inline]] bool compute(const Fused& fused, Word& result) {
    if (!fetch(fused.left_from, fused.left, result)) return false;
    if (fused.does == Does::move) return true;
    const Word left = result;
    Word right = 0;
    if (!fetch(fused.right_from, fused.right, right)) return false;
    if (fused.does >= Does::compare && type_in(left | right) <= Type::integer)
      return compute_on_whole_numbers(fused, bits_in(left), bits_in(right), result);
    if (fused.does == Does::push_both) {
      *top_++ = value_in(std::exchange(result, right));
      return true;
    }
    const auto op = static_cast<std::uint32_t>(fused.op);
    const Memo& known = machine_.memo(op, left, right);
    result = bits_of(known.result);
    return ((known.left ^ left) | (known.right ^ right) | (known.op ^ op)) == 0;
  }

  [[gnu::always_inline]] static bool compute_on_whole_numbers(const Fused& fused, std::int32_t a,
                                                              std::int32_t b, Word& result) {
    if (fused.does == Does::compare) {
      result =
          word_of(Type::boolean, fused.results >> (static_cast<int>(a >= b) + static_cast<int>(a > b)) & 1);
    } else if (fused.does <= Does::subtract) {
      result =
          word_of(Type::integer, wrapped(a + (fused.does == Does::add ? std::int64_t{b} : -std::int64_t{b})));
    } else if (fused.does == Does::logic) {
      result = word_of(Type::boolean,
                       fused.results >> (2 * static_cast<int>(a != 0) + static_cast<int>(b != 0)) & 1);
    } else if (fused.does == Does::multiply || fused.does == Does::min) {
      result =
          word_of(Type::integer, fused.does == Does::min ? std::min(a, b) : wrapped(std::int64_t{a} * b));
    } else {
      if (b <= 0) return false;
      result = word_of(Type::integer, fused.does == Does::divide ? a / b : a % b);
    }
    return true;
  }

  [[gnu::always_inline]] bool store(const Fused& fused, Word value) {
    if (fused.to == To::nowhere) return true;
    Value* variable = slots_ + fused.a;
    if (fused.to != To::slot) {
      variable = frame_ + fused.a;
      if (type_in(value) == Type::temp_ref) return false;
      const bool is_global = fused.to == To::temp && variable->type == Type::global_ref;
      if (fused.to == To::temp && variable->type >= Type::unset) {
        variable = followed(variable);
        if (variable->type >= Type::unset) return false;
      }
      if (!is_global && variable < state_.stack.data() + state_.guard) return false;
    }
    if (type_in(value) == Type::list && Heap::is_empty(value_in(value)) && variable->type == Type::list) {
      const Memo& known = machine_.memo(emptying, bits_of(*variable), 0);
      if (known.op != emptying || known.left != bits_of(*variable)) return false;
      value = bits_of(known.result);
    }
    *variable = value_in(value);
    return true;
  }

  [[gnu::always_inline]] bool offer(const Fused& fused, bool is_met) {
    Pile<Hold>& offers = state_.offers;
    if (offers.size == offers.room() || offers.size >= max_offers / 2) return false;
    // Whether it is open is as good as random, so nothing branches on that.
    offers[offers.size] = machine_.hold(fused.a, nowhere);
    offers.size += static_cast<std::uint32_t>(is_met) & static_cast<std::uint32_t>(slots_[fused.b].bits <= 0);
    return true;
  }

  // Returns the next to run, or a negative number.
  [[gnu::always_inline]] std::int32_t go_on(const Fused& fused) {
    if (fused.then == Then::leave) return leave(fused);
    if (fused.then == Then::finish) return finish(fused);
    if (fused.then == Then::hand_over || state_.steps >= machine_.checkpoint_) return Program::not_fused;
    if (fused.then == Then::fork) {
      if (state_.forks.size == state_.forks.room()) return Program::not_fused;
      state_.forks[state_.forks.size++] = machine_.hold(fused.then_position + 1, nowhere);
    } else if (fused.then != Then::step && !call(fused)) {
      return Program::not_fused;
    }
    ++state_.steps;
    return fused.next;
  }

  [[gnu::always_inline]] bool call(const Fused& fused) {
    const std::uint32_t base = state_.stack.size + frame_header, end = base + fused.frame_size;
    if (end > state_.stack.room() || state_.depth == max_call_depth || top_ - bottom_ < fused.arguments)
      return false;
    frame_ = state_.stack.data() + base;
    frame_[-2] = {fused.then == Then::call ? Type::function_frame : Type::tunnel_frame,
                  fused.then_position + 1};
    frame_[-1] = {Type::frame_link, static_cast<std::int32_t>(state_.base)};
    std::int32_t temp = 0;
    for (; temp < fused.arguments; ++temp) frame_[temp] = *--top_;
    for (; temp < fused.frame_size; ++temp) frame_[temp] = value_in(word_of(Type::unset, 0));
    state_.base = base;
    state_.stack.size = end;
    ++state_.depth;
    return true;
  }

  [[gnu::always_inline]] std::int32_t leave(const Fused& fused) {
    const std::uint32_t header = state_.base - frame_header;
    if (frame_[-2].type != Type::function_frame || header < state_.guard) return Program::not_fused;
    const std::int32_t next = machine_.program_.fused_at[frame_[-2].bits];
    if (next < 0) return next;
    state_.last_return = fused.then_position;
    state_.stack.size = header;
    state_.base = frame_[-1].bits;
    frame_ = state_.stack.data() + state_.base;
    --state_.depth;
    return next;
  }

  // Goes back to the thread that started this one, if the stack is as that left it.
  [[gnu::always_inline]] std::int32_t finish(const Fused& fused) {
    if (state_.forks.size == 0 || frame_[-2].type == Type::function_frame) return Program::not_fused;
    const Hold& waiting = state_.forks[state_.forks.size - 1];
    const std::int32_t next = machine_.program_.fused_at[waiting.number];
    if (next < 0 || waiting.saved_at != state_.saved.size || waiting.top != state_.stack.size)
      return Program::not_fused;
    if (!fused.follows_return) state_.last_return = fused.then_position;
    --state_.forks.size;
    return next;
  }

  Machine& machine_;
  State& state_;
  const Fused* fused_;
  Value *bottom_, *top_, *slots_, *frame_;
};

bool Machine::run_quickly(std::int32_t first) {
  state.operands.make_room(spare_operands);
  return Loop(*this).run(first);
}

}  // namespace oddsmith::ink::fast
