#include "oddsmith/ink/findings.h"

#include <utility>

#include "oddsmith/ink/plain/thread.h"
#include "oddsmith/ink/shipped.h"

namespace oddsmith::ink {
namespace {

using threads::ScriptTally;

std::vector<std::pair<int, stats::Sighting>> commonest(const ScriptTally::Stops& stops, std::size_t most) {
  std::vector<std::pair<int, stats::Sighting>> sorted;
  for (const auto& [where, sighting] : stops) sorted.emplace_back(where.first, sighting);
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& stop) { return stop.second.count; });
  sorted.resize(std::min(sorted.size(), most));
  return sorted;
}

// Whether the thread gets past its `choices` with more steps.
bool goes_on(const Story& story, std::uint64_t seed, std::uint64_t thread, std::uint32_t choices) {
  constexpr std::uint64_t patience = 25;
  Setup patient = story.setup();
  patient.max_steps = std::min<std::uint64_t>(patience * patient.max_steps, max_steps_limit);
  patient.max_choices = choices;
  const Story longer = story.with_setup(patient).with_guide([&story] { return story.guide(); });
  fast::Reader reader = longer.reader();
  reader.play(seed, thread);
  const ScriptTally stopped = reader.tally().script;
  return stopped.stalls.empty() && stopped.deaths.empty();
}

Stall stall_of(const Story& story, std::uint64_t seed, int place, const stats::Sighting& sighting) {
  const Script& script = story.script();
  plain::Thread thread(story, seed);
  thread.begin(sighting.example);
  std::uint32_t choices = 0;
  for (; thread.turn().next && choices < story.setup().max_choices; ++choices) thread.step();
  Stall stall = {place, sighting, story.outline().places[place].location};
  if (thread.turn().next) return stall;
  stall.depth = thread.player().depth();
  stall.goes_on = goes_on(story, seed, sighting.example, choices);
  stall.location = script.location_of(thread.player().stop().spot);

  // The functions that a loop calls are no part of it, unless the loop is in them.
  std::vector<std::uint32_t> in_story, in_functions;
  for (const Address address : thread.player().late_lines())
    (script.places[script.place_at(address)].is_function ? in_functions : in_story)
        .push_back(script.code[address].spot);
  std::vector<std::uint32_t>& spots = in_story.empty() ? in_functions : in_story;
  if (spots.empty()) return stall;
  std::ranges::sort(spots);
  stall.location = script.location_of(spots.front());
  for (const std::uint32_t spot : spots) {
    if (script.sources[spot].location.file == stall.location.file)
      stall.last_line = script.sources[spot].location.line;
  }
  return stall;
}

// The steps run out at different lines of one loop, so those whose lines overlap are joined.
std::vector<Stall> stalls_of(const Story& story, std::uint64_t seed, const ScriptTally& tally) {
  constexpr std::size_t most_replayed = 12;
  std::vector<Stall> stalls;
  for (const auto& [place, sighting] : commonest(tally.stalls, most_replayed)) {
    const Stall stall = stall_of(story, seed, place, sighting);
    const auto same = std::ranges::find_if(stalls, [&stall](const Stall& other) {
      if (other.location.file != stall.location.file || other.goes_on != stall.goes_on) return false;
      return other.location.line <= stall.last_line && stall.location.line <= other.last_line;
    });
    if (same == stalls.end()) {
      stalls.push_back(stall);
      continue;
    }
    same->sighting.merge(sighting);
    same->location.line = std::min(same->location.line, stall.location.line);
    same->last_line = std::max(same->last_line, stall.last_line);
  }
  std::ranges::stable_sort(stalls, std::greater(), [](const Stall& stall) { return stall.sighting.count; });
  return stalls;
}

void add_coverage(Findings& findings, const Story& story, const threads::ThreadTally& tally) {
  const Script& script = story.script();
  findings.is_counted.resize(script.sources.size());
  std::vector<bool> is_reached(script.sources.size());
  for (const Instruction& instruction : script.code) {
    if (instruction.op != Op::line) continue;
    findings.is_counted[instruction.spot] = true;
    is_reached[instruction.spot] = tally.script.reached[instruction.spot] > 0;
  }
  for (std::size_t id = 0; const Script::Choice& choice : script.choices) {
    const std::size_t option = story.numbering().options[id++];
    if (!choice.has(choice_flag::fallback))
      is_reached[script.code[choice.address].spot] = tally.offered[option] > 0;
  }
  bool is_in_run = false;
  for (std::size_t spot = 0; spot < is_reached.size(); ++spot) {
    if (!findings.is_counted[spot]) continue;
    const Location& location = script.sources[spot].location;
    const bool was_in_run = std::exchange(is_in_run, !is_reached[spot]);
    if (is_reached[spot]) continue;
    const bool is_new_file = findings.unreached.empty() || findings.unreached.back().file != location.file;
    Lines& lines =
        is_new_file ? findings.unreached.emplace_back(Lines{location.file}) : findings.unreached.back();
    if (is_new_file || !was_in_run) lines.runs.emplace_back(location.line, 0);
    lines.runs.back().second = location.line;
    lines.numbers.push_back(location.line);
  }
}

}  // namespace

Findings examine(const Story& story, std::uint64_t seed, const threads::ThreadTally& tally,
                 const parallel::Control& control) {
  constexpr std::size_t most_deaths = 50;
  Findings findings = {.stalls = stalls_of(story, seed, tally.script)};
  plain::Thread thread(story, seed);
  for (const auto& [place, sighting] : commonest(tally.script.deaths, most_deaths))
    findings.deaths.push_back(
        {place, sighting,
         threads::dead_end(thread, story.outline(), place, sighting.example, story.setup().max_choices)});
  add_coverage(findings, story, tally);
  compare_with_shipped(findings, story, seed, tally, control);
  return findings;
}

}  // namespace oddsmith::ink
