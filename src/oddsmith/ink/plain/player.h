// The plain player, which is the specification. It follows a script one instruction at a time, makes all the
// text, counts every container, and keeps the call stack for each choice, as ink's own engine does.
#pragma once

#include <set>

#include "oddsmith/ink/engine_random.h"
#include "oddsmith/ink/output.h"
#include "oddsmith/ink/plain/calls.h"
#include "oddsmith/threads/transcript.h"

namespace oddsmith::ink::plain {

class Player {
 public:
  // One of ink's threads.
  struct Strand {
    Address address = 0;
    Calls calls = {};
  };
  // What a condition read, and the instruction that did.
  using Read = std::pair<Address, Value>;
  // A choice that the story came to in this turn.
  struct Offer {
    using State = threads::Choice::State;

    int choice = 0;
    State state = State::open;
    std::string text = {};
    std::vector<Read> reads = {};  // if it is closed
    Address came_from = nowhere;
    Calls calls = {};
  };
  // Since the thread began.
  struct Seen {
    std::vector<bool> spots, places;
    std::set<int> guesses = {};  // variables
    std::vector<bool> places_before_guess = {};
  };

  // Both must outlive it.
  Player(const Script& script, const Start& start);

  // Plays on to the next question.
  Question run();
  // A choice is numbered among those that the reader sees.
  void answer(std::uint32_t number);

  // Drops the thread's calls and choices, and begins at a container that leaves a value and ends.
  void evaluate(int container);
  // Unset if it went wrong.
  Value result() const;

  std::vector<Line> take_lines() { return output_.take_lines(); }
  const std::vector<Offer>& offers() const { return offers_; }
  bool is_shown(const Offer& offer) const;
  const Stop& stop() const { return *stop_; }
  const std::string& error() const { return error_; }
  const std::vector<Value>& variables() const { return variables_; }
  const Heap& heap() const { return heap_; }
  const Seen& seen() const { return seen_; }
  // The lines that ran in the second half of a turn's steps.
  const std::set<Address>& late_lines() const { return late_lines_; }
  // The instructions so far, but for those of text, and more for answers and long strings.
  std::uint64_t work() const { return work_; }
  std::size_t depth() const { return strand_.calls.depth(); }
  // Of all that the story could read, at a choice. `counted` lists the containers whose counts it reads.
  std::uint64_t fingerprint(std::span<const int> counted, bool reads_turns) const;

 private:
  struct OutOfSteps {};

  void execute(const Instruction& instruction);
  bool handle_text(const Instruction& instruction);
  bool handle_variable(const Instruction& instruction);
  bool handle_flow(const Instruction& instruction);
  void handle_chance(const Instruction& instruction, std::optional<std::uint32_t> answer);
  std::optional<std::uint32_t> draw(std::uint32_t count, std::optional<std::uint32_t> answer);
  std::optional<std::int32_t> deal(int shuffle, std::int32_t visit, std::optional<std::uint32_t> answer);
  void write(std::string_view text);

  void push(Value value);
  void push_read(Value value);
  Value pop();
  Value& temp(int name);
  Value ref_to(int name);
  Value& referent(Value ref);
  void assign(Value& variable, Value value) { variable = heap_.assigned(variable, value); }
  void collect_garbage();

  void spend(std::size_t steps);
  void visit(int container);
  void go_to(int container, Address from);
  void divert(const Instruction& instruction);
  void call_external(const Instruction& instruction);
  void leave(Frame frame);
  void offer(int number);
  void take(Offer offer);
  void finish_strand(const Instruction& instruction);
  Stop stall() const;

  const Script* script_;
  const Start* start_;
  Heap heap_;
  std::vector<Value> variables_;
  std::vector<std::int32_t> visits_, last_turns_;
  std::vector<std::vector<bool>> dealt_;  // by shuffle
  std::int32_t turn_ = 0;
  Seeding seeding_;
  EngineRandom engine_;

  Strand strand_;
  std::vector<Strand> waiting_;  // that started it
  std::vector<Value> operands_;
  Address current_ = 0;
  Address came_from_ = nowhere;  // the divert, if nothing has run since
  int place_ = 0;
  std::size_t steps_ = 0;
  std::uint64_t work_ = 0;
  std::int32_t collections_ = 0;

  Output output_;
  int open_strings_ = 0;
  std::string label_;
  std::map<Address, Value> reads_;
  std::vector<Offer> offers_;
  std::size_t open_offers_ = 0;

  Question question_;
  std::optional<Stop> stop_;
  std::string error_;
  Seen seen_;
  std::set<Address> late_lines_;
};

}  // namespace oddsmith::ink::plain
