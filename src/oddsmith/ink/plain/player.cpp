// The plain player's loop, and its values, text and chance.
#include "oddsmith/ink/plain/player.h"

#include <utility>

#include "oddsmith/ink/lists.h"
#include "oddsmith/random/splitmix64.h"

namespace oddsmith::ink::plain {
namespace {

// A reference to a temp has its frame above these bits, and its place in the frame in them.
constexpr int temp_bits = 15;
static_assert(max_temp_names < 1U << temp_bits && max_call_depth < 1U << (32 - temp_bits));

}  // namespace

Player::Player(const Script& script, const Start& start)
    : script_(&script),
      start_(&start),
      heap_(start.heap),
      variables_(start.variables),
      visits_(script.containers.size()),
      last_turns_(script.containers.size(), -1),
      seen_{std::vector<bool>(script.sources.size()), std::vector<bool>(script.places.size())} {
  for (const Script::Shuffle& shuffle : script.shuffles) dealt_.emplace_back(shuffle.count);
  go_to(start.container, 0);
}

Question Player::run() {
  try {
    while (!stop_ && question_.kind == Question::Kind::none) {
      if (heap_.is_crowded()) collect_garbage();
      current_ = strand_.address++;
      execute(script_->code[current_]);
    }
  } catch (const Fault& fault) {
    stop_ = {threads::Outcome::Kind::threadkiller, script_->place_at(current_), script_->code[current_].spot};
    error_ = fault.what();
  } catch (const OutOfSteps&) {
    stop_ = stall();
  }
  return question_;
}

void Player::answer(std::uint32_t number) {
  constexpr std::uint64_t work_of_answer = 25;
  work_ += work_of_answer;
  const Question::Kind kind = std::exchange(question_, {}).kind;
  if (kind == Question::Kind::choice) {
    auto chosen = offers_.begin();
    while (!is_shown(*chosen) || number-- > 0) ++chosen;
    ++turn_;
    steps_ = 0;
    late_lines_.clear();
    output_.clear();
    open_strings_ = 0;
    take(std::move(*chosen));
  } else if (kind == Question::Kind::seed) {
    seeding_ = {1, static_cast<std::int32_t>(number)};
    strand_.address = current_;
  } else {
    handle_chance(script_->code[current_], number);
  }
}

void Player::evaluate(int container) {
  strand_ = {script_->containers[container].begin};
  waiting_.clear();
  operands_.clear();
  offers_.clear();
  output_.clear();
  open_offers_ = steps_ = open_strings_ = 0;
  question_ = {};
  stop_.reset();
}

Value Player::result() const {
  return stop_->kind == threads::Outcome::Kind::ending && !operands_.empty() ? operands_.back() : Value();
}

void Player::execute(const Instruction& instruction) {
  if (instruction.op == Op::skip) {
    strand_.address = instruction.a;
    return;
  }
  if (instruction.op == Op::line) {
    seen_.spots[instruction.spot] = true;
    if (2 * steps_ > start_->max_steps) late_lines_.insert(current_);
    return;
  }
  if (instruction.op != Op::run_out) {
    place_ = script_->place_at(current_);
    seen_.places[place_] = seen_.places[script_->places[place_].knot.value_or(place_)] = true;
  }
  if (instruction.op != Op::enter && instruction.op != Op::choice) came_from_ = nowhere;
  if (handle_text(instruction)) return;
  ++work_;
  if (!handle_variable(instruction) && !handle_flow(instruction)) handle_chance(instruction, std::nullopt);
}

void Player::write(std::string_view text) {
  if (open_strings_ > 0) spend(text.size() / bytes_per_step);
  output_.write(text);
}

bool Player::handle_text(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::nop: break;
    case Op::text: write(heap_.chars({Type::string, instruction.a})); break;
    case Op::glue: output_.glue(); break;
    case Op::tag_start: output_.start_tag(); break;
    case Op::tag_end: output_.end_tag(); break;
    case Op::whole_tag: output_.whole_tag(heap_.chars({Type::string, instruction.a})); break;
    case Op::print:
      if (operands_.empty()) break;
      if (const Value value = pop(); value.type != Type::nothing) write(script_->text_of(value, heap_));
      break;
    case Op::begin_string: ++open_strings_; [[fallthrough]];
    case Op::begin_label: output_.begin_string(); break;
    case Op::end_string:
      --open_strings_;
      push(heap_.string(output_.end_string()));
      break;
    case Op::end_label: label_ += output_.end_string(); break;
    default: return false;
  }
  return true;
}

