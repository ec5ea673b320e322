// A world together with how its threads start and stop: all that an engine needs.
#pragma once

#include "oddsmith/story/steering.h"
#include "oddsmith/threads/playable.h"

namespace oddsmith::story {

using threads::Change;
using threads::max_events_limit;
using threads::no_actor;
using threads::Offer;
using threads::Reading;
using threads::Refusal;
using threads::Sighting;
using threads::ThreadTally;
using threads::Trial;
using threads::Turn;

inline constexpr std::uint32_t max_attempts = 1U << 20;

struct Setup {
  threads::Constants constants = {};
  std::string context = {};  // empty for the file's first
  std::string from = {};     // a verb in place of the context's
  std::vector<std::string> given = {};
  std::vector<std::string> measures = {};
  std::uint32_t max_events = 0;           // 0 for the world's own
  bool theoretical = false;               // no context, and every variable uniform: a quicktest's default
  std::string subject = {}, object = {};  // filters in place of the context's
  std::vector<std::string> require = {};  // besides the context's

  // As a quicktest reads it: theoretical, unless it says where threads start.
  Setup for_quicktest() const {
    Setup setup = *this;
    setup.theoretical = context.empty() && from.empty();
    return setup;
  }
};

namespace vector {
class CompiledStories;
}

// What play() has compiled so far. A copy of a story may be edited, so it starts with nothing.
struct Compiled {
  std::shared_ptr<vector::CompiledStories> stories;

  Compiled();
  Compiled(const Compiled& /*other*/) : Compiled() {}
  Compiled& operator=(Compiled other) {
    stories.swap(other.stories);
    return *this;
  }
};

struct Story final : threads::Playable {
  static constexpr std::uint32_t subject_site = 0;
  static constexpr std::uint32_t object_site = 1;

  World world;
  Context asked;  // the filters, assignments and requirement of the setup
  Context opening;
  std::vector<Rule> measures;
  std::uint32_t max_events = 0;
  bool theoretical = false;
  std::vector<double> precision;  // set by plan_precision(): equal for two stories if their plans are
  std::shared_ptr<const Steering> steering;  // if a strategy makes the player's choices
  Compiled compiled;

  // Throws Error for a name or a formula that the world does not have.
  Story(World linked, const Setup& setup);

  const threads::Outline& outline() const override { return world; }
  threads::Setting setting() const override;
  std::unique_ptr<Playable> with_constants(const threads::Constants& constants) const override;
  threads::Adjustable adjustable(const std::string& constant) const override;
  std::optional<threads::Solution> solve(std::uint64_t max_states,
                                         const parallel::Control& control) const override;
  ThreadTally play(std::uint64_t seed, parallel::Range threads,
                   const parallel::Control& control) const override;
  ThreadTally play_each(std::uint64_t seed, threads::ThreadEnds& ends,
                        const parallel::Control& control) const override;
  std::uint64_t usual_threads() const override;
  std::vector<int> entrances() const override;
  std::optional<threads::EndValues> end_values(std::uint64_t seed, const ThreadTally& tally,
                                               threads::WatchLimit limit,
                                               const parallel::Control& control) const override;
  threads::Terrain terrain(std::uint64_t seed, const threads::Expectation& goal,
                           const std::string& progress) const override;
  std::vector<stats::Interval> measure_extremes(const ThreadTally& tally) const override;
  std::unique_ptr<threads::Thread> thread(std::uint64_t seed) const override;
  std::unique_ptr<Playable> with_random_player() const override;
  std::vector<threads::Sense> senses() const override;
  std::unique_ptr<Playable> with_strategy(std::shared_ptr<const threads::Strategy> strategy) const override;
  std::unique_ptr<threads::ChoiceSearch> search_choices(std::span<const std::size_t> kept,
                                                        std::uint64_t max_states) const override;

  void set_constants(const threads::Constants& constants);
  // A theoretical story as a threadtest would play it, from the world's first context.
  Story as_played() const;

  Story with_player_at_random() const;
  bool steers(const Role& role) const { return steering && role.is_player; }

  // "context 'market'", for a message.
  std::string opening_name() const {
    return opening.name.empty() ? "the start that was asked for" : "context '" + opening.name + "'";
  }
  // The formula that starts a cell; none if the cell is uniform over its range.
  const Rule* start_of(const Variable& variable, std::optional<int> cell) const;
  // The cheap streams of simd/draws.h have no second attempt at a start.
  bool draws_from_streams() const { return theoretical && !asked.subject && !asked.object && !asked.require; }
  bool keeps_start(const Variable& variable) const {
    return !theoretical || variable.fixed || !variable.has_finite_range();
  }
};

}  // namespace oddsmith::story
