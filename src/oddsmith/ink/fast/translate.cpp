// A script's instructions to the fast player's, one by one. Until tidy() has run, a target is a script's
// address.
#include <numeric>

#include "oddsmith/ink/fast/fuse.h"
#include "oddsmith/ink/fast/layout.h"
#include "oddsmith/ink/fast/tidy.h"
#include "oddsmith/ink/limits.h"

namespace oddsmith::ink::fast {
namespace {

class Translator {
 public:
  Translator(const Script& script, bool counts_lines) : script_(script), counts_lines_(counts_lines) {
    program_.script = &script;
    program_.containers.resize(script.containers.size());
    program_.choices.resize(script.choices.size());
    program_.spot_marks.resize(script.sources.size());
    std::iota(program_.spot_marks.begin(), program_.spot_marks.end(), static_cast<int>(script.places.size()));
    layout_ = lay_out(program_, counts_lines);
  }

  Program run() {
    for (std::size_t id = 0; id < script_.containers.size(); ++id)
      program_.containers[id].lands_on_choice = lands_on_choice(script_.containers[id]);
    std::vector<std::int32_t> positions;
    for (address_ = 0; address_ < std::ssize(script_.code); ++address_) {
      positions.push_back(static_cast<std::int32_t>(program_.code.size()));
      if (layout_.enters_place[address_]) mark_place(script_.place_at(address_));
      if (!layout_.is_dropped[address_]) add(script_.code[address_]);
    }
    // No thread gets here, but the last container's `skip` leads to it.
    positions.push_back(static_cast<std::int32_t>(program_.code.size()));
    --address_;
    emit(Code::finish);
    tidy(program_, std::move(positions));
    fuse(program_);
    return std::move(program_);
  }

 private:
  void emit(Instruction instruction) {
    program_.code.push_back(instruction);
    program_.origins.push_back(address_);
  }
  void emit(Code code, std::int32_t a = 0, std::int32_t b = 0) { emit({.code = code, .a = a, .b = b}); }
  void emit_push(Value value) { emit(Code::push, value.bits, static_cast<std::int32_t>(value.type)); }
  void emit_operator(Operator op) { emit({Code::operate, op}); }

  void mark_place(int place) {
    if (place == 0 || script_.places[place].is_function) return;
    emit(Code::mark, place);
    if (const std::optional<int> knot = script_.places[place].knot) emit(Code::mark, *knot);
  }

  bool is_counted(int container) const {
    const Program::Container& slots = program_.containers[container];
    return slots.visits != Program::no_slot || slots.last_turn != Program::no_slot;
  }

  void visit(int container) {
    const Program::Container& slots = program_.containers[container];
    if (slots.visits != Program::no_slot) emit(Code::visit, slots.visits);
    if (slots.last_turn != Program::no_slot) emit(Code::stamp, slots.last_turn);
  }

  std::vector<int> counted_by(Address from, int target) const {
    std::vector<int> counted;
    script_.for_each_entered(from, target, [&](int container) {
      if (is_counted(container)) counted.push_back(container);
    });
    return counted;
  }

  static bool is_passed_over(const ink::Instruction& instruction) {
    return instruction.op == Op::enter || instruction.op == Op::line;
  }

  bool lands_on_choice(const Script::Container& target) const {
    return target.begin != nowhere &&
           std::find_if_not(script_.code.begin() + target.begin, script_.code.end(), is_passed_over)->op ==
               Op::choice;
  }

