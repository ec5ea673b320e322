// What the two players share. Each runs until it needs an answer, a choice or a draw, or until the thread
// stops. So the same player serves a random reader, a person's choices, and a search of every path.
#pragma once

#include "oddsmith/ink/limits.h"
#include "oddsmith/ink/script.h"

namespace oddsmith::ink {

struct Start {
  Heap heap;
  std::vector<Value> variables = {};
  std::vector<bool> is_guess = {};  // by variable: an external with no fallback, which nobody has set
  int container = Tree::root;
  bool is_shipped = false;  // the engine's own chance, from one of its seeds
  std::uint32_t max_steps = default_max_steps;
};

// It is answered with a number below `count`, and each is as likely as the others.
struct Question {
  // A guess only tells that the story has used what an external is guessed to give, and a rest that it is
  // still running.
  enum class Kind { none, choice, number, shuffle, seed, guess, rest };

  Kind kind = Kind::none;  // the thread has stopped
  std::uint32_t count = 0;
  std::uint32_t subject = 0;  // the shuffle, or the external's variable
  std::uint32_t visit = 0;    // of the shuffle

  // Whether the instruction that asked is yet to be finished.
  bool interrupts() const { return kind >= Kind::number && kind <= Kind::seed; }
};

// A loopybooby here has run out of steps.
struct Stop {
  threads::Outcome::Kind kind = threads::Outcome::Kind::ending;
  int place = 0;
  std::uint32_t spot = 0;
};

// What a frame of the call stack is, for messages.
enum class Frame { story, function, tunnel };

std::string ran_out_message(Frame frame);
[[noreturn]] void refuse_return(Frame wanted, Frame found);
[[noreturn]] void refuse_past_limit(std::size_t limit, std::string_view what);
[[noreturn]] void refuse_missing_value();
[[noreturn]] void refuse_lost_ref();
[[noreturn]] void refuse_unset_temp(const std::string& name);

// These check an instruction's operands, and throw Fault.
int target_to_go_to(Value value, const Script& script, const Instruction& divert, const Heap& heap);
int target_to_count(Value value);
std::optional<int> target_to_return_to(Value value);
std::uint32_t random_count(Value low, Value high);
std::int32_t seed_of(Value value);
std::span<const ItemId> items_to_draw(Value list, const Heap& heap);

}  // namespace oddsmith::ink
