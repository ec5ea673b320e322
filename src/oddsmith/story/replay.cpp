#include "oddsmith/story/replay.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "oddsmith/story/repetition.h"
#include "oddsmith/story/scalar/player.h"
#include "oddsmith/story/vector/opening.h"

namespace oddsmith::story {
namespace {

constexpr std::size_t most_loops_diagnosed = 50;
constexpr std::size_t most_events_diagnosed = 1U << 21;
constexpr std::size_t most_extra_events = 1U << 15;

// A tally that was stored may be of another story, and then its examples play otherwise.
void expect_as_tallied(bool holds, std::uint64_t thread) {
  if (!holds) throw std::invalid_argument(fmt::format("thread {} does not end as its tally says", thread));
}

class Replayer {
 public:
  Replayer(const Story& story, std::uint64_t seed)
      : story_(story), seed_(seed), layout_(story), search_(story, layout_), player_(story, seed) {}

  Transcript transcript(std::uint64_t thread, std::size_t most_turns) {
    start(thread, true);
    Transcript result = {
        .thread = thread, .start = player_.situation().all_values(), .history = player_.history()};
    result.opening = player_.open();
    std::optional<Outcome> outcome = scalar::outcome_after(story_, result.opening, 0);
    for (std::optional<Event> next = result.opening.next; !outcome; next = result.turns.back().next) {
      result.turns.push_back(player_.play(*next));
      outcome = scalar::outcome_after(story_, result.turns.back(), result.turns.size());
      if (!outcome && result.turns.size() == most_turns) outcome = {Outcome::Kind::loopybooby, next->verb};
    }
    result.outcome = *outcome;
    for (const Rule& measure : story_.measures) {
      result.measures.push_back(
          {story_.world.sources[measure.source].text,
           player_.situation().value(measure, Use::inclination, player_.frame(Phase::measure))});
    }
    return result;
  }

  DeadEnd dead_end(int verb, std::uint64_t thread) {
    start(thread, verb == start_verb);
    DeadEnd result = {.thread = thread, .last_turn = player_.open()};
    while (const std::optional<Event> next = result.last_turn.next) {
      expect_as_tallied(result.events.size() < story_.max_events, thread);
      player_.situation().explains = next->verb == verb;
      result.events.push_back(*next);
      result.last_turn = player_.play(*next);
    }
    expect_as_tallied(result.last_turn.event.verb == verb, thread);
    return result;
  }

  void diagnose(Loop& loop) {
    start(loop.sighting.example, false);
    std::vector<Event> events;
    std::vector<std::uint64_t> since_chance;  // the fingerprints of the turns since chance last played a part
    Turn turn = player_.open();
    const auto play_next = [&] {
      expect_as_tallied(turn.next.has_value(), loop.sighting.example);
      events.push_back(*turn.next);
      turn = player_.play(events.back());
      since_chance.push_back(turn.fingerprint);
      if (turn.involved_chance) since_chance.clear();
      player_.situation().faults.clear();
    };
    while (events.size() < story_.max_events) play_next();
    const auto period = final_period(events, ThreadTally::loop_window);
    loop.cycle.assign(
        events.end() - static_cast<std::ptrdiff_t>(period ? *period : final_period(events, 0).value_or(0)),
        events.end());

    // A mood that creeps towards its limit may need longer than the thread had to come to rest.
    for (std::size_t extra = 0;; extra = std::max<std::size_t>(2 * extra, 64)) {
      while (turn.next && events.size() < story_.max_events + extra) play_next();
      loop.at_event = events.size();
      if (!turn.next) {
        loop.verdict = Loop::Verdict::ends;
        loop.end = *scalar::outcome_after(story_, turn, events.size());
        return;
      }
      // If two periods in a row read the same values, they wrote the same values, and so will every later
      // one.
      if (const auto repeat = final_period(since_chance, 0)) {
        const auto first = std::mismatch(since_chance.rbegin() + static_cast<std::ptrdiff_t>(*repeat),
                                         since_chance.rend(), since_chance.rbegin())
                               .first;
        loop.verdict = Loop::Verdict::proven;
        loop.at_event -= first - since_chance.rbegin() - 1;
        return;
      }
      const bool by_chance = since_chance.size() < std::min(events.size() / 2, 2 * ThreadTally::loop_window);
      loop.verdict = by_chance ? Loop::Verdict::by_chance : Loop::Verdict::still_changing;
      if (by_chance || extra >= most_extra_events) return;
    }
  }

 private:
  // The vector engine finds the attempt that meets a rare context much sooner than the player would.
  void start(std::uint64_t thread, bool explains) {
    std::uint32_t attempt = 0;
    formula::Bindings bindings = {.seed = seed_, .first_item = thread};
    bindings.columns[vector::column::attempt] = &attempt;
    search_.find(machine_, bindings, 1, {});
    player_.situation().explains = explains;
    player_.meet_context(thread, static_cast<std::uint32_t>(std::bit_cast<float>(attempt)));
  }

  const Story& story_;
  std::uint64_t seed_;
  vector::Layout layout_;
  vector::AttemptSearch search_;
  formula::Machine machine_;
  scalar::Player player_;
};

}  // namespace

Transcript replay(const Story& story, std::uint64_t seed, std::uint64_t thread, std::size_t most_turns) {
  return Replayer(story, seed).transcript(thread, most_turns);
}

Diagnosis diagnose(const Story& story, std::uint64_t seed, const ThreadTally& tally) {
  Replayer replayer(story, seed);
  Diagnosis diagnosis;
  for (const auto& [outcome, sighting] : tally.outcomes(story.world)) {
    if (outcome.kind != Outcome::Kind::threadkiller) continue;
    diagnosis.dead_ends[outcome.verb] = replayer.dead_end(outcome.verb, sighting.example);
  }
  for (const auto& [verbs, sighting] : tally.loop_groups) diagnosis.loops.push_back({verbs, sighting});
  std::ranges::stable_sort(diagnosis.loops, std::greater(),
                           [](const Loop& loop) { return loop.sighting.count; });
  std::size_t diagnosed = 0;
  for (std::size_t events = 0;
       diagnosed < std::min(diagnosis.loops.size(), most_loops_diagnosed) && events < most_events_diagnosed;
       ++diagnosed) {
    replayer.diagnose(diagnosis.loops[diagnosed]);
    events += std::max<std::size_t>(story.max_events, diagnosis.loops[diagnosed].at_event);
  }
  diagnosis.loops.resize(diagnosed);
  return diagnosis;
}

}  // namespace oddsmith::story
