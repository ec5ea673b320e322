#include "oddsmith/ink/fast/clues.h"

#include <fmt/format.h>

namespace oddsmith::ink::fast {
namespace {

using threads::Guard;
using Tie = threads::Clue::Tie;

Value value_of_term(const Term& term, const State& state, Heap& heap) {
  switch (term.kind) {
    case Term::Kind::slot: return state.slots[term.index];
    case Term::Kind::temp:
      return frame_header + term.index < state.stack.size ? state.stack[frame_header + term.index] : Value();
    case Term::Kind::operation:
      return apply(term.op, value_of_term(term.args.front(), state, heap),
                   value_of_term(term.args.back(), state, heap), heap);
    default: return term.value;
  }
}

std::vector<std::vector<int>> place_sources(const Script& script) {
  std::vector<std::vector<int>> sources(script.places.size());
  for (Address address = 0; const ink::Instruction& instruction : script.code) {
    const int place = script.place_at(address++);
    const bool names_target = instruction.op == Op::push && instruction.value().type == Type::target;
    if (!names_target && (!is_divert(instruction.op) || instruction.is_dynamic)) continue;
    const int target = script.containers[instruction.a].place;
    if (target != place) sources[target].push_back(place);
    if (instruction.op == Op::call || instruction.op == Op::tunnel) sources[place].push_back(target);
  }
  return sources;
}

class TermFinder {
 public:
  TermFinder(const Program& program, const Start& start, threads::Terrain& terrain)
      : program_(program),
        script_(*program.script),
        start_(start),
        terrain_(terrain),
        first_clue_(terrain.clues.size()),
        names_(program.slots.size()),
        is_written_(script_.variables.size()) {
    for (std::size_t id = 0; id < script_.variables.size(); ++id) names_[id] = script_.variables[id].name;
    for (std::size_t id = 0; const Script::Container& counted : script_.containers) {
      const std::int32_t slot = program.containers[id++].visits;
      if (slot != Program::no_slot)
        names_[slot] = counted.is_place ? script_.places[counted.place].name : counted.label;
    }
    for (const ink::Instruction& instruction : script_.code) {
      if ((instruction.op == Op::set_global || instruction.op == Op::ref_global) &&
          instruction.container != script_.declarations)
        is_written_[instruction.a] = true;
    }
  }

  // Those of the nearest places come first.
  void add_conditions(const std::vector<float>& distances) {
    std::vector<std::pair<float, Term>> conditions;
    std::vector<Term> operands;
    for (Address address = 0; const ink::Instruction& instruction : script_.code) {
      const float distance = distances[script_.place_at(address++)];
      const bool tests =
          instruction.op == Op::jump_if ||
          (instruction.op == Op::choice && script_.choices[instruction.a].has(choice_flag::condition));
      if (tests && !operands.empty()) conditions.emplace_back(distance, operands.back());
      follow(instruction, operands);
    }
    std::ranges::stable_sort(conditions, {}, &std::pair<float, Term>::first);
    for (const auto& [distance, condition] : conditions) {
      const Tie tie = distance <= 1 ? Tie::direct : Tie::indirect;
      // Some room is left for the variables.
      if (terms_.size() < threads::Terrain::most_clues * 2 / 3)
        terrain_.add_gate(text_of(condition), tie, guard_of(condition, tie));
    }
  }

  std::vector<Term> with_the_other_variables() {
    constexpr std::int32_t most_temps = 8;
    for (std::int32_t id = 0; id < std::ssize(script_.variables); ++id) {
      if (is_written_[id] && start_.variables[id].type <= Type::list)
        clue_of({.kind = Term::Kind::slot, .index = id}, Tie::none);
    }
    const std::int32_t temps = program_.frame_sizes[script_.containers[start_.container].place];
    for (std::int32_t temp = 0; temp < std::min(temps, most_temps); ++temp)
      clue_of({.kind = Term::Kind::temp, .index = temp}, Tie::none);
    return std::move(terms_);
  }

 private:
  // What it cannot follow empties the operands, and one that is missing is unknown.
  void follow(const ink::Instruction& instruction, std::vector<Term>& operands) const {
    constexpr std::size_t most_nodes = 200;
    if (instruction.op == Op::push) {
      operands.push_back({Term::Kind::value, instruction.value()});
    } else if (instruction.op == Op::get_global && !is_written_[instruction.a]) {
      operands.push_back({Term::Kind::value, start_.variables[instruction.a]});
    } else if (instruction.op == Op::get_global || instruction.op == Op::visit_count) {
      const std::int32_t slot =
          instruction.op == Op::get_global ? instruction.a : program_.containers[instruction.a].visits;
      operands.push_back(slot == Program::no_slot ? Term() : Term{.kind = Term::Kind::slot, .index = slot});
    } else if (instruction.op == Op::get_temp || instruction.op == Op::turns) {
      operands.emplace_back();
    } else if (instruction.op == Op::random && operands.size() >= 2) {
      operands.pop_back();
      operands.back() = {};
    } else if (instruction.op == Op::operate) {
      Term operation = {.kind = Term::Kind::operation, .op = static_cast<Operator>(instruction.a)};
      operation.args.resize(arity(operation.op));
      for (std::size_t i = operation.args.size(); i-- > 0 && !operands.empty(); operands.pop_back())
        operation.args[i] = std::move(operands.back());
      const bool is_too_large = count_of(operation, Term::Kind::operation) > most_nodes;
      operands.push_back(is_too_large ? Term() : std::move(operation));
    } else if (instruction.op != Op::nop && instruction.op != Op::line) {
      operands.clear();
    }
  }

