#include "oddsmith/threads/state_search.h"

#include <utility>

namespace oddsmith::threads {
namespace {

std::optional<Solution> solve_to_the_end(StateSearch& search, const parallel::Control& control) {
  search.explore(~0ULL, control);
  if (!search.graph().is_whole()) return std::nullopt;
  Solution solution = solve(search.graph());
  search.add_findings(solution);
  return solution;
}

// Whether the threads that have not ended are, but for rounding, those that never will.
bool has_all_that_end(const MeasuresSoFar& found, const Solution& unmeasured) {
  double endless = 0, ending = 0;
  for (const Fate& fate : unmeasured.fates)
    (fate.outcome.kind == Outcome::Kind::loopybooby ? endless : ending) += fate.probability;
  const double ended = found.measures[0].finite + found.measures[0].not_finite;
  return found.unended - endless <= 1e-16 * ending + 1e-12 * endless && ended >= ending * (1 - 1e-9);
}

}  // namespace

std::optional<Solution> solve(const NewSearch& new_search, std::uint64_t max_states,
                              const parallel::Control& control) {
  const std::unique_ptr<StateSearch> search = new_search(true);
  std::optional<Solution> unmeasured;
  double unended = 1;
  for (const std::uint64_t eighths : eighths_to_look_at) {
    if (search->graph().measures == 0) break;
    search->explore(max_states * eighths / 8, control);
    if (control.cancelled()) return std::nullopt;
    if (search->graph().is_whole()) break;
    if (search->graph().chain.size() == 0) continue;
    MeasuresSoFar found = measures_so_far(search->graph());
    // While threads are still ending, a second search would be for nothing.
    const double before = std::exchange(unended, found.unended);
    if (unended > 1e-16 && before - unended > 1e-12 * before) continue;
    if (!unmeasured) unmeasured = solve_to_the_end(*new_search(false), control);
    if (!unmeasured) return std::nullopt;
    if (!has_all_that_end(found, *unmeasured)) continue;
    for (ExactMeasure& measure : found.measures) measure.values.trim();
    unmeasured->measures = std::move(found.measures);
    unmeasured->is_tail_cut = true;
    return unmeasured;
  }
  return solve_to_the_end(*search, control);
}

}  // namespace oddsmith::threads
