#include "oddsmith/run/story/exact.h"

#include "oddsmith/base/error.h"
#include "oddsmith/threads/claims.h"

namespace oddsmith::run {

Options ExactRequest::options() {
  return {
      world_option().required(), start_options(), expect_option(),
      count("--max-states", max_states, "Refuse a world that has more", 1, story::exact::max_states_limit)};
}

ExactResult perform(const ExactRequest& request, const Host& host) {
  refuse_if_any(request.idle_set());
  story::Story solved(request.load_world(host), request.setup);
  std::vector<threads::Expectation> claims;
  for (const std::string& claim : request.claims) {
    std::vector<std::string> measures;
    claims.push_back(threads::parse_expectation(claim, solved.world, measures));
    if (!measures.empty())
      throw Error("in '{}': exact knows only outcomes; threadtest can check a mean", claim);
  }
  auto solution = story::exact::solve(solved, request.max_states, host.control());
  if (!solution) return {std::move(solved), {}, Status::interrupted};
  for (const threads::Expectation& claim : claims) solution->judge(claim);
  const bool all_hold = std::ranges::all_of(solution->verdicts, &story::exact::Verdict::holds);
  return {std::move(solved), *std::move(solution), status_of(false, !all_hold)};
}

}  // namespace oddsmith::run
