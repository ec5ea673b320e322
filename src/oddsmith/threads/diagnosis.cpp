#include "oddsmith/threads/diagnosis.h"

#include <algorithm>

#include "oddsmith/base/error.h"
#include "oddsmith/threads/repetition.h"

namespace oddsmith::threads {
namespace {

constexpr std::size_t most_loops_diagnosed = 50;
constexpr std::size_t most_events_diagnosed = 1U << 21;
constexpr std::size_t most_extra_events = 1U << 15;

// A tally that was stored may be of another story, and then its examples play otherwise.
void expect_as_tallied(bool holds, std::uint64_t thread) {
  if (!holds) throw Error("thread {} does not end as its tally says", thread);
}

DeadEnd dead_end(Thread& thread, int verb, std::uint64_t example, std::size_t max_events) {
  thread.explains = verb == start_verb;
  thread.begin(example);
  DeadEnd result = {example};
  while (const std::optional<Event> next = thread.turn().next) {
    expect_as_tallied(result.events.size() < max_events, example);
    thread.explains = next->verb == verb;
    result.events.push_back(*next);
    thread.step();
  }
  expect_as_tallied(thread.outcome().verb == verb, example);
  result.last_turn = thread.turn();
  return result;
}

void diagnose_loop(Thread& thread, Loop& loop, std::size_t max_events) {
  thread.explains = false;
  thread.begin(loop.sighting.example);
  const Turn& turn = thread.turn();
  std::vector<Event> events;
  std::vector<std::uint64_t> since_chance;  // the fingerprints of the turns since chance last played a part
  const auto play_next = [&] {
    expect_as_tallied(turn.next.has_value(), loop.sighting.example);
    events.push_back(*turn.next);
    thread.step();
    since_chance.push_back(turn.fingerprint);
    if (turn.involved_chance) since_chance.clear();
  };
  while (events.size() < max_events) play_next();
  const auto period = final_period(events, ThreadTally::loop_window);
  loop.cycle.assign(
      events.end() - static_cast<std::ptrdiff_t>(period ? *period : final_period(events, 0).value_or(0)),
      events.end());

  // A mood that creeps towards its limit may need longer than the thread had to come to rest.
  for (std::size_t extra = 0;; extra = std::max<std::size_t>(2 * extra, 64)) {
    while (turn.next && events.size() < max_events + extra) play_next();
    loop.at_event = events.size();
    if (!turn.next) {
      loop.verdict = Loop::Verdict::ends;
      loop.end = thread.outcome();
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

}  // namespace

Diagnosis diagnose(const Playable& story, std::uint64_t seed, const ThreadTally& tally) {
  const std::unique_ptr<Thread> thread = story.thread(seed);
  const std::size_t max_events = story.setting().max_events;
  Diagnosis diagnosis;
  for (const auto& [outcome, sighting] : tally.outcomes(story.outline())) {
    if (outcome.kind != Outcome::Kind::threadkiller) continue;
    diagnosis.dead_ends[outcome.verb] = dead_end(*thread, outcome.verb, sighting.example, max_events);
  }
  for (const auto& [verbs, sighting] : tally.loop_groups) diagnosis.loops.push_back({verbs, sighting});
  std::ranges::stable_sort(diagnosis.loops, std::greater(),
                           [](const Loop& loop) { return loop.sighting.count; });
  std::size_t diagnosed = 0;
  for (std::size_t events = 0;
       diagnosed < std::min(diagnosis.loops.size(), most_loops_diagnosed) && events < most_events_diagnosed;
       ++diagnosed) {
    diagnose_loop(*thread, diagnosis.loops[diagnosed], max_events);
    events += std::max(max_events, diagnosis.loops[diagnosed].at_event);
  }
  diagnosis.loops.resize(diagnosed);
  return diagnosis;
}

}  // namespace oddsmith::threads