void Player::push(Value value) {
  if (operands_.size() == max_operands) refuse_past_limit(max_operands, "values that are waiting to be used");
  operands_.push_back(value);
}

void Player::push_read(Value value) {
  if (strand_.calls.last.frame != Frame::function) reads_[current_] = value;
  push(value);
}

Value Player::pop() {
  if (operands_.empty()) refuse_missing_value();
  const Value value = operands_.back();
  operands_.pop_back();
  return value;
}

Value& Player::temp(int name) {
  auto& temps = strand_.calls.last.temps;
  const auto found = std::ranges::find(temps, name, &std::pair<int, Value>::first);
  return (found == temps.end() ? temps.emplace_back(name, Value()) : *found).second;
}

Value Player::ref_to(int name) {
  temp(name);
  const auto& temps = strand_.calls.last.temps;
  const auto index = std::ranges::find(temps, name, &std::pair<int, Value>::first) - temps.begin();
  return {Type::temp_ref, static_cast<std::int32_t>(depth() << temp_bits | index)};
}

Value& Player::referent(Value ref) {
  if (ref.type == Type::global_ref) return variables_[ref.bits];
  const auto bits = static_cast<std::uint32_t>(ref.bits);
  const std::size_t frame = bits >> temp_bits, index = bits % (1U << temp_bits);
  if (frame > depth()) refuse_lost_ref();
  auto& temps = strand_.calls.own_call_at(frame).temps;
  if (index >= temps.size()) refuse_lost_ref();
  Value& value = temps[index].second;
  if (value.is_ref()) refuse_lost_ref();
  return value;
}

bool Player::handle_variable(const Instruction& instruction) {
  const std::int32_t a = instruction.a;
  switch (instruction.op) {
    case Op::push: push(instruction.value()); break;
    case Op::pop: pop(); break;
    case Op::duplicate: {
      const Value top = pop();
      push(top), push(top);
      break;
    }
    case Op::operate: {
      const auto op = static_cast<Operator>(a);
      const Value right = pop();
      const Value result = apply(op, arity(op) == 2 ? pop() : right, right, heap_);
      if (result.type == Type::string) spend(heap_.chars(result).size() / bytes_per_step);
      push(result);
      break;
    }
    case Op::list_range: {
      const Value high = pop(), low = pop();
      push(list_range(pop(), low, high, heap_));
      break;
    }
    case Op::get_global: push_read(variables_[a]); break;
    case Op::set_global: assign(variables_[a], pop()); break;
    case Op::ref_global: push({Type::global_ref, a}); break;
    case Op::declare_temp:
      // A divert may pass a temp by reference to a parameter of the same name, which is then the same temp.
      if (const Value value = pop(); value != ref_to(a)) assign(temp(a), value);
      break;
    case Op::get_temp: {
      const Value value = temp(a).is_ref() ? referent(temp(a)) : temp(a);
      push_read(value.type == Type::unset ? Value::of(0) : value);
      break;
    }
    case Op::set_temp: {
      const Value value = pop();
      if (temp(a).type == Type::unset) refuse_unset_temp(script_->temps[a]);
      assign(temp(a).is_ref() ? referent(temp(a)) : temp(a), value);
      break;
    }
    case Op::ref_temp: push(temp(a).is_ref() ? temp(a) : ref_to(a)); break;
    case Op::visit_count: push_read(Value::of(visits_[a])); break;
    case Op::visit_index: push(Value::of(wrapped(visits_[instruction.container] - 1LL))); break;
    case Op::read_count: push(Value::of(visits_[target_to_count(pop())])); break;
    case Op::turns_since: {
      const std::int32_t last = last_turns_[target_to_count(pop())];
      push(Value::of(last < 0 ? -1 : turn_ - last));
      break;
    }
    case Op::turns: push(Value::of(turn_)); break;
    case Op::choice_count: push(Value::of(static_cast<std::int32_t>(open_offers_))); break;
    default: return false;
  }
  return true;
}

