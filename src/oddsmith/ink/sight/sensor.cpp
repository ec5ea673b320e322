#include "oddsmith/ink/sight/sensor.h"

#include "oddsmith/base/error.h"
#include "oddsmith/ink/exact/uses.h"
#include "oddsmith/random/splitmix64.h"

namespace oddsmith::ink::sight {
namespace {

using exact::Liveness;
using fast::frame_header;
using fast::Program;

constexpr std::size_t most_senses = 1000;
constexpr std::int32_t most_temps = 48, argument_count = 6, operand_count = 4, deepest_frame = 6;
constexpr double endless = std::numeric_limits<double>::infinity();

std::uint32_t mixed(std::uint32_t hash, std::uint32_t more) {
  return static_cast<std::uint32_t>(SplitMix64(std::uint64_t{hash} << 32 | more)());
}

// What is no number gets a small one from its content, as its place in the heap differs between workers.
float number_for(Value value, const Heap& heap) {
  if (value.is_number()) return value.real();
  std::uint32_t hash = 0;
  if (value.type == Type::list) {
    const std::span<const ItemId> items = heap.items(value);
    if (items.size() == 1) return static_cast<float>(heap.catalogue()[items[0]].value);
    for (const ItemId item : items) hash += mixed(0, item);
  } else if (value.type == Type::string) {
    const std::string_view text = heap.chars(value);
    for (const char letter : text.substr(text.size() - std::min<std::size_t>(text.size(), 64)))
      hash = hash * 31 + static_cast<unsigned char>(letter);
  } else if (value.type == Type::target) {
    hash = value.bits + 1;
  }
  return hash == 0 ? 0 : static_cast<float>(1 + mixed(hash, 0) % 59);
}

}  // namespace

Sensor::Sensor(const Program& program, const Start& start)
    : program_(program), probes_(program.slots.size()) {
  const Script& script = *program.script;
  all_live_.resize(program.slots.size() + 2 + std::ranges::max(program.frame_sizes), true);
  Liveness::Bits ever_live = all_live_;
  try {
    ever_live = liveness_.emplace(program).measured();
    for (std::int32_t position = 0; position < std::ssize(program.code); ++position)
      ever_live |= liveness_->from(position);
  } catch (const Error&) {
    liveness_.reset();
  }
  const Catalogue& catalogue = start.heap.catalogue();
  places_in_lists_.resize(catalogue.size());
  for (int list = 0; list < catalogue.lists().size(); ++list) {
    for (std::int32_t place = 0; const ItemId item : catalogue.members(list))
      places_in_lists_[item] = place++;
  }

  const auto makes_fraction = [](const fast::Instruction& instruction) {
    return (instruction.code == fast::Code::push || instruction.is_immediate) &&
           instruction.value().type == Type::real;
  };
  const bool is_whole = std::ranges::none_of(program.code, makes_fraction);
  temp_count_ = std::min(program.frame_sizes[0], most_temps);
  for (int temp = 0; temp < temp_count_; ++temp)
    add_sense(fmt::format("temp {}", temp), -endless, endless, is_whole);
  first_argument_ = temp_count_;
  first_operand_ = first_argument_ + argument_count;
  for (int i = 0; i < argument_count; ++i)
    add_sense(fmt::format("argument {}", i), -endless, endless, is_whole);
  for (int i = 0; i < operand_count; ++i)
    add_sense(fmt::format("operand {}", i), -endless, endless, is_whole);
  for (std::size_t id = 0; id < script.variables.size(); ++id) {
    if (script.variables[id].kind == Script::Variable::Kind::global && ever_live[id])
      add_variable(id, start.variables[id], start.heap, is_whole);
  }
  add_counts(start, ever_live);
}

std::int32_t Sensor::add_sense(std::string name, double low, double high, bool is_whole) {
  senses_.push_back({std::move(name), low, high, is_whole});
  return static_cast<std::int32_t>(senses_.size() - 1);
}

// A list has a sense for each item that it is likely to hold, after one for all that it is.
void Sensor::add_variable(std::size_t id, Value start, const Heap& heap, bool is_whole) {
  if (senses_.size() >= most_senses) return;
  const std::string& name = program_.script->variables[id].name;
  const bool may_be_fraction = start.type == Type::real || (start.type == Type::integer && !is_whole);
  Probe& probe = probes_[id] = {Probe::Kind::value, add_sense(name, -endless, endless, !may_be_fraction)};
  if (start.type != Type::list) return;
  const Catalogue& catalogue = heap.catalogue();
  const std::vector<ListId> origins = heap.origins(start);
  probe.kind = Probe::Kind::items;
  probe.senses_of_lists.assign(catalogue.lists().size(), none);
  for (int list = 0; list < catalogue.lists().size(); ++list) {
    const std::vector<ItemId>& members = catalogue.members(list);
    const bool is_likely = origins.empty() || std::ranges::count(origins, list) > 0;
    if (!is_likely || senses_.size() + members.size() > (origins.empty() ? most_senses / 2 : most_senses))
      continue;
    probe.senses_of_lists[list] = static_cast<std::int32_t>(senses_.size());
    for (const ItemId item : members) add_sense(name + " ? " + catalogue[item].name, 0, 1);
  }
}

void Sensor::add_counts(const Start& start, const Liveness::Bits& ever_live) {
  const Script& script = *program_.script;
  const exact::Caps caps = exact::caps_of(program_, start.is_shipped || script.has(Op::seed_random));
  turn_cap_ = caps.turns;
  if (turn_cap_ > 0) turn_sense_ = add_sense("TURNS()", 0, turn_cap_);
  const auto is_shown = [&](std::int32_t slot) {
    return slot != Program::no_slot && ever_live[slot] && senses_.size() < most_senses;
  };
  for (int id = 0; const Program::Container& container : program_.containers) {
    if (const std::int32_t slot = container.visits; is_shown(slot)) {
      const std::int32_t cap = caps.periods[slot] > 0 ? caps.periods[slot] : caps.counts[slot];
      if (cap > 0)
        probes_[slot] = {Probe::Kind::count, add_sense(script.path_of(id), 0, cap), cap, caps.periods[slot]};
    }
    if (is_shown(container.last_turn)) {
      const std::int32_t sense =
          add_sense("TURNS_SINCE(" + script.path_of(id) + ")", 0, caps.turns_since + 1.0);
      probes_[container.last_turn] = {Probe::Kind::last_turn, sense, caps.turns_since};
    }
    ++id;
  }
  for (std::size_t shuffle = 0; shuffle < script.shuffles.size(); ++shuffle) {
    const std::int32_t first = program_.dealt[shuffle], count = script.shuffles[shuffle].count;
    for (std::int32_t element = 0; element < count && is_shown(first); ++element) {
      const std::int32_t sense = add_sense(fmt::format("shuffle {} dealt {}", shuffle, element), 0, 1);
      Probe& probe = probes_[first + element / 32];
      probe = {Probe::Kind::dealt, sense - probe.cap, probe.cap + 1};
    }
  }
}

void Sensor::read_slot(const Probe& probe, Value value, const fast::Machine& machine,
                       std::span<float> values) const {
  switch (probe.kind) {
    case Probe::Kind::unseen: return;
    case Probe::Kind::items:
      for (const ItemId item : machine.heap.items(value.type == Type::list ? value : Heap::no_items)) {
        const std::int32_t first = probe.senses_of_lists[machine.heap.catalogue()[item].list];
        if (first != none) values[first + places_in_lists_[item]] = 1;
      }
      [[fallthrough]];
    case Probe::Kind::value: values[probe.sense] = number_for(value, machine.heap); return;
    case Probe::Kind::count:
      values[probe.sense] =
          static_cast<float>(probe.period > 0 ? value.bits % probe.period : std::min(value.bits, probe.cap));
      return;
    case Probe::Kind::last_turn:
      values[probe.sense] = static_cast<float>(std::min(machine.state.turn - value.bits, probe.cap)) + 1;
      return;
    case Probe::Kind::dealt:
      for (std::int32_t element = 0; element < probe.cap; ++element)
        values[probe.sense + element] = static_cast<float>(value.bits >> element & 1);
  }
}

void Sensor::read_slots(const fast::Machine& machine, const Liveness::Bits& live,
                        std::span<float> values) const {
  const std::span<const Value> slots = machine.state.slots.items();
  const auto read_each = [&](std::size_t first, std::size_t end) {
    for (std::size_t slot = first; slot < end; ++slot) {
      if (slots[slot] != program_.slots[slot] && live[slot])
        read_slot(probes_[slot], slots[slot], machine, values);
    }
  };
  // Most counts are still as they were at the start, when they show as 0.
  constexpr std::size_t block = 4;
  std::size_t first = 0;
  for (; first + block <= slots.size(); first += block) {
    if (std::memcmp(&slots[first], &program_.slots[first], block * sizeof(Value)) != 0)
      read_each(first, first + block);
  }
  read_each(first, slots.size());
}

// Shows the temps of the innermost function, and of the knot that it was called from. Returns a hash of where
// the innermost calls return to.
std::uint32_t Sensor::read_frames(const fast::Machine& machine, std::span<const Value> stack,
                                  std::uint32_t base, const Liveness::Bits& live,
                                  std::span<float> values) const {
  const std::size_t first_bit = program_.slots.size() + 2;
  std::uint32_t hash = 0;
  bool has_shown_knot = false;
  for (std::size_t top = stack.size(), depth = 0; depth < deepest_frame;
       base = stack[base - 1].bits, ++depth) {
    const bool is_function = stack[base - 2].type == Type::function_frame;
    if (is_function ? depth == 0 : !std::exchange(has_shown_knot, true)) {
      const std::size_t count = std::min<std::size_t>(top - base, is_function ? argument_count : temp_count_);
      for (std::size_t temp = 0; temp < count; ++temp) {
        if (live[first_bit + temp])
          values[(is_function ? first_argument_ : first_temp_) + temp] =
              number_for(stack[base + temp], machine.heap);
      }
    }
    if (base == frame_header) break;
    // A story that never leaves its tunnels would have no end of points.
    if (is_function || depth < 2) hash = mixed(hash, stack[base - 2].bits);
    top = base - frame_header;
  }
  return hash;
}

std::uint32_t Sensor::read(const fast::Machine& machine, const Question& question, std::span<float> values,
                           Room& room) const {
  const fast::State& state = machine.state;
  const Script& script = *program_.script;
  std::ranges::fill(values, 0);
  Liveness::Bits& live = room.live = liveness_ ? liveness_->measured() : all_live_;
  const auto add_live = [&](std::span<const Value> stack, std::uint32_t base, std::int32_t position) {
    if (liveness_) liveness_->add_live(live, stack, base, position);
  };
  const auto add_hold = [&](const fast::Hold& hold, std::int32_t position) {
    room.stack = state.stack;
    state.restore_stack(hold, room.stack);
    add_live(room.stack.items(), hold.base, position);
  };
  auto point = static_cast<std::uint32_t>(question.kind);
  if (question.kind == Question::Kind::none) {
    point = mixed(mixed(point, static_cast<std::uint32_t>(machine.stop.kind)), machine.stop.place);
  } else {
    for (const fast::Hold& offer : state.offers.items())
      add_hold(offer, program_.choices[offer.number].entry);
  }
  if (question.kind == Question::Kind::choice) {
    // The point is the weave of the last choice, whichever of its choices are open.
    const fast::Hold& last = state.offers.items().back();
    point = mixed(mixed(point, script.containers[script.choices[last.number].target].parent),
                  read_frames(machine, room.stack.items(), last.base, live, values));
  } else if (question.kind != Question::Kind::none) {
    for (const fast::Hold& fallback : state.fallbacks.items())
      add_hold(fallback, program_.choices[fallback.number].entry);
    for (const fast::Hold& fork : state.forks.items()) add_hold(fork, fork.number);
    add_live(state.stack.items(), state.base, state.position - 1);
    point = mixed(mixed(point, state.position),
                  read_frames(machine, state.stack.items(), state.base, live, values));
    for (std::uint32_t i = 0; i < std::min<std::uint32_t>(state.operands.size, operand_count); ++i)
      values[first_operand_ + i] = number_for(state.operands[state.operands.size - 1 - i], machine.heap);
  }
  read_slots(machine, live, values);
  if (turn_sense_ != none && live[probes_.size()])
    values[turn_sense_] = static_cast<float>(std::min(state.turn, turn_cap_));
  return point;
}

}  // namespace oddsmith::ink::sight
