#include "oddsmith/story/vector/ledger.h"

#include <numeric>
#include <utility>

namespace oddsmith::story::vector {
namespace {

constexpr std::size_t later_steps = ThreadTally::steps_apart + 1;
// What is chosen at the last step never happens.
constexpr std::size_t last_step = later_steps + 1;
constexpr std::size_t most_directions = 1U << 14;

}  // namespace

Ledger::Ledger(const Story& story, const CompiledStory& compiled)
    : tally(story.world, story.measures.size()),
      story_(story),
      compiled_(compiled),
      small_((last_step + 1) * compiled.exits.size()),
      large_(small_.size()),
      directions_(
          std::bit_ceil(std::min(story.world.outcomes.size() * story.world.scenes.size(), most_directions))) {
}

ExitCounts Ledger::counts_at(std::uint32_t step) {
  const std::size_t row = step == story_.max_events ? last_step : std::min<std::size_t>(step, later_steps);
  return {&small_[row * compiled_.exits.size()], &large_[row * compiled_.exits.size()]};
}

void Ledger::add_directions(std::uint32_t step, std::span<const std::uint32_t> tags,
                            const std::uint32_t* taken) {
  if (step == story_.max_events) return;
  const std::vector<int>& scenes = story_.world.scenes;
  const auto scene_count = static_cast<std::uint32_t>(scenes.size());
  const std::uint32_t first_exit = compiled_.stations.back().first_exit;
  const std::size_t row = std::min<std::size_t>(step, later_steps), mask = directions_.size() - 1;
  for (std::size_t i = 0; i < tags.size(); ++i) {
    const std::uint32_t scene = taken[i] - first_exit, key = tags[i] * scene_count + scene;
    if (scene >= scene_count) continue;
    Direction& direction = directions_[key & mask];
    if (direction.key != key)
      direction = {key, &tally.transitions[{static_cast<int>(tags[i]) - 1, scenes[scene]}]};
    ++(*direction.counts)[row];
  }
}

void Ledger::add_to_trail(std::uint32_t seat, std::uint32_t events_to_go, int verb) {
  if (trails_.size() <= seat) trails_.resize(std::bit_ceil(seat + 1));
  trails_[seat][events_to_go] = static_cast<std::uint16_t>(verb);
}

void Ledger::add_loops(std::uint64_t first_item, std::span<const std::uint32_t> threads,
                       const std::uint32_t* tickets) {
  const auto trail_of = [&](std::size_t lane) -> const Trail& {
    return trails_[Layout::seat.in(tickets[lane])];
  };
  const std::size_t length = std::min<std::size_t>(story_.max_events, ThreadTally::loop_window);
  Sighting alike;
  for (std::size_t i = 0; i < threads.size(); ++i) {
    alike.add(first_item + threads[i]);
    if (i + 1 == threads.size() || trail_of(i + 1) != trail_of(i))
      tally.add_loops(std::span(trail_of(i)).first(length), std::exchange(alike, {}));
  }
}

std::uint64_t Ledger::settle_exit(const Station& station, std::uint32_t exit) {
  const auto count_at = [&](std::size_t row) {
    const std::size_t at = row * compiled_.exits.size() + exit;
    return large_[at] + small_[at];
  };
  ThreadTally::StepCounts by_step;
  for (std::size_t row = 0; row < by_step.size(); ++row) by_step[row] = count_at(row);
  const std::uint64_t happened = std::reduce(by_step.begin(), by_step.end());
  const std::uint64_t taken = happened + count_at(last_step);
  const auto [next_verb, option] = compiled_.passages[exit];
  if (option != Passage::none) tally.chosen[option] += taken;
  if (next_verb == Passage::none || happened == 0) return taken;
  tally.events[next_verb] += happened;
  if (&station != &compiled_.stations.back())
    threads::add_into(tally.transitions[{station.verb, next_verb}], by_step);
  return taken;
}

void Ledger::settle() {
  for (const Station& station : compiled_.stations) {
    std::uint64_t tries = 0;
    for (std::uint32_t i = 0; i < station.exit_count; ++i)
      tries += settle_exit(station, station.first_exit + i);
    for (const std::size_t id : station.always_offered) tally.offered[id] += tries;
  }
  std::ranges::fill(small_, 0);
  std::ranges::fill(large_, 0);
}

ThreadTally Ledger::take() {
  settle();
  std::ranges::fill(directions_, Direction());
  return std::exchange(tally, {story_.world, story_.measures.size()});
}

}  // namespace oddsmith::story::vector
