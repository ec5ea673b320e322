#include "oddsmith/ink/fast/fuse.h"

namespace oddsmith::ink::fast {
namespace {

using From = Fused::From;
using Does = Fused::Does;
using To = Fused::To;
using Then = Fused::Then;

std::pair<Does, std::uint8_t> way_of(Operator op) {
  switch (op) {
    case Operator::less: return {Does::compare, 0b001};
    case Operator::equal: return {Does::compare, 0b010};
    case Operator::at_most: return {Does::compare, 0b011};
    case Operator::greater: return {Does::compare, 0b100};
    case Operator::unequal: return {Does::compare, 0b101};
    case Operator::at_least: return {Does::compare, 0b110};
    case Operator::both: return {Does::logic, 0b1000};
    case Operator::either: return {Does::logic, 0b1110};
    case Operator::opposite: return {Does::logic, 0b0001};
    case Operator::add: return {Does::add, 0};
    case Operator::subtract: return {Does::subtract, 0};
    case Operator::multiply: return {Does::multiply, 0};
    case Operator::divide: return {Does::divide, 0};
    case Operator::modulo: return {Does::modulo, 0};
    case Operator::min: return {Does::min, 0};
    default: return {Does::recall, 0};
  }
}

class Fuser {
 public:
  explicit Fuser(Program& program) : program_(program), code_(program.code) {}

  // Each is made when something is found to lead to it. What follows one is made next, so that it lies close.
  void run() {
    program_.fused_at.assign(code_.size(), Program::not_fused);
    const auto begin_at = [this](std::int32_t position) {
      for (number_for(position); !waiting_.empty();) {
        const std::int32_t next = waiting_.back();
        waiting_.pop_back();
        const Fused made = fused_from(next);
        program_.fused[program_.fused_at[next]] = made;
      }
    };
    for (std::size_t id = 0; const Script::Container& container : program_.script->containers) {
      if (container.is_place || container.is_value) begin_at(program_.containers[id].entry);
      ++id;
    }
    for (const Program::Choice& choice : program_.choices) begin_at(choice.entry);
    for (const int measure : program_.script->measures) begin_at(program_.containers[measure].begin);
  }

 private:
  struct Source {
    From from = From::stack;
    std::int32_t index = 0;
  };

  std::int32_t number_for(std::int32_t position) {
    std::int32_t& number = program_.fused_at[position];
    if (number != Program::not_fused) return number;
    waiting_.push_back(position);
    program_.fused.emplace_back();
    return number = static_cast<std::int32_t>(program_.fused.size()) - 1;
  }

  Source constant(Value value) {
    const auto [known, is_new] = constants_.try_emplace({value.type, value.bits}, program_.slots.size());
    if (is_new) program_.slots.push_back(value);
    return {From::slot, known->second};
  }

  std::optional<Source> take_source() {
    const Instruction& instruction = code_[at_];
    std::optional<Source> source;
    if (instruction.code == Code::push) source = constant(instruction.value());
    if (instruction.code == Code::load) source = {From::slot, instruction.a};
    if (instruction.code == Code::load_temp) source = {From::temp, instruction.a};
    if (instruction.code == Code::ref_temp) source = {From::ref_to_temp, instruction.a};
    at_ += source ? 1 : 0;
    return source;
  }

  void pass_jumps() {
    // Words matter only while a string is being built, and then the inner loop is not used.
    while (code_[at_].code == Code::speak || (code_[at_].code == Code::jump && !code_[at_].is_step))
      at_ = code_[at_].code == Code::speak ? at_ + 1 : code_[at_].a;
  }

  Fused fused_from(std::int32_t position) {
    Fused fused;
    at_ = position;
    for (std::int32_t& mark : fused.marks) {
      pass_jumps();
      if (code_[at_].code == Code::mark) mark = code_[at_++].a;
    }
    pass_jumps();
    fused.position = at_;
    add_value(fused);
    pass_jumps();
    fused.then_position = at_;
    add_way_on(fused);
    return fused;
  }

  static void set_sources(Fused& fused, Does does, Source left, Source right) {
    fused.does = does;
    std::tie(fused.left_from, fused.left) = std::pair(left.from, left.index);
    std::tie(fused.right_from, fused.right) = std::pair(right.from, right.index);
  }

