#include "oddsmith/threads/diagnosis.h"

#include <algorithm>

#include "oddsmith/threads/repetition.h"

namespace oddsmith::threads {
namespace {

constexpr std::size_t most_events_diagnosed = 1U << 21;

// Returns whether the example does loop.
bool diagnose_loop(Thread& thread, Loop& loop, std::size_t max_events, std::size_t most_extra_events) {
  thread.explains = false;
  thread.begin(loop.sighting.example);
  const Turn& turn = thread.turn();
  std::vector<Event> events;
  std::vector<std::uint64_t> since_chance;  // the fingerprints of the turns since chance last played a part
  const auto play_next = [&] {
    events.push_back(*turn.next);
    thread.step();
    since_chance.push_back(turn.fingerprint);
    if (turn.involved_chance) since_chance.clear();
  };
  while (turn.next && events.size() < max_events) play_next();
  if (!turn.next) return false;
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
      return true;
    }
    // If two periods in a row read the same values, they wrote the same values, and so will every later
    // one.
    if (const auto repeat = final_period(since_chance, 0)) {
      const auto first = std::mismatch(since_chance.rbegin() + static_cast<std::ptrdiff_t>(*repeat),
                                       since_chance.rend(), since_chance.rbegin())
                             .first;
      loop.verdict = Loop::Verdict::proven;
      loop.at_event -= first - since_chance.rbegin() - 1;
      return true;
    }
    const bool by_chance = since_chance.size() < std::min(events.size() / 2, 2 * ThreadTally::loop_window);
    loop.verdict = by_chance ? Loop::Verdict::by_chance : Loop::Verdict::still_changing;
    if (by_chance || extra >= most_extra_events) return true;
  }
}

}  // namespace

// An example from a stored tally plays otherwise if an earlier release counted it.
DeadEnd dead_end(Thread& thread, const Outline& outline, int verb, std::uint64_t example,
                 std::size_t max_events) {
  thread.explains = verb == start_verb;
  thread.begin(example);
  DeadEnd result = {example};
  while (thread.turn().next && result.events.size() < max_events) {
    result.events.push_back(*thread.turn().next);
    thread.explains = result.events.back().verb == verb;
    thread.step();
  }
  if (thread.turn().next || thread.outcome().verb != verb) {
    const Location place = verb == start_verb ? Location{} : outline.places[verb].location;
    return {
        example, {}, {.event = {verb}, .error = Source{place, "this Oddsmith does not end the thread here"}}};
  }
  result.last_turn = thread.turn();
  return result;
}

Diagnosis diagnose(const Playable& story, std::uint64_t seed, const ThreadTally& tally) {
  const std::unique_ptr<Thread> thread = story.thread(seed);
  const std::size_t max_events = story.setting().max_events;
  Diagnosis diagnosis;
  for (const auto& [outcome, sighting] : tally.outcomes(story.outline())) {
    if (outcome.kind != Outcome::Kind::threadkiller) continue;
    diagnosis.dead_ends[outcome.verb] =
        dead_end(*thread, story.outline(), outcome.verb, sighting.example, max_events);
  }
  std::vector<Loop> groups;
  groups.reserve(tally.loop_groups.size());
  for (const auto& [verbs, sighting] : tally.loop_groups) groups.push_back({verbs, sighting});
  std::ranges::stable_sort(groups, std::greater(), [](const Loop& loop) { return loop.sighting.count; });
  // A script's events are slow to replay, and its groups are mostly one loop seen at different times.
  const bool is_script = story.outline().is_script;
  groups.resize(std::min<std::size_t>(groups.size(), is_script ? 3 : 50));
  for (std::size_t events = 0; Loop & loop : groups) {
    if (events >= most_events_diagnosed) break;
    if (diagnose_loop(*thread, loop, max_events, is_script ? 1U << 9 : 1U << 15))
      diagnosis.loops.push_back(loop);
    events += std::max(max_events, loop.at_event);
  }
  return diagnosis;
}

}  // namespace oddsmith::threads
