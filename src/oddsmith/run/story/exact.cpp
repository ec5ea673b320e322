#include "oddsmith/run/story/exact.h"

#include "oddsmith/base/error.h"

namespace oddsmith::run {

Options ExactRequest::options() {
  return {world_option().required(), start_options(), chance_option(), expect_option(),
          count("--max-states", max_states, "Refuse a story that has more", 1, threads::max_states_limit)};
}

ExactResult perform(const ExactRequest& request, const Host& host) {
  refuse_if_any(request.idle_set());
  auto [solved, claims] = request.load(host);
  for (const threads::Expectation& claim : claims) {
    if (claim.measure)
      throw Error("in '{}': exact knows only outcomes; threadtest can check a mean", claim.text);
  }
  auto solution = solved->solve(request.max_states, host.control());
  if (!solution) return {std::move(solved), {}, Status::interrupted};
  for (const threads::Expectation& claim : claims) solution->judge(claim);
  const bool all_hold = std::ranges::all_of(solution->verdicts, &threads::ExactVerdict::holds);
  return {std::move(solved), *std::move(solution), status_of(false, !all_hold)};
}

}  // namespace oddsmith::run