  void add_value(Fused& fused) {
    const Instruction& first = code_[at_];
    if (first.code == Code::visit) {
      ++at_;
      set_sources(fused, Does::add, {From::slot, first.a}, constant(Value::of(1)));
      std::tie(fused.to, fused.a) = std::pair(To::slot, first.a);
      return;
    }
    if (first.code == Code::offer && first.is_immediate) {
      const Source always = constant(Value::of(true));
      set_sources(fused, Does::move, always, always);
      if (!take_offer(fused)) fused.does = Does::nothing;
      return;
    }
    std::vector<Source> sources;
    if (first.code == Code::duplicate) {
      ++at_;
      sources.push_back({From::stack, -1});
      fused.needs = 1;
    }
    for (std::optional<Source> source; sources.size() < 2 && (source = take_source());)
      sources.push_back(*source);
    const Instruction& user = code_[at_];
    const bool operates = user.code == Code::operate;
    const std::size_t taken = operates && !user.is_immediate ? arity(user.op) : 1;
    if (sources.size() > taken) {
      // The second is better left to whatever uses it.
      const bool is_used =
          user.code != Code::call && user.code != Code::other && code_[at_ + 1].code != Code::call;
      at_ -= is_used ? 1 : 0;
      return set_sources(fused, is_used ? Does::move : Does::push_both, sources[0], sources[is_used ? 0 : 1]);
    }
    const bool has_own = !sources.empty();
    while (sources.size() < taken) sources.insert(sources.begin(), {From::stack, -++fused.pops});
    if (first.code == Code::duplicate && fused.pops > 0) sources[0].index = -1;
    fused.needs = std::max(fused.needs, fused.pops);
    if (operates && user.is_immediate) sources.push_back(constant(user.value()));
    set_sources(fused, operates ? way_of(user.op).first : Does::move, sources.front(), sources.back());
    std::tie(fused.op, fused.results) = std::pair(user.op, way_of(user.op).second);
    at_ += operates ? 1 : 0;
    if (!take_destination(fused) && !operates && !has_own) fused.does = Does::nothing;
  }

  bool take_offer(Fused& fused) {
    const Instruction& offer = code_[at_];
    if (!program_.choices[offer.a].is_plain) return false;
    fused.to = To::offer;
    fused.a = offer.a;
    fused.b = offer.b == Program::no_slot ? constant(Value::of(0)).index : offer.b;
    ++at_;
    return true;
  }

  bool take_destination(Fused& fused) {
    const Instruction& user = code_[at_];
    fused.a = user.a;
    switch (user.code) {
      case Code::offer: return !user.is_immediate && take_offer(fused);
      case Code::store: fused.to = To::slot; break;
      case Code::store_temp: fused.to = To::temp; break;
      case Code::declare_temp: fused.to = To::new_temp; break;
      case Code::pop:
      case Code::drop: fused.to = To::nowhere; break;
      case Code::jump_if:
      case Code::jump_unless:
        fused.to = To::branch;
        fused.branches_if = user.code == Code::jump_if;
        fused.a = number_for(user.a);
        break;
      default: return false;
    }
    ++at_;
    return true;
  }

  void add_way_on(Fused& fused) {
    const Instruction& last = code_[at_];
    const bool is_first = at_ == fused.position && last.code != Code::mark;
    std::int32_t next = last.a;
    if (last.code == Code::leave || last.code == Code::finish) {
      fused.then = last.code == Code::leave ? Then::leave : Then::finish;
      fused.follows_return = program_.origin(at_).follows_return;
      return;
    }
    if (last.is_step && last.code == Code::jump) {
      fused.then = Then::step;
    } else if (last.is_step && last.code != Code::step) {
      fused.then = last.code == Code::call     ? Then::call
                   : last.code == Code::tunnel ? Then::tunnel
                                               : Then::fork;
      fused.frame_size = last.b;
      for (; last.code != Code::fork && code_[next].code == Code::declare_temp &&
             code_[next].a == fused.arguments && fused.arguments < UINT8_MAX;
           ++next)
        ++fused.arguments;
      number_for(at_ + 1);
    } else if (is_first || last.code == Code::other) {
      fused.then = Then::hand_over;
      if (last.has_target()) number_for(last.a);
      if (program_.falls_through(at_)) number_for(at_ + 1);
      return;
    } else {
      next = at_;
    }
    fused.next = number_for(next);
  }

  Program& program_;
  const std::vector<Instruction>& code_;
  std::map<std::pair<Type, std::int32_t>, std::int32_t> constants_;
  std::vector<std::int32_t> waiting_;  // positions
  std::int32_t at_ = 0;
};

}  // namespace

void fuse(Program& program) { Fuser(program).run(); }

}  // namespace oddsmith::ink::fast
