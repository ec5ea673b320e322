// The exact odds of a story of any kind, from its states as an absorbing Markov chain.
#pragma once

#include <functional>

#include "oddsmith/stats/markov.h"
#include "oddsmith/threads/coverage.h"
#include "oddsmith/threads/expectation.h"
#include "oddsmith/threads/transcript.h"

namespace oddsmith::threads {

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

struct ExactVerdict {
  std::string claim;
  double probability = 0;
  bool holds = false;
};

struct Solution {
  std::size_t states = 0;
  std::vector<Fate> fates = {};            // all that are possible, likeliest first
  std::vector<EndlessLoop> loops = {};     // likewise
  std::optional<double> mean_length = {};  // of the threads that end, if any do
  Coverage coverage = {};
  std::vector<Sighting> faults = {};        // by source; only whether a count is 0 means anything
  std::vector<std::uint64_t> guesses = {};  // by external; likewise
  std::vector<ExactVerdict> verdicts = {};

  // Adds a verdict on a claim about a share.
  void judge(const Expectation& claim);
};

// Every state that a story can reach. State 0 is the start, and a transition's label is its number of events.
struct StateGraph {
  const stats::MarkovChain& chain;
  std::span<const std::uint32_t> parents;  // the state from which each was first reached
  std::function<std::optional<Outcome>(std::uint32_t state)> outcome_at;
  std::function<std::vector<Event>(std::uint32_t state)> events_from_parent;
  std::function<std::vector<int>(std::span<const std::uint32_t> states)> verbs_within;
};

// Its coverage and faults are left for the caller. Throws Error for a chain that is too large to solve.
Solution solve(const StateGraph& graph);

}  // namespace oddsmith::threads
