#include "oddsmith/tuner/adapting_player.h"

namespace oddsmith::tuner {
namespace {

std::vector<double> values_of(const threads::Constants& constants) {
  std::vector<double> values(constants.size());
  std::ranges::transform(constants, values.begin(), &threads::Reading::value);
  return values;
}

}  // namespace

std::optional<players::Player> AdaptingPlayer::find(const threads::Constants& constants,
                                                    const players::Effort& effort,
                                                    const parallel::Control& control) {
  return players::find_player(story_.with_constants(constants), style_, seed_, effort, control);
}

std::optional<players::Player> AdaptingPlayer::settle_at(const threads::Constants& constants,
                                                         const parallel::Control& control) {
  auto known = settled_.find(values_of(constants));
  if (known == settled_.end()) {
    std::optional<players::Player> found = find(constants, effort_, control);
    if (!found) return std::nullopt;
    known = settled_.emplace(values_of(constants), *std::move(found)).first;
  }
  if (known->second.method == players::Player::Method::learned) held_ = known->second.story;
  return known->second;
}

std::shared_ptr<const threads::Playable> AdaptingPlayer::roughly_at(const threads::Constants& constants,
                                                                    const parallel::Control& control) {
  constexpr double hasty_learning = 0.05;  // for a stray setting that has too many states
  constexpr std::uint64_t most_recent_states = 2'000'000, states_of_a_story = 2000;
  if (held_) return held_->with_constants(constants);
  const Values values = values_of(constants);
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = recent_.find(values); known != recent_.end()) return known->second;
  }
  const std::optional<players::Player> found =
      find(constants, {effort_.max_states, hasty_learning * effort_.learning}, control);
  if (!found) return nullptr;
  const std::scoped_lock lock(mutex_);
  if (recent_states_ > most_recent_states) {
    recent_.clear();
    recent_states_ = 0;
  }
  recent_states_ += found->states + states_of_a_story;
  return recent_[values] = found->story;
}

}  // namespace oddsmith::tuner
