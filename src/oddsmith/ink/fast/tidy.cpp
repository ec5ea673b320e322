#include "oddsmith/ink/fast/tidy.h"

#include <ranges>

namespace oddsmith::ink::fast {
namespace {

class Tidier {
 public:
  Tidier(Program& program, std::vector<std::int32_t> positions)
      : program_(program), code_(program.code), positions_(std::move(positions)) {}

  void run() {
    constexpr int most_rounds = 8;
    for (int round = 0, size = 0; round < most_rounds && size != std::ssize(code_); ++round) {
      size = static_cast<int>(code_.size());
      shorten_jumps();
      find_what_runs();
      compact();
      find_what_runs();
      join_pairs();
      compact();
    }
    for (Instruction& instruction : code_) {
      if (instruction.has_target()) instruction.a = positions_[instruction.a];
    }
    for (Program::Choice& choice : program_.choices) choice.entry = positions_[choice.entry];
    for (std::size_t id = 0; id < program_.containers.size(); ++id) {
      const Script::Container& container = program_.script->containers[id];
      if (container.begin == nowhere) continue;
      program_.containers[id].begin = positions_[container.begin];
      program_.containers[id].entry = positions_[container.entry()];
    }
    number_marks();
  }

 private:
  // Without gaps, as each thread ends by adding them all up. A spot that cannot be reached gets the next,
  // which is never set.
  void number_marks() {
    const auto first = static_cast<std::int32_t>(program_.script->places.size());
    std::vector<std::int32_t> numbers(program_.spot_marks.size(), first);
    std::int32_t count = first + 1;
    for (Instruction& instruction : code_) {
      if (instruction.code == Code::mark && instruction.a >= first)
        instruction.a = numbers[instruction.a - first] = count++;
    }
    std::vector<std::int32_t> shared = program_.spot_marks;
    for (std::size_t spot = 0; std::int32_t& mark : shared) {
      while (shared[mark - first] != mark) mark = shared[mark - first];
      program_.spot_marks[spot++] = numbers[mark - first];
    }
    program_.mark_count = count;
  }

  static bool is_bare_jump(const Instruction& instruction) {
    return instruction.code == Code::jump && !instruction.is_step;
  }

  // A jump that is no step leads forward, so going backwards finds its target shortened already.
  void shorten_jumps() {
    for (Instruction& instruction : code_ | std::views::reverse) {
      if (!instruction.has_target()) continue;
      if (const Instruction& next = code_[positions_[instruction.a]]; is_bare_jump(next))
        instruction.a = next.a;
    }
  }

  void find_what_runs() {
    is_kept_.assign(code_.size(), false);
    is_target_.assign(code_.size(), false);
    std::vector<std::int32_t> waiting;
    const auto lead_to = [&](Address address) {
      is_target_[positions_[address]] = true;
      waiting.push_back(positions_[address]);
    };
    const Script& script = *program_.script;
    for (const Script::Container& container : script.containers) {
      if (container.is_value || container.is_place) lead_to(container.begin), lead_to(container.entry());
    }
    for (const int measure : script.measures) lead_to(script.containers[measure].begin);
    for (const Program::Choice& choice : program_.choices) lead_to(choice.entry);
    lead_to(static_cast<Address>(script.code.size()));
    while (!waiting.empty()) {
      std::int32_t position = waiting.back();
      waiting.pop_back();
      for (; !is_kept_[position]; ++position) {
        is_kept_[position] = true;
        if (code_[position].has_target()) lead_to(code_[position].a);
        if (!program_.falls_through(position)) break;
      }
    }
  }

  void join_pairs() {
    const auto first_line = static_cast<std::int32_t>(program_.script->places.size());
    for (std::int32_t at = 0; at + 1 < std::ssize(code_); ++at) {
      if (!is_kept_[at]) continue;
      Instruction &first = code_[at], &second = code_[at + 1];
      if (is_bare_jump(first) && positions_[first.a] == at + 1) is_kept_[at] = false;
      if (is_target_[at + 1] || !is_kept_[at]) continue;
      if (first.code == Code::jump_unless && is_bare_jump(second) && positions_[first.a] == at + 2) {
        first = {.code = Code::jump_if, .a = second.a};
        is_kept_[at + 1] = false;
      } else if ((first.code == Code::push || first.code == Code::load) &&
                 (second.code == Code::pop || second.code == Code::drop)) {
        is_kept_[at] = is_kept_[at + 1] = false;
      } else if (first.code == Code::push && second.code == Code::operate && arity(second.op) == 2 &&
                 !second.is_immediate) {
        second = {second.code, second.op, true, false, first.a, first.b};
        is_kept_[at] = false;
      } else if (first.code == Code::mark && second.code == Code::mark && first.a >= first_line &&
                 second.a >= first_line) {
        program_.spot_marks[second.a - first_line] = first.a;
        second.a = first.a;
        is_kept_[at] = false;
      }
    }
  }

  void compact() {
    std::vector<std::int32_t> moved(code_.size());
    std::size_t kept = 0;
    for (std::size_t position = 0; position < code_.size(); ++position) {
      moved[position] = static_cast<std::int32_t>(kept);
      if (!is_kept_[position]) continue;
      code_[kept] = code_[position];
      program_.origins[kept++] = program_.origins[position];
    }
    code_.resize(kept);
    program_.origins.resize(kept);
    for (std::int32_t& position : positions_) position = moved[position];
  }

  Program& program_;
  std::vector<Instruction>& code_;
  std::vector<std::int32_t> positions_;
  std::vector<bool> is_kept_, is_target_;
};

}  // namespace

void tidy(Program& program, std::vector<std::int32_t> positions) {
  Tidier(program, std::move(positions)).run();
}

}  // namespace oddsmith::ink::fast
