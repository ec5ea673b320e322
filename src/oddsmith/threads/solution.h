// The exact odds of a story of any kind.
#pragma once

#include "oddsmith/stats/exact_distribution.h"
#include "oddsmith/threads/advice.h"
#include "oddsmith/threads/coverage.h"
#include "oddsmith/threads/expectation.h"
#include "oddsmith/threads/transcript.h"

namespace oddsmith::threads {

inline constexpr std::uint64_t default_max_states = 8'000'000;
inline constexpr std::uint64_t default_max_script_states = 2'000'000;  // which are larger, and slower to find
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

// What a formula is worth when a thread ends. A thread that never ends gives it no value.
struct ExactMeasure {
  stats::ExactDistribution values = {};  // given that the thread ends and the value is finite
  double finite = 0;                     // the chance of that
  double not_finite = 0;
};

struct ExactVerdict {
  std::string claim;
  double observed = 0;  // NaN for a measure that has no values
  bool holds = false;
  bool is_share = true;
};

struct Solution {
  std::size_t states = 0;
  std::vector<Fate> fates = {};            // all that are possible, likeliest first
  std::vector<EndlessLoop> loops = {};     // likewise
  std::optional<double> mean_length = {};  // of the threads that end, if any do
  std::vector<ExactMeasure> measures = {};
  // The measures then leave out the longest threads, which are too rare to show in any sum.
  bool is_tail_cut = false;
  Coverage coverage = {};
  std::vector<Sighting> faults = {};        // by source; only whether a count is 0 means anything
  std::vector<std::uint64_t> guesses = {};  // by external; likewise
  std::vector<ExactVerdict> verdicts = {};
  Advice advice = {};  // only for a player who has an aim

  // Adds a verdict.
  void judge(const Expectation& claim);
};

}  // namespace oddsmith::threads
