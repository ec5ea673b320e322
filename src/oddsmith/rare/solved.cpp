#include "oddsmith/rare/solved.h"

namespace oddsmith::rare {
namespace {

// Exact odds know of no limit on events, so they count only where the outcome comes long before that.
std::optional<double> solved_chance(const threads::Playable& story, const threads::Expectation& goal,
                                    const parallel::Control& control) try {
  constexpr std::uint64_t max_states = 100'000;
  constexpr double room_to_spare = 20;
  if (goal.kind == threads::Outcome::Kind::loopybooby) return std::nullopt;
  const std::optional<threads::Solution> solution = story.solve(max_states, {control.jobs, control.cancel});
  if (!solution) return std::nullopt;
  double chance = 0;
  for (const threads::Fate& fate : solution->fates) {
    if (!goal.is_about(fate.outcome)) continue;
    if (room_to_spare * fate.mean_length.value_or(0) > story.setting().max_events) return std::nullopt;
    chance += fate.probability;
  }
  return chance;
} catch (const Error&) {
  return std::nullopt;
}

}  // namespace

Estimate checked(Estimate estimate, const threads::Playable& story, const parallel::Control& control) {
  constexpr double seven_digits = 1e-6;
  if (estimate.method == Estimate::Method::plain || estimate.is_interrupted()) return estimate;
  const double chance = solved_chance(story, estimate.question.goal, control).value_or(0);
  if (chance == 0) return estimate;
  // Within twice the interval is about four standard errors.
  const auto [low, high] = estimate.interval;
  estimate.is_confirmed =
      estimate.is_trusted() && chance >= 2 * low - estimate.chance && chance <= 2 * high - estimate.chance;
  if (estimate.is_confirmed) return estimate;
  return {.question = estimate.question,
          .method = Estimate::Method::exact,
          .chance = chance,
          .interval = {chance * (1 - seven_digits), std::min(chance * (1 + seven_digits), 1.0)},
          .is_reached = true};
}

}  // namespace oddsmith::rare
