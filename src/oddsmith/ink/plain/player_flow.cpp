// The plain player's diverts, calls, threads and choices.
#include <utility>

#include "oddsmith/ink/operators.h"
#include "oddsmith/ink/plain/player.h"

namespace oddsmith::ink::plain {

using OutcomeKind = threads::Outcome::Kind;

bool Player::handle_flow(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::enter: visit(instruction.a); break;
    case Op::jump_if:
      if (is_true(pop())) divert(instruction);
      break;
    case Op::jump:
    case Op::call:
    case Op::tunnel:
    case Op::fork: divert(instruction); break;
    case Op::external: call_external(instruction); break;
    case Op::return_function: leave(Frame::function); break;
    case Op::return_tunnel: {
      const std::optional<int> onward = target_to_return_to(pop());
      leave(Frame::tunnel);
      if (!onward) break;
      came_from_ = strand_.address - 1;
      strand_.address = script_->containers[*onward].begin;
      break;
    }
    case Op::choice: offer(instruction.a); break;
    case Op::end: stop_ = {OutcomeKind::ending, place_, instruction.spot}; break;
    case Op::run_out:
      if (strand_.calls.last.frame == Frame::function) {
        leave(Frame::function);
        push({Type::nothing});
        break;
      }
      [[fallthrough]];
    case Op::done: finish_strand(instruction); break;
    default: return false;
  }
  return true;
}

void Player::spend(std::size_t steps) {
  constexpr std::uint64_t work_of_string_step = 100;
  steps_ += steps;
  if (steps > 1) work_ += steps * work_of_string_step;
  if (steps_ > start_->max_steps) throw OutOfSteps();
}

// It is put down to the knot, not to whichever function the steps ran out in.
Stop Player::stall() const {
  Address address = current_;
  for (const Calls* calls = &strand_.calls; calls->last.frame == Frame::function; calls = calls->outer())
    address = calls->last.return_to - 1;
  return {OutcomeKind::loopybooby, script_->place_at(address), script_->code[address].spot};
}

void Player::visit(int container) {
  visits_[container] = wrapped(visits_[container] + 1LL);
  last_turns_[container] = turn_;
}

void Player::go_to(int container, Address from) {
  script_->for_each_entered(from, container, [this](int entered) { visit(entered); });
  strand_.address = script_->containers[container].entry();
}

void Player::divert(const Instruction& instruction) {
  const int target =
      instruction.is_dynamic ? target_to_go_to(pop(), *script_, instruction, heap_) : instruction.a;
  if (instruction.is_step) spend(1);
  if (instruction.op == Op::fork) waiting_.push_back(strand_);
  if (instruction.op == Op::call || instruction.op == Op::tunnel) {
    if (depth() == max_call_depth) refuse_past_limit(max_call_depth, "calls and tunnels within one another");
    strand_.calls.push(instruction.op == Op::call ? Frame::function : Frame::tunnel, strand_.address);
    if (instruction.op == Op::call) output_.enter_function();
  }
  came_from_ = current_;
  // A divert through a variable counts its target, but not the knot that this is in.
  if (instruction.is_dynamic) {
    strand_.address = script_->containers[target].begin;
  } else {
    go_to(target, current_);
  }
}

void Player::call_external(const Instruction& instruction) {
  const Value given = variables_[instruction.a];
  if (given.type == Type::unset) return;
  for (int argument = 0; argument < instruction.b; ++argument) pop();
  push(given);
  ++strand_.address;
  if (!start_->is_guess[instruction.a] || !script_->uses_result(current_)) return;
  if (seen_.guesses.empty()) seen_.places_before_guess = seen_.places;
  seen_.guesses.insert(instruction.a);
}

void Player::leave(Frame frame) {
  if (strand_.calls.last.frame != frame) refuse_return(frame, strand_.calls.last.frame);
  if (frame == Frame::function) output_.leave_function();
  strand_.address = strand_.calls.last.return_to;
  strand_.calls.pop();
}

bool Player::is_shown(const Offer& offer) const {
  return offer.state == Offer::State::open && !script_->choices[offer.choice].has(choice_flag::fallback);
}

void Player::offer(int number) {
  const Script::Choice& choice = script_->choices[number];
  const Address came_from = std::exchange(came_from_, nowhere);
  Offer made = {number, Offer::State::open, tidied(std::exchange(label_, {}))};
  const bool is_met = !choice.has(choice_flag::condition) || is_true(pop());
  if (choice.has(choice_flag::once_only) && visits_[choice.target] > 0) {
    made.state = Offer::State::used_up;
  } else if (!is_met) {
    made.state = Offer::State::closed;
    Address condition = choice.address;
    while (condition > choice.begin && script_->code[condition].op != Op::end_label) --condition;
    for (auto read = reads_.lower_bound(condition); read != reads_.end() && read->first < choice.address;
         ++read)
      made.reads.emplace_back(*read);
  } else {
    if (++open_offers_ > max_offers) refuse_past_limit(max_offers, "choices at once");
    made.came_from = came_from == nowhere ? current_ : came_from;
    made.calls = strand_.calls;
  }
  // Those that are not open only explain, and a loop could make millions.
  if (made.state == Offer::State::open || offers_.size() < max_offers) offers_.push_back(std::move(made));
}

void Player::take(Offer offer) {
  offers_.clear();
  open_offers_ = 0;
  strand_.calls = std::move(offer.calls);
  go_to(script_->choices[offer.choice].target, offer.came_from);
}

void Player::finish_strand(const Instruction& instruction) {
  if (!waiting_.empty()) {
    strand_ = std::move(waiting_.back());
    waiting_.pop_back();
  } else if (const auto shown = std::ranges::count_if(offers_, std::bind_front(&Player::is_shown, this))) {
    question_ = {Question::Kind::choice, static_cast<std::uint32_t>(shown)};
  } else if (open_offers_ > 0) {
    spend(1);
    take(std::move(*std::ranges::find(offers_, Offer::State::open, &Offer::state)));
  } else if (instruction.op == Op::done) {
    stop_ = {OutcomeKind::ending, place_, instruction.spot};
  } else {
    stop_ = {OutcomeKind::threadkiller, place_, instruction.spot};
    error_ = ran_out_message(strand_.calls.last.frame);
  }
}

}  // namespace oddsmith::ink::plain
