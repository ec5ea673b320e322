#include "oddsmith/run/story/compare.h"

#include "oddsmith/run/story/compare_inputs.h"

namespace oddsmith::run {
namespace {

// Exact odds are only further evidence, so a story that has too many states does without.
std::optional<threads::Solution> solution_if_cheap(const threads::Playable& story, std::uint64_t max_states,
                                                   const parallel::Control& control) {
  if (max_states == 0 || control.cancelled()) return std::nullopt;
  try {
    return story.solve(max_states, {control.jobs, control.cancel});
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::vector<ComparedMeasure> compared_measures(const std::vector<std::string>& formulas,
                                               const CompareResult& result) {
  std::vector<ComparedMeasure> measures;
  measures.reserve(formulas.size());
  for (const std::string& formula : formulas) measures.push_back({formula});
  for (const threads::Side side : threads::both_sides) {
    const threads::ThreadTally& tally = result.pairing.tallies[side];
    const std::vector<stats::Interval> possible = result.sides[side].story->measure_extremes(tally);
    for (std::size_t i = 0; i < measures.size(); ++i) {
      if (result.sides[side].has_measure[i]) measures[i].summaries[side] = tally.measures[i];
      measures[i].possible[side] = possible[i];
    }
  }
  for (std::size_t i = 0; i < measures.size(); ++i) {
    const auto& [before, after] = measures[i].summaries;
    if (!before || !after) continue;
    const auto& [values, changed] = result.pairing.measures[i];
    measures[i].changed = changed;
    if (before->count() == 0 || after->count() == 0) continue;
    measures[i].change = values.change(*before, measures[i].possible[threads::old_side], *after,
                                       measures[i].possible[threads::new_side]);
  }
  return measures;
}

}  // namespace

Options CompareRequest::options() {
  return {input("OLD", "FILE", files[threads::old_side],
                "The story before the edit: any that threadtest takes, or - for standard input")
              .required(),
          input("NEW", "FILE", files[threads::new_side], "The story after it").required(),
          max_events_option(),
          measure_option(),
          start_options(),
          ink_options(),
          sample_options(),
          count("--max-states", max_states,
                "Check the exact odds too, of a story with no more states; 0 for never", 0,
                threads::max_states_limit)};
}

CompareResult perform(const CompareRequest& request, const Host& host) {
  using threads::new_side;
  using threads::old_side;
  refuse_if_any(request.idle_set());
  CompareInputs inputs = read_inputs(request, host);
  const threads::Both<const threads::Playable*> stories = {inputs.sides[old_side].story.get(),
                                                           inputs.sides[new_side].story.get()};
  const std::uint64_t samples =
      request.samples ? *request.samples
                      : std::min(stories[old_side]->usual_threads(), stories[new_side]->usual_threads());
  const parallel::Control control = host.control();
  CompareResult result = {std::move(inputs.sides), std::move(inputs.notes), request.seed, samples,
                          threads::play_pairs(stories, request.seed, samples, control)};
  result.measures = compared_measures(inputs.measures, result);
  const auto solve = [&](threads::Side side) {
    return solution_if_cheap(*inputs.unmeasured[side], request.max_states, control);
  };
  result.shifts = threads::find_shifts(stories, request.seed, result.pairing,
                                       {solve(old_side), solve(new_side)}, control);
  result.status = status_of(control.cancelled(), result.fails());
  return result;
}

}  // namespace oddsmith::run
