#include "oddsmith/players/player.h"

#include <cmath>

#include "oddsmith/players/learning.h"
#include "oddsmith/players/solving.h"

namespace oddsmith::players {
namespace {

using Kind = threads::PlayStyle::Kind;

std::optional<Mastered> try_to_master(const threads::Playable& story, const threads::Aim& aim,
                                      std::uint64_t max_states, const parallel::Control& control) try {
  std::optional<Mastered> mastered = max_states > 0 ? master(story, aim, max_states, control) : std::nullopt;
  return mastered && mastered->story ? std::move(mastered) : std::nullopt;
} catch (const Error&) {
  return std::nullopt;  // Too large, or continuous. What is wrong with the story itself shows again in play.
}

threads::ThreadTally trial_of(const threads::Playable& story, std::uint64_t seed, std::uint64_t threads,
                              const parallel::Control& control) {
  return story.play(~seed, {0, threads}, {control.jobs, control.cancel});
}

// A solved player knows of no limit on events, and may wait for a safe chance until the thread is cut short.
bool runs_out_of_time(const Mastered& mastered, std::uint64_t seed, const parallel::Control& control) {
  constexpr std::uint64_t threads = 2000;
  constexpr double harmless_share = 0.002;
  const threads::ThreadTally tally = trial_of(*mastered.story, seed, threads, control);
  return tally.threads == threads && stats::Estimate::of_share(tally.loops.count, threads).interval().low >
                                         mastered.endless + harmless_share;
}

// For a mean, getting to an end comes first.
std::pair<double, double> score_of(const Player& player, std::uint64_t seed,
                                   const parallel::Control& control) {
  constexpr std::uint64_t threads = 20'000;
  const threads::Playable& story = *player.story;
  const threads::Aim& aim = player.style.aim;
  const threads::ThreadTally tally = trial_of(story, seed, threads, control);
  if (control.cancelled()) return {};
  const double value = aim.subject.estimate(story.outline(), tally, story.measure_extremes(tally)).value;
  const double per_cent_ended = 100 - std::round(100.0 * static_cast<double>(tally.loops.count) / threads);
  return {aim.subject.measure ? per_cent_ended : 0, aim.wants_most ? value : -value};
}

}  // namespace

void require_player(const threads::Playable& story, const threads::PlayStyle& style) {
  const threads::Setting setting = story.setting();
  if (style.kind == Kind::aiming && setting.has_shipped_chance) {
    throw Error(
        "--player {} cannot be given with --chance shipped, where the seed would tell a player each draw to "
        "come",
        style.text);
  }
  if (style.kind == Kind::aiming && setting.varying_seed) {
    throw Error(
        *setting.varying_seed,
        "this seed would tell --player {} each draw to come; take SEED_RANDOM out, or give it a plain number",
        style.text);
  }
  const threads::Outline& outline = story.outline();
  const auto has_player = [](const threads::Place& place) {
    return std::ranges::any_of(place.roles, &threads::Role::is_player);
  };
  if (style.kind == Kind::written || outline.is_script || std::ranges::any_of(outline.places, has_player))
    return;
  throw Error("--player {} has no choices to make: write player = true in the roles that are the player's",
              style.text);
}

std::optional<Player> find_player(std::shared_ptr<const threads::Playable> story,
                                  const threads::PlayStyle& style, std::uint64_t seed, const Effort& effort,
                                  const parallel::Control& control) {
  using Method = Player::Method;
  require_player(*story, style);
  if (style.kind == Kind::written) return Player{style, Method::written, std::move(story)};
  if (style.kind == Kind::random) return Player{style, Method::random, story->with_random_player()};
  std::optional<Player> solved;
  if (std::optional<Mastered> mastered = try_to_master(*story, style.aim, effort.max_states, control)) {
    const bool may_be_beaten = runs_out_of_time(*mastered, seed, control);
    solved = {.style = style,
              .method = Method::solved,
              .story = std::move(mastered->story),
              .states = mastered->states,
              .advice = std::move(mastered->advice)};
    if (!may_be_beaten && !control.cancelled()) return solved;
  }
  if (control.cancelled()) return std::nullopt;
  std::optional<Learned> learned = learn(*story, style.aim, seed, effort.learning, control);
  if (!learned) return std::nullopt;
  Player player = {.style = style,
                   .method = Method::learned,
                   .story = learned->strategy ? story->with_strategy(learned->strategy) : story,
                   .practice = learned->practice,
                   .advice = std::move(learned->advice)};
  if (solved && score_of(*solved, seed, control) >= score_of(player, seed, control))
    player = *std::move(solved);
  return control.cancelled() ? std::nullopt : std::optional(std::move(player));
}

std::optional<threads::Solution> solve(const threads::Playable& story, const threads::PlayStyle& style,
                                       std::uint64_t max_states, const parallel::Control& control) {
  require_player(story, style);
  if (style.kind == Kind::written) return story.solve(max_states, control);
  if (style.kind == Kind::random) return story.with_random_player()->solve(max_states, control);
  return solve_for(story, style.aim, max_states, control);
}

}  // namespace oddsmith::players
