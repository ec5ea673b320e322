#include "oddsmith/players/player.h"

#include "oddsmith/players/learning.h"

namespace oddsmith::players {
namespace {

using Kind = threads::PlayStyle::Kind;

void require_player(const threads::Outline& outline, const threads::PlayStyle& style) {
  const auto has_player = [](const threads::Place& place) {
    return std::ranges::any_of(place.roles, &threads::Role::is_player);
  };
  if (style.kind == Kind::written || outline.is_script || std::ranges::any_of(outline.places, has_player))
    return;
  throw Error("--player {} has no choices to make: write player = true in the roles that are the player's",
              style.text);
}

}  // namespace

std::optional<Player> find_player(std::shared_ptr<const threads::Playable> story,
                                  const threads::PlayStyle& style, std::uint64_t seed, const Effort& effort,
                                  const parallel::Control& control) {
  using Method = Player::Method;
  require_player(story->outline(), style);
  if (style.kind == Kind::written) return Player{style, Method::written, std::move(story)};
  if (style.kind == Kind::random) return Player{style, Method::random, story->with_random_player()};
  std::optional<Learned> learned = learn(*story, style.aim, seed, effort.learning, control);
  if (!learned) return std::nullopt;
  return Player{.style = style,
                .method = Method::learned,
                .story = story->with_strategy(learned->strategy),
                .practice = learned->practice,
                .advice = std::move(learned->advice)};
}

std::optional<threads::Solution> solve(const threads::Playable& story, const threads::PlayStyle& style,
                                       std::uint64_t max_states, const parallel::Control& control) {
  require_player(story.outline(), style);
  if (style.kind == Kind::written) return story.solve(max_states, control);
  if (style.kind == Kind::random) return story.with_random_player()->solve(max_states, control);
  throw Error("the player's choices cannot be solved");
}

}  // namespace oddsmith::players