  static std::size_t count_of(const Term& term, Term::Kind kind) {
    std::size_t count = term.kind == kind ? 1 : 0;
    for (const Term& arg : term.args) count += count_of(arg, kind);
    return count;
  }

  std::string text_of(const Term& term) const {
    const auto part = [&](const Term& arg) {
      return arg.args.size() == 2 && arg.op != term.op ? "(" + text_of(arg) + ")" : text_of(arg);
    };
    if (term.kind == Term::Kind::value && term.value.type <= Type::target)
      return script_.text_of(term.value, start_.heap);
    if (term.kind == Term::Kind::slot) return names_[term.index];
    if (term.kind == Term::Kind::temp) return "temps and parameters";
    if (term.args.size() == 1) return fmt::format("{}({})", operator_name(term.op), text_of(term.args[0]));
    return term.args.empty()
               ? "..."
               : fmt::format("{} {} {}", part(term.args[0]), operator_name(term.op), part(term.args[1]));
  }

  std::optional<std::size_t> clue_of(const Term& term, Tie tie) {
    const std::size_t clue = std::ranges::find(terms_, term) - terms_.begin();
    if (clue < terms_.size()) return first_clue_ + clue;
    if (clue == threads::Terrain::most_clues) return std::nullopt;
    terms_.push_back(term);
    const bool is_variable = term.kind == Term::Kind::slot && term.index < std::ssize(start_.variables);
    terrain_.clues.push_back(
        {text_of(term), tie, is_variable && start_.variables[term.index].type == Type::boolean});
    return first_clue_ + clue;
  }

  // With no parts if it says nothing of the state.
  Guard guard_of(const Term& term, Tie tie) {
    const auto is = [&](Operator op) { return term.kind == Term::Kind::operation && term.op == op; };
    if (is(Operator::opposite)) return guard_of(term.args[0], tie).negated();
    if (is(Operator::both) || is(Operator::either))
      return Guard::of_parts(is(Operator::both), {guard_of(term.args[0], tie), guard_of(term.args[1], tie)});
    if (count_of(term, Term::Kind::unknown) > 0 || count_of(term, Term::Kind::slot) == 0) return {};
    constexpr std::array relations = {Guard::Kind::equal,   Guard::Kind::unequal, Guard::Kind::less,
                                      Guard::Kind::greater, Guard::Kind::at_most, Guard::Kind::at_least};
    Guard atom = {Guard::Kind::unequal};
    Term side = term;
    if (term.kind == Term::Kind::operation && term.op >= Operator::equal && term.op <= Operator::at_least &&
        std::ranges::all_of(term.args, std::bind_front(&TermFinder::seems_a_number, this))) {
      atom.kind = relations.at(static_cast<std::size_t>(term.op) - static_cast<std::size_t>(Operator::equal));
      side.op = Operator::subtract;
      if (term.args[1].kind == Term::Kind::value) {
        side = term.args[0];
        atom.bound = term.args[1].value.number();
      }
    }
    const std::optional<std::size_t> clue = clue_of(side, tie);
    atom.clue = clue.value_or(0);
    return clue ? atom : Guard();
  }

  bool seems_a_number(const Term& term) const {
    if (term.kind == Term::Kind::slot)
      return term.index >= std::ssize(start_.variables) || start_.variables[term.index].is_number();
    if (term.kind != Term::Kind::operation) return term.value.is_number();
    return term.op == Operator::list_count || term.op == Operator::list_value || seems_a_number(term.args[0]);
  }

  const Program& program_;
  const Script& script_;
  const Start& start_;
  threads::Terrain& terrain_;
  std::size_t first_clue_;
  std::vector<std::string> names_;  // by slot
  std::vector<bool> is_written_;    // by variable
  std::vector<Term> terms_;
};

}  // namespace

float Term::number_in(const State& state, Heap& heap) const try {
  const Value result = value_of_term(*this, state, heap);
  if (result.type == Type::list) return static_cast<float>(heap.items(result).size());
  return result.is_number() ? result.real() : 0;
} catch (const Fault&) {
  return 0;
}

std::vector<Term> find_clues(const Program& program, const Start& start, const threads::Expectation& goal,
                             threads::Terrain& terrain) {
  const Script& script = *program.script;
  const bool has_place = goal.verb && *goal.verb != threads::start_verb;
  const std::vector<float> distances =
      threads::distances_to(has_place ? std::vector{*goal.verb} : std::vector<int>(), place_sources(script));
  for (const Program::Choice& choice : program.choices) terrain.distances.push_back(distances[choice.place]);
  for (const Address origin : program.origins)
    terrain.distances.push_back(distances[script.place_at(origin)]);
  TermFinder finder(program, start, terrain);
  finder.add_conditions(distances);
  return finder.with_the_other_variables();
}

}  // namespace oddsmith::ink::fast
