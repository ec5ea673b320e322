// How far a story's states are followed: to the last, unless only a measure makes them endless.
#pragma once

#include <memory>

#include "oddsmith/parallel/driver.h"
#include "oddsmith/threads/state_graph.h"

namespace oddsmith::threads {

// What a kind of story does to have exact odds.
class StateSearch {
 public:
  virtual ~StateSearch() = default;

  // Goes on breadth first until every state is followed, `enough` are found, or it is cancelled. Throws
  // Error, saying why, if the story cannot be followed.
  virtual void explore(std::uint64_t enough, const parallel::Control& control) = 0;
  virtual StateGraph graph() = 0;
  // The coverage, faults and guesses of the states that were followed.
  virtual void add_findings(Solution& solution) = 0;
};

// Of the states allowed: when to look whether the threads that are left are too rare to show. Not at once,
// since a search that comes to its end also knows each measure's least and most.
inline constexpr std::array<std::uint64_t, 4> eighths_to_look_at = {1, 2, 4, 7};

using NewSearch = std::function<std::unique_ptr<StateSearch>(bool with_measures)>;

// Nothing if cancelled. A measure such as the rounds of a fight has no last value. Its states are followed
// until the threads that have yet to end are too rare to show, and all else is solved without the measures.
std::optional<Solution> solve(const NewSearch& new_search, std::uint64_t max_states,
                              const parallel::Control& control);

}  // namespace oddsmith::threads
