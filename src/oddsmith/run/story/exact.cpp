#include "oddsmith/run/story/exact.h"

#include "oddsmith/base/error.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::run {
namespace {

ExactResult solved(StoryRequest::Loaded loaded, const ExactRequest& request, const Host& host) {
  auto& [story, claims] = loaded;
  const std::uint64_t usual =
      story->outline().is_script ? threads::default_max_script_states : threads::default_max_states;
  auto solution = story->solve(request.max_states.value_or(usual), host.control());
  if (!solution) return {std::move(story), {}, Status::interrupted};
  for (const threads::Expectation& claim : claims) solution->judge(claim);
  const bool all_hold = std::ranges::all_of(solution->verdicts, &threads::ExactVerdict::holds);
  return {std::move(story), *std::move(solution), status_of(false, !all_hold)};
}

}  // namespace

Options ExactRequest::options() {
  return {world_option().required(),
          start_options(),
          chance_option(),
          measure_option(),
          expect_option(),
          sweep_option(sweeps),
          count("--max-states", max_states, "Refuse a story that has more", 1, threads::max_states_limit)
              .by_default(fmt::format("{}, or {} in ink", threads::default_max_states,
                                      threads::default_max_script_states))};
}

ExactResult perform(const ExactRequest& request, const Host& host) {
  if (!request.sweeps.empty())
    throw std::logic_error("a sweep has a result for each run: give it to run::sweep");
  refuse_if_any(request.idle_set());
  return solved(request.load(host), request, host);
}

Status sweep(const ExactRequest& request, const Host& host,
             const std::function<void(const threads::Constants&, const ExactResult&)>& take) {
  refuse_if_any(request.idle_set());
  const std::vector<threads::Constants> runs = swept_constants(request.sweeps, request.setup.constants);
  const auto [unswept, claims] = request.load(host);
  Status worst = Status::done;
  for (const threads::Constants& constants : runs) {
    const StoryRequest::Loaded loaded = {unswept->with_constants(constants), claims};
    // The odds may be out of reach at one value only.
    const ExactResult result = within({}, "the run with " + threads::readings_text(constants),
                                      [&] { return solved(loaded, request, host); });
    worst = std::max(worst, result.status);
    if (worst == Status::interrupted) break;
    take(constants, result);
  }
  return worst;
}

}  // namespace oddsmith::run
