#include "oddsmith/report/story/transcripts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/story/dead_end.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/threadtest_words.h"

namespace oddsmith::report::html {
namespace {

constexpr std::size_t most_examples = 6;
constexpr std::size_t turns_at_each_end = 5;
constexpr std::size_t most_turns_replayed = 1000;

Fields step_fields(const threads::Outline& outline, const threads::Turn& turn, std::size_t number,
                   bool is_last) {
  constexpr std::size_t most_changes = 3;
  std::vector<Fields> changes;
  const auto shown = [](double value, const std::string& name) {
    return name.empty() ? fmt::format("{:.3g}", value) : name;
  };
  const auto add = [&](const std::vector<threads::Change>& made) {
    for (const auto& [term, before, after, before_name, after_name] : made) {
      if (before == after || changes.size() == most_changes) continue;
      changes.push_back({{"change", fmt::format("{} {}\u00a0→\u00a0{}", term, shown(before, before_name),
                                                shown(after, after_name))}});
    }
  };
  add(turn.changes);
  for (const threads::Trial& trial : turn.roles) add(trial.changes);
  if (turn.director) add(turn.director->changes);
  const std::vector<std::string>& actors = outline.actors;
  return {{"number", std::to_string(number)},
          {"verb", wrappable(threads::verb_name(outline, turn.event.verb))},
          {"actors", actors.empty() ? "" : actors[turn.event.subject] + " → " + actors[turn.event.object]},
          {"changes", changes},
          {"is_last", is_last}};
}

// The first and the last events; of a thread that goes on and on, only the first.
Html thread_steps(const run::ThreadtestResult& run, std::uint64_t thread, threads::Outcome::Kind kind) {
  constexpr auto goes_on = threads::Outcome::Kind::loopybooby;
  const threads::Transcript transcript =
      run.story->replay(run.seed, thread, kind == goes_on ? 2 * turns_at_each_end : most_turns_replayed);
  const std::vector<threads::Turn>& turns = transcript.turns;
  const bool is_whole = transcript.outcome.kind != goes_on;
  std::vector<Fields> steps;
  for (std::size_t i = 0; i < turns.size() && (is_whole || i < 2 * turns_at_each_end); ++i) {
    if (is_whole && i == turns_at_each_end && turns.size() > 2 * turns_at_each_end + 1) {
      const std::size_t skipped = turns.size() - 2 * turns_at_each_end;
      steps.push_back({{"number", "…"}, {"actors", counted(skipped, "more event")}});
      i += skipped;
    }
    steps.push_back(step_fields(run.outline(), turns[i], i + 1, is_whole && i + 1 == turns.size()));
  }
  if (!is_whole) steps.push_back({{"number", "…"}, {"actors", "and so on"}, {"is_last", true}});
  return render("thread", {{"colour", colour_class(outcome_colour(kind))}, {"steps", steps}});
}

// A director may have had dozens of scenes to refuse.
Html reasons(const threads::Outline& outline, const threads::Turn& turn) {
  constexpr std::ptrdiff_t most_open = 4;
  const std::vector<std::string> all = reason_sentences(outline, turn);
  const auto cut = std::ssize(all) > most_open + 1 ? all.begin() + most_open : all.end();
  return bullets({all.begin(), cut}) +
         folded(counted(all.end() - cut, "more reason"), bullets({cut, all.end()}));
}

std::string replay_hint(const run::ThreadtestResult& run, std::uint64_t thread) {
  return fmt::format("`replay --thread {}{}`, with the same world and flags, shows every decision.", thread,
                     player_flags(run.player));
}

}  // namespace

Colour outcome_colour(threads::Outcome::Kind kind) {
  return std::array{Colour::blue, Colour::red, Colour::pink}.at(static_cast<std::size_t>(kind));
}

Html fault_examples(const run::ThreadtestResult& run) {
  const threads::Outline& outline = run.outline();
  Html cards;
  std::size_t shown = 0;
  for (const auto& [outcome, sighting] : run.tally.outcomes(outline)) {
    if (outcome.kind != threads::Outcome::Kind::threadkiller || ++shown > most_examples) continue;
    const threads::Turn& last_turn = run.diagnosis.dead_ends.at(outcome.verb).last_turn;
    cards += card("Threadkiller: " + threadkiller_sentence(run, outcome.verb),
                  thread_steps(run, sighting.example, outcome.kind) + paragraphs({"Nobody could act:"}) +
                      reasons(outline, last_turn),
                  replay_hint(run, sighting.example));
  }
  const std::span loops = run.diagnosis.loops;
  for (const threads::Loop& loop : loops.first(std::min(loops.size(), most_examples))) {
    cards += card("Loopybooby: " + loop_sentence(run, loop),
                  thread_steps(run, loop.sighting.example, threads::Outcome::Kind::loopybooby) +
                      paragraphs({"The cycle: " + cycle_text(outline, loop.cycle) + ".",
                                  loop_verdict_text(outline, loop)}),
                  replay_hint(run, loop.sighting.example));
  }
  return side_by_side(cards);
}

Html ending_examples(const run::ThreadtestResult& run) {
  Html cards;
  std::size_t shown = 0;
  for (const auto& [outcome, sighting] : run.tally.outcomes(run.outline())) {
    if (outcome.kind != threads::Outcome::Kind::ending || ++shown > most_examples) continue;
    cards += card(
        fmt::format("Thread {} ends in {}", sighting.example, threads::outcome_name(run.outline(), outcome)),
        thread_steps(run, sighting.example, outcome.kind));
  }
  return side_by_side(cards);
}

}  // namespace oddsmith::report::html
