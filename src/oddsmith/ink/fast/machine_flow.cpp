// The fast player's diverts, calls, threads and choices.
#include <utility>

#include "oddsmith/ink/fast/machine.h"

namespace oddsmith::ink::fast {

using OutcomeKind = threads::Outcome::Kind;

void Machine::spend(std::size_t steps) {
  if (steps > start_.max_steps - state.steps) throw OutOfSteps();
  state.steps += steps;
}

void Machine::begin_turn() {
  watch_from_ = first_watch;
  checkpoint_ = std::min(watch_from_, start_.max_steps);
  is_watching_ = false;
}

// A state that comes back with no draw between will do so until the steps run out, so whole rounds need not
// be played. It is looked for now and then, in a long turn.
void Machine::skip_repeats() {
  constexpr std::uint32_t window = 48;
  if (!std::exchange(is_watching_, true)) {
    watched_ = state;
  } else if (state.position == watched_.position && state.open_strings == 0) {
    const std::uint32_t watched_at = std::exchange(watched_.steps, state.steps),
                        period = state.steps - watched_at;
    if (state == watched_) state.steps += (start_.max_steps - state.steps) / period * period;
    watched_.steps = watched_at;
  }
  if (state.steps < watch_from_ + window) return;
  is_watching_ = false;
  watch_from_ = 4 * state.steps;
  checkpoint_ = std::min(watch_from_, start_.max_steps);
}

void Machine::stop_at(OutcomeKind kind, std::int32_t place_position, std::int32_t spot_position) {
  stop = {kind, script_.place_at(program_.origins[place_position]), program_.origin(spot_position).spot};
  question_ = {};
  waits_ = true;
}

void Machine::stall() {
  std::int32_t position = current_;
  for (std::uint32_t base = state.base; state.stack[base - 2].type == Type::function_frame;
       base = state.stack[base - 1].bits)
    position = state.stack[base - 2].bits - 1;
  state.steps = start_.max_steps;
  stop_at(OutcomeKind::loopybooby, position, position);
}

void Machine::visit(int container) {
  const Program::Container& slots = program_.containers[container];
  if (slots.visits != Program::no_slot)
    state.slots[slots.visits] = Value::of(wrapped(state.slots[slots.visits].bits + 1LL));
  if (slots.last_turn != Program::no_slot) state.slots[slots.last_turn] = Value::of(state.turn);
}

void Machine::go_to(int container, Address from) {
  script_.for_each_entered(from, container, [this](int entered) { visit(entered); });
  state.position = program_.containers[container].entry;
}

void Machine::divert(Op op, std::int32_t position, std::int32_t frame_size) {
  if (op == Op::fork) state.forks.push(hold(state.position, nowhere));
  if (op == Op::call || op == Op::tunnel) {
    if (state.depth == max_call_depth)
      refuse_past_limit(max_call_depth, "calls and tunnels within one another");
    if (state.stack.size > max_temps) refuse_past_limit(max_temps, "temps in its calls and choices");
    state.stack.push({op == Op::call ? Type::function_frame : Type::tunnel_frame, state.position});
    state.stack.push({Type::frame_link, static_cast<std::int32_t>(state.base)});
    state.base = state.stack.size;
    state.stack.fill(frame_size, {});
    ++state.depth;
    if (op == Op::call && state.open_strings > 0) output.enter_function();
  }
  state.position = position;
}

void Machine::divert_dynamically(const ink::Instruction& instruction) {
  const int target = target_to_go_to(pop(), script_, instruction, heap);
  spend(1);
  if (program_.containers[target].lands_on_choice) state.came_from = program_.origins[current_];
  divert(instruction.op, program_.containers[target].begin,
         program_.frame_sizes[script_.containers[target].place]);
}

Frame Machine::frame() const {
  const Type type = state.stack[state.base - 2].type;
  return type == Type::function_frame ? Frame::function
         : type == Type::tunnel_frame ? Frame::tunnel
                                      : Frame::story;
}

void Machine::leave(Frame wanted) {
  if (frame() != wanted) refuse_return(wanted, frame());
  if (wanted == Frame::function && state.open_strings > 0) output.leave_function();
  const std::uint32_t header = state.base - frame_header;
  if (header < state.guard) state.protect(header);
  state.last_return = current_;
  state.position = state.stack[header].bits;
  state.base = state.stack[header + 1].bits;
  state.stack.size = header;
  --state.depth;
}

void Machine::take_stack(const Hold& held) {
  state.restore_stack(held, state.stack);
  state.base = held.base;
  state.depth = held.depth;
}

void Machine::offer(const Instruction& instruction) {
  const Address came_from = std::exchange(state.came_from, nowhere);
  const bool is_met = instruction.is_immediate || is_true(pop());
  if (!is_met || (instruction.b != Program::no_slot && state.slots[instruction.b].bits > 0)) return;
  if (state.offers.size + state.fallbacks.size >= max_offers)
    refuse_past_limit(max_offers, "choices at once");
  const bool is_fallback = script_.choices[instruction.a].has(choice_flag::fallback);
  (is_fallback ? state.fallbacks : state.offers).push(hold(instruction.a, came_from));
}

void Machine::take(const Hold& offer) {
  take_stack(offer);
  state.drop_holds();
  const Program::Choice& choice = program_.choices[offer.number];
  if (offer.came_from != nowhere || choice.counts_more) {
    const Script::Choice& written = script_.choices[offer.number];
    return go_to(written.target, offer.came_from != nowhere ? offer.came_from : written.address);
  }
  // Whether it has a count is as good as random, so the first slot stands in, and gains nothing.
  Value& count = state.slots[std::max(choice.count, 0)];
  count = {count.type, wrapped(count.bits + std::int64_t{choice.count != Program::no_slot})};
  state.position = choice.entry;
}

void Machine::choose(std::uint32_t offer) {
  ++state.turn;
  state.steps = 0;
  if (std::exchange(state.open_strings, 0) != 0) output.clear();
  begin_turn();
  take(state.offers[offer]);
}

void Machine::finish() {
  const ink::Instruction& instruction = program_.origin(current_);
  const std::int32_t last = instruction.follows_return ? state.last_return : current_;
  if (instruction.op == Op::run_out && frame() == Frame::function) {
    leave(Frame::function);
    push({Type::nothing});
  } else if (state.forks.size > 0) {
    const Hold waiting = state.forks.pop();
    // Choices that the thread offered may hold what is about to be lost.
    if (waiting.saved_at != state.saved.size || state.guard > waiting.top) state.protect(waiting.top);
    take_stack(waiting);
    state.position = waiting.number;
  } else if (state.offers.size > 0) {
    question_ = {Question::Kind::choice, state.offers.size};
    waits_ = true;
  } else if (state.fallbacks.size > 0) {
    spend(1);
    take(state.fallbacks[0]);
  } else {
    stop_at(instruction.op == Op::done ? OutcomeKind::ending : OutcomeKind::threadkiller, last, current_);
  }
  state.last_return = last;
}

void Machine::call_external(const Instruction& instruction) {
  const ink::Instruction& call = program_.origin(current_);
  const Value given = state.slots[call.a];
  if (given.type == Type::unset) return;
  for (int argument = 0; argument < call.b; ++argument) pop();
  push(given);
  state.position = instruction.a;
  if (!start_.is_guess[call.a] || !script_.uses_result(program_.origins[current_])) return;
  question_ = {Question::Kind::guess, 1, static_cast<std::uint32_t>(call.a)};
  waits_ = true;
}

}  // namespace oddsmith::ink::fast
