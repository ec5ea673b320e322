#include "oddsmith/threads/tally.h"

#include <algorithm>
#include <utility>

namespace oddsmith::threads {

ThreadTally::ThreadTally(const Outline& outline, std::size_t measure_count)
    : events(outline.places.size()),
      stopped(outline.outcomes.size()),
      offered(outline.option_count + events.size()),
      chosen(offered.size()),
      faults(outline.sources.size()),
      measures(measure_count) {
  if (!outline.is_script) return;
  script.entered = script.entered_before_guess = events;
  script.reached.resize(faults.size());
  script.guesses.resize(outline.externals.size());
  script.stopped_after_guess.resize(stopped.size());
}

void ScriptTally::merge(const ScriptTally& other) {
  add_into(entered, other.entered);
  add_into(reached, other.reached);
  for (const auto& [where, sighting] : other.deaths) deaths[where].merge(sighting);
  for (const auto& [where, sighting] : other.stalls) stalls[where].merge(sighting);
  add_into(guesses, other.guesses);
  guessed += other.guessed;
  add_into(entered_before_guess, other.entered_before_guess);
  add_into(stopped_after_guess, other.stopped_after_guess);
}

void ThreadTally::add_transitions(int from, int to, std::size_t step, std::uint64_t count) {
  transitions[{from, to}][std::min(step, steps_apart + 1)] += count;
}

void ThreadTally::add_lengths(std::size_t length, std::uint64_t count) {
  if (lengths.size() <= length) lengths.resize(length + 1);
  lengths[length] += count;
  threads += count;
}

void ThreadTally::add_loop_group(const VerbSet& verbs, const Sighting& sighting) {
  loop_groups[verbs].merge(sighting);
  if (loop_groups.size() > most_loop_groups) loop_groups.erase(std::prev(loop_groups.end()));
}

void ThreadTally::add_loops(std::span<const std::uint16_t> last_verbs, const Sighting& sighting) {
  VerbSet verbs(last_verbs.begin(), last_verbs.end());
  std::ranges::sort(verbs);
  verbs.erase(std::unique(verbs.begin(), verbs.end()), verbs.end());
  loops.merge(sighting);
  add_loop_group(verbs, sighting);
}

void ThreadTally::merge(const ThreadTally& other) {
  threads += other.threads;
  add_into(events, other.events);
  merge_into(stopped, other.stopped);
  add_into(offered, other.offered);
  add_into(chosen, other.chosen);
  lengths.resize(std::max(lengths.size(), other.lengths.size()));
  add_into(lengths, other.lengths);
  for (const auto& [verbs, counts] : other.transitions) add_into(transitions[verbs], counts);
  loops.merge(other.loops);
  for (const auto& [verbs, sighting] : other.loop_groups) add_loop_group(verbs, sighting);
  merge_into(faults, other.faults);
  merge_into(measures, other.measures);
  script.merge(other.script);
}

void ThreadTally::merge(ThreadTally&& other) {
  auto fewer = std::exchange(other.transitions, {});
  if (fewer.size() > transitions.size()) transitions.swap(fewer);
  while (!fewer.empty()) {
    const auto [place, is_new, left_over] = transitions.insert(fewer.extract(fewer.begin()));
    if (!is_new) add_into(place->second, left_over.mapped());
  }
  if (loop_groups.empty()) loop_groups.swap(other.loop_groups);
  if (threads < other.threads && measures.size() == other.measures.size()) measures.swap(other.measures);
  const ThreadTally rest = std::move(other);
  merge(rest);
}

bool ThreadTally::is_sound(const Outline& outline) const {
  if (faults.size() != outline.sources.size() || script.guesses.size() != outline.externals.size())
    return false;
  const auto is_verb = [this](int verb) { return verb >= 0 && verb < std::ssize(events); };
  const auto is_somewhere = [&](const auto& stop) {
    return is_verb(stop.first.first) && stop.first.second < faults.size();
  };
  if (!std::ranges::all_of(script.deaths, is_somewhere) || !std::ranges::all_of(script.stalls, is_somewhere))
    return false;
  for (const auto& [verbs, counts] : transitions) {
    if (!(verbs.first == start_verb || is_verb(verbs.first)) || !is_verb(verbs.second)) return false;
  }
  return std::ranges::all_of(loop_groups,
                             [&](const auto& group) { return std::ranges::all_of(group.first, is_verb); });
}

std::vector<std::uint64_t> ThreadTally::events_at(std::size_t step) const {
  std::vector<std::uint64_t> counts(events.size());
  for (const auto& [verbs, by_step] : transitions) counts[verbs.second] += by_step[step - 1];
  return counts;
}

std::uint64_t ThreadTally::cut_short() const {
  std::uint64_t count = loops.count;
  for (const auto& [where, sighting] : script.stalls) count -= sighting.count;
  return count;
}

double ThreadTally::mean_length() const {
  std::uint64_t total = 0;
  for (std::size_t length = 0; length < lengths.size(); ++length) total += length * lengths[length];
  return static_cast<double>(total) / static_cast<double>(threads);
}

std::size_t ThreadTally::length_quantile(double share) const {
  std::size_t length = 0;
  for (std::uint64_t within = 0; length + 1 < lengths.size(); ++length) {
    within += lengths[length];
    if (static_cast<double>(within) >= share * static_cast<double>(threads)) break;
  }
  return length;
}

std::vector<std::pair<Outcome, Sighting>> ThreadTally::outcomes(const Outline& outline) const {
  std::vector<std::pair<Outcome, Sighting>> all;
  for (std::size_t i = 0; i < stopped.size(); ++i) {
    if (stopped[i].count > 0) all.emplace_back(outline.outcomes[i], stopped[i]);
  }
  if (loops.count > 0) all.emplace_back(Outcome{Outcome::Kind::loopybooby}, loops);
  std::ranges::stable_sort(all, std::greater(), [](const auto& outcome) { return outcome.second.count; });
  return all;
}

}  // namespace oddsmith::threads
