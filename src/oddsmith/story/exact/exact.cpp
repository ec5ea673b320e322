#include "oddsmith/story/exact/exact.h"

#include "oddsmith/story/exact/state_space.h"

namespace oddsmith::story::exact {

std::optional<threads::Solution> solve(const Story& story, std::uint64_t max_states,
                                       const parallel::Control& control) {
  const auto search = [&](bool with_measures) {
    return std::make_unique<StateSpace>(story, with_measures, max_states);
  };
  return threads::solve(search, max_states, control);
}

}  // namespace oddsmith::story::exact
