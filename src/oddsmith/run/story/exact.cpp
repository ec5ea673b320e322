#include "oddsmith/run/story/exact.h"

#include "oddsmith/base/error.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::run {
namespace {

FoundPlayer solved_player(const threads::PlayStyle& style, ExactResult& result) {
  using Kind = threads::PlayStyle::Kind;
  using Method = players::Player::Method;
  if (style.kind != Kind::aiming)
    return {{style, style.kind == Kind::random ? Method::random : Method::written}};
  return {{.style = style,
           .method = Method::solved,
           .story = result.story,
           .states = result.solution.states,
           .advice = std::move(result.solution.advice)}};
}

ExactResult solved(StoryRequest::Loaded loaded, std::size_t turn, const ExactRequest& request,
                   const Host& host) {
  auto& [story, claims, wanted] = loaded;
  const threads::PlayStyle style = wanted.empty() ? threads::PlayStyle() : wanted[turn].style;
  const std::uint64_t usual =
      story->outline().is_script ? threads::default_max_script_states : threads::default_max_states;
  auto solution = players::solve(*story, style, request.max_states.value_or(usual), host.control());
  if (!solution) return {std::move(story), {}, Status::interrupted};
  for (const threads::Expectation& claim : claims) solution->judge(claim);
  const bool all_hold = std::ranges::all_of(solution->verdicts, &threads::ExactVerdict::holds);
  ExactResult result = {std::move(story), *std::move(solution), status_of(false, !all_hold)};
  if (!wanted.empty()) result.player = solved_player(style, result);
  return result;
}

}  // namespace

Options ExactRequest::options() {
  return {world_option().required(),
          start_options(),
          chance_option(),
          measure_option(),
          expect_option(),
          player_option(),
          sweep_option(sweeps),
          count("--max-states", max_states, "Refuse a story that has more", 1, threads::max_states_limit)
              .by_default(fmt::format("{}, or {} in ink", threads::default_max_states,
                                      threads::default_max_script_states))};
}

ExactResult perform(const ExactRequest& request, const Host& host) {
  if (!request.sweeps.empty())
    throw std::logic_error("a sweep has a result for each run: give it to run::sweep");
  refuse_if_any(request.idle_set());
  return solved(request.load(host), request.whose_turn, request, host);
}

Status sweep(const ExactRequest& request, const Host& host,
             const std::function<void(const threads::Constants&, std::span<const ExactResult>)>& take) {
  refuse_if_any(request.idle_set());
  const std::vector<threads::Constants> runs = swept_constants(request.sweeps, request.setup.constants);
  const auto [unswept, claims, wanted] = request.load(host);
  Status worst = Status::done;
  for (const threads::Constants& constants : runs) {
    const StoryRequest::Loaded loaded = {unswept->with_constants(constants), claims, wanted};
    // The odds may be out of reach at one value only.
    const std::string run = constants.empty() ? "" : "the run with " + threads::readings_text(constants);
    std::vector<ExactResult> results;
    for (std::size_t turn = 0; turn < request.turns(); ++turn) {
      results.push_back(within({}, run, [&] { return solved(loaded, turn, request, host); }));
      worst = std::max(worst, results.back().status);
      if (worst == Status::interrupted) return worst;
    }
    take(constants, results);
  }
  return worst;
}

}  // namespace oddsmith::run