std::optional<std::uint32_t> Player::draw(std::uint32_t count, std::optional<std::uint32_t> answer) {
  if (seeding_.is_set != 0) return engine_.below(count, seeding_);
  if (answer || count == 1) return answer.value_or(0);
  question_ = {Question::Kind::number, count};
  return std::nullopt;
}

std::optional<std::int32_t> Player::deal(int shuffle, std::int32_t visit,
                                         std::optional<std::uint32_t> answer) {
  const auto [count, path_sum] = script_->shuffles[shuffle];
  if (count == 0) refuse_missing_value();
  if (seeding_.is_set != 0) return engine_.shuffled(count, visit, path_sum, seeding_);
  std::vector<bool>& dealt = dealt_[shuffle];
  const auto left = static_cast<std::uint32_t>(std::ranges::count(dealt, false));
  if (!answer && left > 1) {
    question_ = {Question::Kind::shuffle, left, static_cast<std::uint32_t>(shuffle),
                 static_cast<std::uint32_t>(visit)};
    return std::nullopt;
  }
  std::int32_t element = 0;
  for (std::uint32_t passed = answer.value_or(0); dealt[element] || passed-- > 0;) ++element;
  dealt[element] = true;
  if (left == 1) dealt.assign(count, false);
  return element;
}

// Without the answer that it needs, it asks for that and puts its operands back.
void Player::handle_chance(const Instruction& instruction, std::optional<std::uint32_t> answer) {
  if (instruction.op == Op::seed_random) {
    seeding_ = {1, seed_of(pop())};
    return push({Type::nothing});
  }
  if (start_->is_shipped && seeding_.is_set == 0) {
    question_ = {Question::Kind::seed, shipped_seeds};
    return;
  }
  const Value last = pop();
  if (instruction.op == Op::list_random) {
    const std::span<const ItemId> items = items_to_draw(last, heap_);
    if (items.empty()) return push(Heap::no_items);
    const auto drawn = draw(static_cast<std::uint32_t>(items.size()), answer);
    return push(drawn ? heap_.single(items[*drawn]) : last);
  }
  const Value first = pop();
  if (instruction.op == Op::shuffle) {
    if (const auto element = deal(instruction.a, first.bits, answer)) return push(Value::of(*element));
  } else if (const auto drawn = draw(random_count(first, last), answer)) {
    return push(Value::of(first.bits + static_cast<std::int32_t>(*drawn)));
  }
  push(first), push(last);
}

void Player::collect_garbage() {
  reads_.clear();
  ++collections_;
  heap_.collect(start_->heap, [this](const std::function<void(Value&)>& keep) {
    Calls::Renumbered done;
    std::ranges::for_each(variables_, keep);
    std::ranges::for_each(operands_, keep);
    strand_.calls.renumber(keep, done);
    for (Strand& strand : waiting_) strand.calls.renumber(keep, done);
    for (Offer& offer : offers_) {
      offer.calls.renumber(keep, done);
      for (auto& [address, value] : offer.reads) keep(value);
    }
  });
}

std::uint64_t Player::fingerprint(std::span<const int> counted, bool reads_turns) const {
  // A value's number means the same only until the heap is collected.
  std::vector<std::int32_t> words = {collections_, seeding_.seed, seeding_.previous, reads_turns ? turn_ : 0};
  const auto add = [&words](Value value) {
    words.insert(words.end(), {static_cast<int>(value.type), value.bits});
  };
  std::ranges::for_each(variables_, add);
  std::ranges::for_each(operands_, add);
  for (const int container : counted) words.push_back(visits_[container]);
  for (const Offer& offer : offers_) {
    words.insert(words.end(), {offer.choice, static_cast<int>(offer.state)});
    // A deep stack is not worth reading, so it counts as changed.
    constexpr std::size_t deepest = 32;
    if (offer.calls.depth() > deepest) return turn_;
    for (const Calls* calls = &offer.calls; calls != nullptr; calls = calls->outer()) {
      words.push_back(calls->last.return_to);
      for (const auto& [name, value] : calls->last.temps) add(value);
    }
  }
  // Not std::hash, which has 32 bits in WebAssembly: too few to prove a long loop.
  std::uint64_t hash = 0;
  for (const auto word : words) hash = SplitMix64(hash + static_cast<std::uint64_t>(word))();
  return hash;
}

}  // namespace oddsmith::ink::plain