  void add(const ink::Instruction& instruction) {
    const std::int32_t a = instruction.a;
    switch (instruction.op) {
      case Op::nop:
      case Op::begin_label:
      case Op::end_label: return;
      case Op::line: return counts_lines_ ? emit(Code::mark, program_.spot_marks[instruction.spot]) : void();
      case Op::text:
      case Op::glue:
      case Op::tag_start:
      case Op::tag_end:
      case Op::whole_tag: return instruction.may_be_in_string ? emit(Code::speak) : void();
      case Op::print: return emit(instruction.may_be_in_string ? Code::other : Code::drop);
      case Op::begin_string: return add_string();
      case Op::push: return emit_push(instruction.value());
      case Op::pop: return emit(Code::pop);
      case Op::duplicate: return emit(Code::duplicate);
      case Op::operate: return emit_operator(static_cast<Operator>(a));
      case Op::get_global: return emit(Code::load, a);
      case Op::set_global: return emit(Code::store, a);
      case Op::ref_global: return emit_push({Type::global_ref, a});
      case Op::get_temp: return emit(Code::load_temp, layout_.temps[address_]);
      case Op::set_temp: return emit(Code::store_temp, layout_.temps[address_]);
      case Op::declare_temp: return emit(Code::declare_temp, layout_.temps[address_]);
      case Op::ref_temp: return emit(Code::ref_temp, layout_.temps[address_]);
      case Op::visit_count: return emit(Code::load, program_.containers[a].visits);
      case Op::visit_index:
        emit(Code::load, program_.containers[instruction.container].visits);
        emit_push(Value::of(1));
        return emit_operator(Operator::subtract);
      case Op::enter: return visit(a);
      case Op::skip: return emit(Code::jump, a);
      case Op::external: return emit(Code::external, address_ + 2);
      case Op::return_function: return emit(Code::leave);
      case Op::choice: return add_choice(a);
      case Op::done:
      case Op::run_out: return emit(Code::finish);
      default:
        return is_divert(instruction.op) && !instruction.is_dynamic ? add_divert(instruction)
                                                                    : emit(Code::other);
    }
  }

  // Most strings are a few words with no logic, and are made once.
  void add_string() {
    const ink::Instruction& words = script_.code[address_ + 1];
    const Value text = {Type::string, words.a};
    if (words.op != Op::text || script_.code[address_ + 2].op != Op::end_string ||
        script_.heap.chars(text).size() >= bytes_per_step ||
        script_.heap.chars(text).find('\n') != std::string::npos) {
      return emit(Code::other);
    }
    emit_push(text);
    layout_.is_dropped[address_ + 1] = layout_.is_dropped[address_ + 2] = true;
  }

  void add_divert(const ink::Instruction& divert) {
    const Script::Container& target = script_.containers[divert.a];
    if (divert.op == Op::jump_if) emit(Code::jump_unless, address_ + 1);
    const std::vector<int> counted = counted_by(address_, divert.a);
    // A thread that runs out of steps here has not been counted there.
    if (divert.is_step && !counted.empty()) emit({.code = Code::step, .is_step = true});
    for (const int container : counted) visit(container);
    if (program_.containers[divert.a].lands_on_choice) emit(Code::note_origin);
    const Code code = divert.op == Op::call     ? Code::call
                      : divert.op == Op::tunnel ? Code::tunnel
                      : divert.op == Op::fork   ? Code::fork
                                                : Code::jump;
    emit({.code = code,
          .is_step = divert.is_step && counted.empty(),
          .a = target.entry(),
          .b = program_.frame_sizes[target.place]});
  }

  void add_choice(int number) {
    const Script::Choice& choice = script_.choices[number];
    const bool can_be_landed_on = is_passed_over(script_.code[address_ - 1]);
    const std::vector<int> counted = counted_by(address_, choice.target);
    const Program::Container& first = program_.containers[counted.empty() ? choice.target : counted[0]];
    program_.choices[number] = {script_.containers[choice.target].entry(), script_.place_at(address_),
                                !choice.has(choice_flag::fallback) && !can_be_landed_on,
                                counted.empty() ? Program::no_slot : first.visits,
                                counted.size() > 1 || first.last_turn != Program::no_slot};
    emit({.code = Code::offer,
          .is_immediate = !choice.has(choice_flag::condition),
          .a = number,
          .b = choice.has(choice_flag::once_only) ? program_.containers[choice.target].visits
                                                  : Program::no_slot});
  }

  const Script& script_;
  bool counts_lines_;
  Program program_;
  Layout layout_;
  Address address_ = 0;
};

}  // namespace

bool Program::falls_through(std::int32_t position) const {
  const Code last = code[position].code;
  if (last != Code::other) return last != Code::jump && last != Code::leave && last != Code::finish;
  const Op op = origin(position).op;
  return op != Op::jump && op != Op::return_tunnel && op != Op::end;
}

Program translate(const Script& script, bool counts_lines) { return Translator(script, counts_lines).run(); }

}  // namespace oddsmith::ink::fast
