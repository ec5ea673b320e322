// The fast player. It asks the same questions as the plain one, and stops in the same way.
#pragma once

#include "oddsmith/ink/fast/program.h"
#include "oddsmith/ink/fast/state.h"
#include "oddsmith/ink/output.h"
#include "oddsmith/ink/play.h"

namespace oddsmith::ink::fast {

class Machine {
 public:
  static constexpr std::size_t mark_block = 32;  // there is room for whole blocks of marks

  // Both must outlive it. It is then at the start.
  Machine(const Program& program, const Start& start);

  // Plays on to the next question.
  Question run();
  void answer(const Question& question, std::uint32_t number);
  void choose(std::uint32_t offer);
  // Goes back to a state, which must be of this heap. Its strings are begun with `output`.
  void restore(const State& earlier, const Output& earlier_output);

  // The value of a measure, which is not finite if it is no number. It leaves only the slots as they were.
  template <class Answer>
  double evaluate(int container, const Answer& answer_to) {
    begin_evaluating(container);
    for (Question question;
         (question = run()).kind != Question::Kind::none && question.kind != Question::Kind::choice;)
      answer(question, answer_to(question));
    return end_evaluating();
  }

  // Values made so far are never renumbered, so that states which have them can be restored.
  void pin_heap() { pinned_ = heap; }

  State state;
  Heap heap;
  Output output;
  Stop stop;
  // By mark: 1 once it has been passed. A plain char might be any variable, and would slow the inner loop.
  std::vector<char8_t> passed;
  // It then never renumbers a value, and rests now and then in a long turn, so that its state can be
  // compared.
  bool is_exploring = false;
  // It then never renumbers a value either, so that many threads can share it.
  bool is_shared = false;
  State* kept = nullptr;  // one to go back to, whose values are renumbered with its own

 private:
  class Loop;
  struct OutOfSteps {};
  // The result of an operation on lists, strings or floats.
  struct Memo {
    std::uint64_t left = 0, right = 0;
    std::uint32_t op = ~0U;
    Value result = {};
  };
  static constexpr int memo_bits = 13;
  static constexpr std::uint32_t emptying = 64, ranging = 128;  // as a Memo's op
  static constexpr std::uint32_t first_watch = 1024;
  static constexpr std::size_t spare_operands = 8;

  Memo& memo(std::uint32_t op, std::uint64_t left, std::uint64_t right) {
    return memos_[((left + op * 0x100000000001ULL) * 0x9E3779B97F4A7C15ULL + right * 0xD6E8FEB86659FD93ULL) >>
                  (64 - memo_bits)];
  }
  template <class Compute>
  Value remembered(std::uint32_t op, std::uint64_t left, std::uint64_t right, const Compute& compute);

  // machine_loop.cpp: the usual cases. It stops at an instruction that needs more, or else returns true.
  bool run_quickly(std::int32_t first);
  bool is_ready_to_offer() const {
    return state.offers.size > 0 && state.forks.size == 0 &&
           state.stack[state.base - 2].type != Type::function_frame;
  }

  // machine.cpp: every case.
  bool execute(const Instruction& instruction);
  void execute_other(const ink::Instruction& instruction);
  void operate(const Instruction& instruction);
  void speak(const ink::Instruction& instruction);
  void write(std::string_view text);
  void push(Value value);
  Value pop();
  Value assigned(Value old, Value next);
  std::uint32_t temp_address(Value ref) const;
  void set_temp(std::uint32_t address, Value value);
  void store_temp(std::uint32_t address);
  void collect_garbage();
  void begin_evaluating(int container);
  double end_evaluating();

  // machine_chance.cpp
  void draw(const ink::Instruction& instruction, std::optional<std::uint32_t> answer);
  std::optional<std::uint32_t> below(std::uint32_t count, std::optional<std::uint32_t> answer);
  std::optional<std::int32_t> deal(int shuffle, std::int32_t visit, std::optional<std::uint32_t> answer);

  // machine_flow.cpp
  void spend(std::size_t steps);
  void skip_repeats();
  void begin_turn();
  void visit(int container);
  void go_to(int container, Address from);
  void divert(Op op, std::int32_t position, std::int32_t frame_size);
  void divert_dynamically(const ink::Instruction& instruction);
  void leave(Frame wanted);
  Frame frame() const;
  Hold hold(std::int32_t number, Address came_from) {
    state.guard = state.stack.size;
    state.has_uncopied_hold = true;
    return {number, came_from, state.base, state.stack.size, state.depth, state.saved.size};
  }
  void take_stack(const Hold& held);
  void offer(const Instruction& instruction);
  void take(const Hold& offer);
  void finish();
  void call_external(const Instruction& instruction);
  void stop_at(threads::Outcome::Kind kind, std::int32_t place_position, std::int32_t spot_position);
  void stall();

  const Program& program_;
  const Script& script_;
  const Start& start_;
  Heap pinned_;
  std::vector<Memo> memos_;
  EngineRandom engine_;
  std::int32_t current_ = 0;  // the instruction that execute() is at
  Question question_;
  bool waits_ = false;  // for an answer, or for good

  std::uint32_t checkpoint_ = 0;  // of steps, past which the inner loop hands over
  std::uint32_t watch_from_ = first_watch;
  State watched_;
  bool is_watching_ = false;

  std::vector<char8_t> spare_marks_;
  Pile<Value> slots_before_;
  Seeding seeding_before_;
};

inline std::uint64_t bits_of(Value value) { return std::bit_cast<std::uint64_t>(value); }

}  // namespace oddsmith::ink::fast
