// A story's states as an absorbing Markov chain, and the odds that follow from it.
#pragma once

#include <functional>

#include "oddsmith/stats/markov_chain.h"
#include "oddsmith/threads/solution.h"

namespace oddsmith::threads {

// The key of a state where threads end has each measure's values, with their chances if it draws.
void append_measure(std::string& key, std::vector<stats::Mass>& masses);

// Reads the first of those, and drops it.
std::vector<stats::Mass> take_measure(std::string_view& values);

struct End {
  Outcome outcome;
  std::string_view values;  // as append_measure() wrote them
};

// State 0 is the start, and a transition's label is its number of events.
struct StateGraph {
  const stats::MarkovChain& chain;         // of the states that have been followed, which come first
  std::span<const std::uint32_t> parents;  // the state from which each was first reached
  std::size_t measures;
  std::function<std::optional<End>(std::uint32_t state)> end_at;
  std::function<std::vector<Event>(std::uint32_t from, std::uint32_t to)> events_between;
  // Of states that are in order, on the ways from one of them to another.
  std::function<std::vector<int>(std::span<const std::uint32_t> states)> verbs_within;
  bool routes_go_on = false;  // by one transition, where a route to a loop would otherwise stop short of it

  bool is_whole() const { return chain.size() == parents.size(); }
  // A copy of the chain with an empty row for each state that is yet to be followed.
  stats::MarkovChain padded_chain() const;
};

// Of a whole graph. Its coverage and faults are left for the caller. Throws Error for a chain that is too
// large to solve. `visits` is set to how often a thread comes to each state, or first enters a loop there.
Solution solve(const StateGraph& graph, std::vector<double>* visits = nullptr);

struct MeasuresSoFar {
  std::vector<ExactMeasure> measures;
  double unended = 0;  // the chance of all other threads
};

// Of the threads that end within the states that have been followed. Throws likewise.
MeasuresSoFar measures_so_far(const StateGraph& graph);

}  // namespace oddsmith::threads
