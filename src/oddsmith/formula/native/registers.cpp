#include "oddsmith/formula/native/registers.h"

#include <utility>

namespace oddsmith::formula::native {
namespace {

using Kind = Step::Kind;
constexpr std::uint32_t none = Step::none;

bool commutes(Kind kind) {
  return kind == Kind::add || kind == Kind::multiply || kind == Kind::equal || kind == Kind::both ||
         kind == Kind::either || kind == Kind::add_words || kind == Kind::multiply_words ||
         kind == Kind::multiply_even;
}

class Allocator {
 public:
  Allocator(const std::vector<Step>& steps, std::uint32_t registers, Emitter& emitter)
      : steps_(steps),
        emitter_(emitter),
        values_(steps.size()),
        later_reads_(steps.size()),
        held_(registers, none) {}

  std::uint32_t run() {
    for (auto id = static_cast<std::uint32_t>(steps_.size()); id-- > 0;) {
      if (!is_needed(id)) continue;
      const auto operands = steps_[id].used_operands();
      for (std::size_t i = 0; i < operands.size(); ++i) later_reads_[id][i] = values_[operands[i]].next_read;
      for (const std::uint32_t operand : operands) values_[operand].next_read = id;
    }
    for (std::uint32_t id = 0; id < steps_.size(); ++id) {
      if (is_needed(id) && !steps_[id].is_in_memory()) emit(id);
    }
    return slots_;
  }

 private:
  struct Value {
    std::uint32_t next_read = none;
    std::uint32_t in_register = none;
    std::uint32_t slot = none;
  };

  bool is_needed(std::uint32_t id) const { return steps_[id].has_effect() || values_[id].next_read != none; }
  bool is_held(std::uint32_t id) const { return values_[id].in_register != none; }
  bool has_copy(std::uint32_t id) const { return steps_[id].is_in_memory() || values_[id].slot != none; }

  Place place_of(std::uint32_t id, bool in_memory) {
    if (is_held(id) && !in_memory) return {Place::Kind::in_register, values_[id].in_register};
    if (!has_copy(id)) emitter_.spill(values_[id].in_register, values_[id].slot = slots_++);
    return steps_[id].is_in_memory() ? Place{Place::Kind::at_home, id}
                                     : Place{Place::Kind::on_stack, values_[id].slot};
  }

  // The operands of the step in hand are read next, so they are the last to give way.
  std::uint32_t take_register(std::uint32_t id) {
    const auto distance = [this](std::uint32_t held) -> std::uint64_t {
      if (held == none) return ~0ULL;
      const std::uint64_t wait = values_[held].next_read - now_;
      return has_copy(held) ? 2 * wait : wait;
    };
    const auto taken =
        static_cast<std::uint32_t>(std::ranges::max_element(held_, {}, distance) - held_.begin());
    if (const std::uint32_t old = std::exchange(held_[taken], id); old != none) {
      if (!has_copy(old)) emitter_.spill(taken, values_[old].slot = slots_++);
      values_[old].in_register = none;
    }
    return values_[id].in_register = taken;
  }

  void emit(std::uint32_t id) {
    now_ = id;
    Step step = steps_[id];
    if (commutes(step.kind) && !is_held(step.operands[0]) && is_held(step.operands[1]))
      std::swap(step.operands[0], step.operands[1]);
    const auto operands = step.used_operands();
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (step.takes_apart(i) || (i == 1 && !step.has_effect()) || is_held(operands[i])) continue;
      const Place from = place_of(operands[i], true);
      emitter_.load(take_register(operands[i]), from);
    }
    std::array<Place, 3> places;
    for (std::size_t i = 0; i < operands.size(); ++i) places[i] = place_of(operands[i], step.takes_apart(i));
    for (std::size_t i = 0; i < operands.size(); ++i) {
      Value& value = values_[steps_[id].operands[i]];
      value.next_read = later_reads_[id][i];
      if (value.next_read == none && value.in_register != none)
        held_[std::exchange(value.in_register, none)] = none;
    }
    emitter_.perform(step, step.has_effect() ? 0 : take_register(id), places);
  }

  const std::vector<Step>& steps_;
  Emitter& emitter_;
  std::vector<Value> values_;  // by step
  // By step: the next that reads each of its operands.
  std::vector<std::array<std::uint32_t, 3>> later_reads_;
  std::vector<std::uint32_t> held_;  // by register
  std::uint32_t now_ = 0, slots_ = 0;
};

}  // namespace

std::uint32_t allocate(const std::vector<Step>& steps, std::uint32_t registers, Emitter& emitter) {
  return Allocator(steps, registers, emitter).run();
}

}  // namespace oddsmith::formula::native
