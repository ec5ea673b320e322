// Plays whole threads on the fast player, as the random reader or with a guide, and counts what they do.
#pragma once

#include "oddsmith/ink/fast/machine.h"
#include "oddsmith/ink/guide.h"
#include "oddsmith/threads/tally.h"

namespace oddsmith::ink::fast {

// How a story's choices and stops are numbered in its outline.
struct Numbering {
  const threads::Outline* outline = nullptr;
  std::vector<std::size_t> options = {};                      // by choice
  std::vector<std::size_t> endings = {}, threadkillers = {};  // by place
  std::vector<std::size_t> externals = {};                    // by variable

  // The loopybooby comes after the outline's outcomes.
  std::size_t number_of(const threads::Outcome& outcome) const {
    if (outcome.kind == threads::Outcome::Kind::loopybooby) return outline->outcomes.size();
    return (outcome.kind == threads::Outcome::Kind::ending ? endings : threadkillers)[outcome.verb];
  }
};

class Reader {
 public:
  // All must outlive it.
  Reader(const Program& program, const Start& start, const Numbering& numbering, std::uint32_t max_choices,
         std::unique_ptr<Guide> guide = nullptr);

  threads::Outcome play(std::uint64_t seed, std::uint64_t thread) {
    return guide_ ? read<true>(seed, thread) : read<false>(seed, thread);
  }
  // As the last thread left them.
  std::span<const Value> variables() const { return machine_.state.slots.items(); }
  std::span<const double> measures() const { return measures_; }
  // Call it once, at the end.
  threads::ThreadTally tally();

 private:
  struct Transition {
    std::uint32_t places = ~0U;
    threads::ThreadTally::StepCounts* counts = nullptr;
  };

  template <bool IsGuided>
  threads::Outcome read(std::uint64_t seed, std::uint64_t thread);
  void count_marks();
  void empty_recent_counts();
  void note_guess(std::size_t variable);
  void add_event(int place);
  threads::Outcome add_stop(std::uint64_t thread);

  const Program& program_;
  const Numbering& numbering_;
  std::uint32_t max_choices_;
  Machine machine_;
  std::unique_ptr<Guide> guide_;

  // Every thread is the same up to its first question.
  State opening_;
  Output opening_output_;
  Question first_question_;
  Stop opening_stop_;
  std::vector<char8_t> opening_marks_;

  threads::ThreadTally tally_;
  std::vector<std::uint64_t> offered_, chosen_;  // by choice
  std::vector<Transition> transitions_;          // a cache of the tally's map
  // By mark. Bytes are quick to add to, so they take the counts of 255 threads at a time.
  std::vector<char8_t> recent_counts_;
  std::vector<std::uint64_t> counts_;
  std::vector<std::uint64_t>
      last_guessers_;  // by variable: one more than the threads before the last that used its guess

  // Of the thread that is being played.
  int last_place_ = threads::start_verb;
  std::uint32_t events_ = 0;
  bool has_guessed_ = false;
  std::array<std::uint16_t, threads::ThreadTally::loop_window> last_places_ = {};
  std::vector<double> measures_;
};

}  // namespace oddsmith::ink::fast
