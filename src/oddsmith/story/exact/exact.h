// The exact odds of a story whose chance is all discrete: its reachable states as an absorbing Markov chain.
#pragma once

#include "oddsmith/parallel/driver.h"
#include "oddsmith/story/story.h"
#include "oddsmith/threads/coverage.h"
#include "oddsmith/threads/expectation.h"

namespace oddsmith::story::exact {

inline constexpr std::uint64_t default_max_states = 2'000'000;
inline constexpr std::uint64_t max_states_limit = 1'000'000'000;

// One way to get somewhere, with the fewest states. Absent past 1,000 events, or for all but the 100 rarest.
using Route = std::optional<std::vector<Event>>;

struct Fate {
  Outcome outcome;
  double probability = 0;
  std::optional<double> mean_length = {};  // in events; none for the loopybooby
  Route route = {};
};

// States that a thread never leaves; all those with the same verbs together.
struct EndlessLoop {
  std::vector<int> verbs;
  double probability = 0;
  Route route = {};
};

struct Verdict {
  std::string claim;
  double probability = 0;
  bool holds = false;
};

struct Solution {
  std::size_t states = 0;
  std::vector<Fate> fates = {};            // all that are possible, likeliest first
  std::vector<EndlessLoop> loops = {};     // likewise
  std::optional<double> mean_length = {};  // of the threads that end, if any do
  threads::Coverage coverage = {};
  std::vector<Sighting> faults = {};  // by source; only whether a count is 0 means anything
  std::vector<Verdict> verdicts = {};

  // Adds a verdict on a claim about a share.
  void judge(const threads::Expectation& claim);
};

// Nothing if cancelled. Throws Error, saying why, if continuous chance matters, if the
// context cannot be met, or past `max_states`.
std::optional<Solution> solve(const Story& story, std::uint64_t max_states = default_max_states,
                              const parallel::Control& control = {});

}  // namespace oddsmith::story::exact
