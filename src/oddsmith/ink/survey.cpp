#include "oddsmith/ink/survey.h"

#include <utility>

#include "oddsmith/ink/output.h"

namespace oddsmith::ink {
namespace {

void find_values(Script& script) {
  const auto note = [&script](Value value) {
    if (value.type == Type::target) script.containers[value.bits].is_value = true;
  };
  for (const Instruction& instruction : script.code) {
    if (instruction.op == Op::push) note(instruction.value());
  }
  for (const Script::Variable& variable : script.variables) note(variable.start);
}

void find_steps(Script& script) {
  // [a]: the first instruction from a on that does something.
  std::vector<Address> landings(script.code.size() + 1);
  for (auto address = static_cast<Address>(script.code.size()); address-- > 0;) {
    const Instruction& instruction = script.code[address];
    const bool is_idle = instruction.op == Op::nop || instruction.op == Op::enter;
    landings[address] = instruction.op == Op::skip ? landings[instruction.a]
                        : is_idle                  ? landings[address + 1]
                                                   : address;
  }
  for (Address address = 0; Instruction & instruction : script.code) {
    const bool is_plain =
        (instruction.op == Op::jump || instruction.op == Op::jump_if) && !instruction.is_dynamic;
    instruction.is_step =
        is_plain ? landings[script.containers[instruction.a].entry()] <= address : is_divert(instruction.op);
    ++address;
  }
}

void find_strings(Script& script) {
  std::vector<std::vector<Address>> by_place(script.places.size());
  std::vector<Address> waiting;
  for (Address address = 0, open = 0; address < std::ssize(script.code); ++address) {
    by_place[script.place_at(address)].push_back(address);
    if (script.code[address].op == Op::begin_string) ++open;
    script.code[address].may_be_in_string = open > 0;
    if (open > 0) waiting.push_back(address);
    if (script.code[address].op == Op::end_string) --open;
  }
  const auto spread_to = [&](const Script::Container& container) {
    for (const Address address : std::exchange(by_place[container.place], {})) {
      if (!std::exchange(script.code[address].may_be_in_string, true)) waiting.push_back(address);
    }
  };
  for (bool reaches_values = false; !waiting.empty();) {
    const Instruction& instruction = script.code[waiting.back()];
    waiting.pop_back();
    if (!is_divert(instruction.op)) continue;
    if (!instruction.is_dynamic) {
      const Script::Container& target = script.containers[instruction.a];
      if (instruction.op == Op::call || !script.code[target.entry()].may_be_in_string) spread_to(target);
    } else if (!std::exchange(reaches_values, true)) {
      for (const Script::Container& container : script.containers) {
        if (container.is_value) spread_to(container);
      }
    }
  }
}

// A function is called or returns. So does one that nobody uses, if it has no other way out.
void find_functions(Script& script) {
  std::vector<bool> is_story(script.places.size());
  for (Address address = 0; const Instruction& instruction : script.code) {
    const int place = script.place_at(address++);
    const bool is_static = is_divert(instruction.op) && !instruction.is_dynamic;
    const Script::Container* target = is_static ? &script.containers[instruction.a] : nullptr;
    if (instruction.op == Op::return_function) script.places[place].is_function = true;
    if (instruction.op == Op::call) {
      if (is_static) script.places[target->place].is_function = true;
    } else if (is_static && (target->place != place || instruction.is_step)) {
      is_story[place] = is_story[target->place] = true;
    } else if (instruction.is_dynamic || (instruction.op >= Op::return_tunnel && instruction.op <= Op::end)) {
      is_story[place] = true;
    }
  }
  const auto calls_variable = [](const Instruction& call) { return call.op == Op::call && call.is_dynamic; };
  const bool values_may_be_called = std::ranges::any_of(script.code, calls_variable);
  for (const Script::Container& container : script.containers) {
    if (container.is_value && !values_may_be_called) is_story[container.place] = true;
  }
  for (std::size_t place = 0; place < script.places.size(); ++place) {
    if (const auto knot = script.places[place].knot) is_story[place] = is_story[*knot] = true;
  }
  for (std::size_t place = 1; place < script.places.size(); ++place)
    script.places[place].is_function = script.places[place].is_function || !is_story[place];
  script.places[0].is_function = false;
}

// The words that are directly in the container, with a mark for whatever else it shows.
void add_words(const Script& script, int container, Address begin, Address end, std::string& text) {
  constexpr std::string_view unknown = "…";
  bool is_in_tag = false;
  for (Address address = begin; address < end; ++address) {
    const Instruction& instruction = script.code[address];
    if (instruction.op == Op::tag_start || instruction.op == Op::tag_end)
      is_in_tag = instruction.op == Op::tag_start;
    if (is_in_tag || instruction.may_be_in_string) continue;
    if (instruction.op == Op::text && instruction.container == container) {
      text += script.heap.chars({Type::string, instruction.a});
    } else if ((instruction.op == Op::text || instruction.op == Op::print) && !text.ends_with(unknown)) {
      text += unknown;
    }
  }
}

void name_choices(Script& script) {
  for (Script::Choice& choice : script.choices) {
    const int own = script.code[choice.address].container;
    for (Address address = choice.begin; address < choice.address; ++address) {
      const Instruction& instruction = script.code[address];
      if (instruction.op != Op::jump || instruction.is_dynamic || instruction.container != own) continue;
      const Script::Container& start = script.containers[instruction.a];
      if (start.parent == own && start.begin > choice.address)
        add_words(script, instruction.a, start.begin, start.end, choice.text);
    }
    add_words(script, own, choice.begin, choice.address, choice.text);
    choice.text = tidied(choice.text);
  }
}

}  // namespace

void survey(Script& script) {
  find_values(script);
  find_steps(script);
  find_strings(script);
  find_functions(script);
  name_choices(script);
}

}  // namespace oddsmith::ink
