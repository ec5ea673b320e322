// A machine's state at a question as a few bytes, which leave out all that cannot change what follows.
#pragma once

#include "oddsmith/ink/exact/liveness.h"
#include "oddsmith/ink/exact/uses.h"
#include "oddsmith/ink/fast/machine.h"

namespace oddsmith::ink::exact {

class Keys {
 public:
  // The machine must be at its start, and must be exploring.
  Keys(const fast::Program& program, const Start& start, fast::Machine& machine);

  // Valid until the next call.
  std::string_view key(const Question& question);
  // Returns the question. A thread that has stopped has none, and the machine's `stop` says how.
  Question read(std::string_view key, fast::State& state, Output& output);
  // What followed the key that was read.
  std::string_view unread() const { return unread_; }

 private:
  void put(std::uint32_t number);
  void put(Value value);
  std::uint32_t get();
  Value get_value();

  Value forgotten(Value value);
  void put_stack(std::span<const Value> stack, std::uint32_t base, std::int32_t position);
  void put_slots(std::int32_t turn);
  std::span<const Value> stack_of(const fast::Hold& hold);
  std::int32_t resumes_at(const fast::Hold& hold, bool is_choice) const;

  const fast::Program& program_;
  fast::Machine& machine_;
  Liveness liveness_;
  Caps caps_;
  std::vector<Value> first_slots_;
  std::vector<bool> is_last_turn_;  // by slot
  // Strings that were being built. They are few, so each is kept whole.
  std::map<std::string, std::uint32_t> output_numbers_;
  std::vector<Output> outputs_;

  Liveness::Bits live_;
  fast::Pile<Value> held_;
  std::vector<Value> stack_, last_stack_;
  std::string bytes_;
  std::string_view unread_;
};

}  // namespace oddsmith::ink::exact
