// What the threads have done so far. Play only adds to an array of exits for each step, and the tally's
// events, choices and transitions are worked out from that afterwards.
#pragma once

#include "oddsmith/story/vector/compiled_story.h"
#include "oddsmith/story/vector/routing.h"

namespace oddsmith::story::vector {

class Ledger {
 public:
  Ledger(const Story& story, const CompiledStory& compiled);

  ExitCounts counts_at(std::uint32_t step);
  std::size_t size() const { return large_.size(); }

  // The director's exits do not say which verb came before, so its transitions are counted here.
  void add_directions(std::uint32_t step, std::span<const std::uint32_t> tags, const std::uint32_t* taken);
  // For threads that have had the most events allowed, or soon will.
  void add_to_trail(std::uint32_t seat, std::uint32_t events_to_go, int verb);
  void add_loops(std::uint64_t first_item, std::span<const std::uint32_t> threads,
                 const std::uint32_t* tickets);

  // Moves the counts into the tally, which must be done before one can overflow.
  void settle();
  // Leaves it empty.
  ThreadTally take();

  ThreadTally tally;

 private:
  using Trail = std::array<std::uint16_t, ThreadTally::loop_window>;
  struct Direction {
    std::uint32_t key = ~0U;
    ThreadTally::StepCounts* counts = nullptr;
  };

  // Returns how many took the exit.
  std::uint64_t settle_exit(const Station& station, std::uint32_t exit);

  const Story& story_;
  const CompiledStory& compiled_;
  std::vector<std::uint8_t> small_;    // by step, then by exit
  std::vector<std::uint32_t> large_;   // likewise
  std::vector<Direction> directions_;  // a cache of the tally's transitions
  std::vector<Trail> trails_;          // by seat
};

}  // namespace oddsmith::story::vector
