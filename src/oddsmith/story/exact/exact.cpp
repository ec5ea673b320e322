#include "oddsmith/story/exact/exact.h"

#include "oddsmith/story/exact/state_space.h"

namespace oddsmith::story::exact {

std::optional<threads::Solution> solve(const Story& story, std::uint64_t max_states,
                                       const parallel::Control& control) {
  const auto search = [&](bool with_measures) {
    Story asked = story;
    if (!with_measures) asked.measures.clear();
    return std::make_unique<StateSpace>(story, Plan(std::move(asked)), max_states);
  };
  return threads::solve(search, max_states, control);
}

}  // namespace oddsmith::story::exact

namespace oddsmith::story {

std::unique_ptr<threads::ChoiceSearch> Story::search_choices(std::span<const std::size_t> kept,
                                                             std::uint64_t max_states) const {
  // The precision is that of all the measures, as it will be in play.
  Story opened = exact::with_exact_precision(with_player_at_random());
  const std::vector<Rule> all = std::exchange(opened.measures, {});
  for (const std::size_t measure : kept) opened.measures.push_back(all[measure]);
  return std::make_unique<exact::StateSpace>(*this, exact::Plan(std::move(opened), true), max_states);
}

}  // namespace oddsmith::story
