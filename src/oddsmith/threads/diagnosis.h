// Single threads of a threadtest, played again to see why they went as they did.
#pragma once

#include "oddsmith/threads/playable.h"

namespace oddsmith::threads {

struct DeadEnd {
  std::uint64_t thread = 0;
  std::vector<Event> events = {};
  Turn last_turn = {};  // with the reason for each closed door
};

struct Loop {
  enum class Verdict {
    proven,          // from `at_event` on, all that the formulas read repeats, with no chance between
    by_chance,       // chance plays a part in it, so it may yet end
    still_changing,  // up to `at_event`, something that a formula reads kept changing
    ends,            // played on, it ends as `end` at `at_event`
  };

  ThreadTally::VerbSet verbs = {};
  Sighting sighting = {};
  std::vector<Event> cycle = {};  // empty if the last events do not repeat
  Verdict verdict = Verdict::by_chance;
  std::size_t at_event = 0;
  Outcome end = {};
};

struct Diagnosis {
  std::map<int, DeadEnd> dead_ends;  // by the threadkiller's verb
  std::vector<Loop> loops;           // the largest groups, largest first
};

DeadEnd dead_end(Thread& thread, const Outline& outline, int verb, std::uint64_t example,
                 std::size_t max_events);

// Replays the example of each threadkiller and of each group of loopyboobies.
Diagnosis diagnose(const Playable& story, std::uint64_t seed, const ThreadTally& tally);

}  // namespace oddsmith::threads
