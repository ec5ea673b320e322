#include "oddsmith/report/html/transcripts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "oddsmith/report/dead_end.h"
#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/story_words.h"
#include "oddsmith/report/threadtest_words.h"

namespace oddsmith::report::html {
namespace {

constexpr std::size_t most_examples = 6;
constexpr std::size_t turns_at_each_end = 5;
constexpr std::size_t most_turns_replayed = 1000;

Fields step_fields(const story::World& world, const story::Turn& turn, std::size_t number, bool is_last) {
  constexpr std::size_t most_changes = 3;
  std::vector<Fields> changes;
  for (const auto& [term, before, after] : turn.changes) {
    if (before != after && changes.size() < most_changes) {
      changes.push_back({{"change", fmt::format("{} {:.3g}\u00a0→\u00a0{:.3g}", term, before, after)}});
    }
  }
  const formula::Names& actors = world.names.actors;
  return {
      {"number", std::to_string(number)},
      {"verb", wrappable(story::verb_name(world, turn.event.verb))},
      {"actors", actors.size() == 0 ? "" : actors[turn.event.subject] + " → " + actors[turn.event.object]},
      {"changes", changes},
      {"is_last", is_last}};
}

// The first and the last events; of a thread that goes on and on, only the first.
Html thread_steps(const ThreadtestRun& run, std::uint64_t thread, story::Outcome::Kind kind) {
  constexpr auto goes_on = story::Outcome::Kind::loopybooby;
  const story::Transcript transcript = story::replay(
      run.story, run.seed, thread, kind == goes_on ? 2 * turns_at_each_end : most_turns_replayed);
  const std::vector<story::Turn>& turns = transcript.turns;
  const bool is_whole = transcript.outcome.kind != goes_on;
  std::vector<Fields> steps;
  for (std::size_t i = 0; i < turns.size() && (is_whole || i < 2 * turns_at_each_end); ++i) {
    if (is_whole && i == turns_at_each_end && turns.size() > 2 * turns_at_each_end + 1) {
      const std::size_t skipped = turns.size() - 2 * turns_at_each_end;
      steps.push_back({{"number", "…"}, {"actors", counted(skipped, "more event")}});
      i += skipped;
    }
    steps.push_back(step_fields(run.story.world, turns[i], i + 1, is_whole && i + 1 == turns.size()));
  }
  if (!is_whole) steps.push_back({{"number", "…"}, {"actors", "and so on"}, {"is_last", true}});
  return render("thread", {{"colour", colour_class(outcome_colour(kind))}, {"steps", steps}});
}

// A director may have had dozens of scenes to refuse.
Html reasons(const story::World& world, const story::Turn& turn) {
  constexpr std::ptrdiff_t most_open = 4;
  const std::vector<std::string> all = reason_sentences(world, turn);
  const auto cut = std::ssize(all) > most_open + 1 ? all.begin() + most_open : all.end();
  return bullets({all.begin(), cut}) +
         folded(counted(all.end() - cut, "more reason"), bullets({cut, all.end()}));
}

std::string replay_hint(std::uint64_t thread) {
  return fmt::format("`replay --thread {}`, with the same world and flags, shows every decision.", thread);
}

}  // namespace

Colour outcome_colour(story::Outcome::Kind kind) {
  return std::array{Colour::blue, Colour::red, Colour::pink}.at(static_cast<std::size_t>(kind));
}

Html fault_examples(const ThreadtestRun& run) {
  const story::World& world = run.story.world;
  Html cards;
  std::size_t shown = 0;
  for (const auto& [outcome, sighting] : run.tally.outcomes(world)) {
    if (outcome.kind != story::Outcome::Kind::threadkiller || ++shown > most_examples) continue;
    const story::Turn& last_turn = run.diagnosis.dead_ends.at(outcome.verb).last_turn;
    cards += card("Threadkiller: " + threadkiller_sentence(run, outcome.verb),
                  thread_steps(run, sighting.example, outcome.kind) + paragraphs({"Nobody could act:"}) +
                      reasons(world, last_turn),
                  replay_hint(sighting.example));
  }
  const std::span loops = run.diagnosis.loops;
  for (const story::Loop& loop : loops.first(std::min(loops.size(), most_examples))) {
    cards += card(
        "Loopybooby: " + loop_sentence(run, loop),
        thread_steps(run, loop.sighting.example, story::Outcome::Kind::loopybooby) +
            paragraphs({"The cycle: " + cycle_text(world, loop.cycle) + ".", loop_verdict_text(world, loop)}),
        replay_hint(loop.sighting.example));
  }
  return side_by_side(cards);
}

Html ending_examples(const ThreadtestRun& run) {
  Html cards;
  std::size_t shown = 0;
  for (const auto& [outcome, sighting] : run.tally.outcomes(run.story.world)) {
    if (outcome.kind != story::Outcome::Kind::ending || ++shown > most_examples) continue;
    cards += card(
        fmt::format("Thread {} ends in {}", sighting.example, story::outcome_name(run.story.world, outcome)),
        thread_steps(run, sighting.example, outcome.kind));
  }
  return side_by_side(cards);
}

}  // namespace oddsmith::report::html
