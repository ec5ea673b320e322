// An ink story's findings in words.
#include <fmt/format.h>

#include <numeric>

#include "oddsmith/report/ink/ink.h"
#include "oddsmith/report/story/dead_end.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {
namespace {

using OutcomeKind = threads::Outcome::Kind;

std::string run_of_lines(std::uint64_t first, std::uint64_t last) {
  return last > first ? fmt::format("{} to {}", first, last) : std::to_string(first);
}

InkFault death_fault(const run::ThreadtestResult& run, const ink::Death& death) {
  constexpr std::size_t most_choices_shown = 4;
  const threads::Outline& outline = run.outline();
  const std::vector<threads::Event>& events = death.example.events;
  return {OutcomeKind::threadkiller,
          fmt::format("{} of threads die in {}", share_text(death.sighting.count, run.tally.threads),
                      printable(outline.places[death.place].name)),
          fmt::format("Thread {}: {}", death.example.thread,
                      events.empty() ? "before any choice"
                                     : last_events_text(outline, events, most_choices_shown, " ")),
          reason_sentences(outline, death.example.last_turn)};
}

InkFault stall_fault(const run::ThreadtestResult& run, const ink::Stall& stall) {
  constexpr std::size_t deep = 500;
  const Location& first = stall.location;
  InkFault fault = {OutcomeKind::loopybooby,
                    fmt::format("{} of threads run on in {} and offer no choice",
                                share_text(stall.sighting.count, run.tally.threads),
                                printable(run.outline().places[stall.place].name)),
                    fmt::format("Thread {}", stall.sighting.example)};
  fault.reasons.push_back(stall.last_line > first.line
                              ? fmt::format("it goes round lines {} ({})",
                                            run_of_lines(first.line, stall.last_line),
                                            printable(first.text()))
                              : "it keeps coming back to " + printable(first.text()));
  if (stall.depth > deep)
    fault.reasons.push_back(
        fmt::format("it is {} calls or tunnels deep, so this looks like recursion with no way out",
                    grouped(stall.depth)));
  if (stall.goes_on)
    fault.reasons.emplace_back("it is not endless: with more steps it goes on, so raise --max-steps");
  return fault;
}

}  // namespace

bool is_open_ended(const run::ThreadtestResult& run) {
  const auto is_trap = [](const threads::Loop& loop) {
    return loop.verdict == threads::Loop::Verdict::proven;
  };
  std::uint64_t ended = 0;
  for (const auto& [outcome, sighting] : run.tally.outcomes(run.outline()))
    ended += outcome.kind == OutcomeKind::ending ? sighting.count : 0;
  return 2 * run.tally.cut_short() > run.tally.threads && 100 * ended < run.tally.threads &&
         std::ranges::none_of(run.diagnosis.loops, is_trap);
}

std::string open_end_sentence(const run::ThreadtestResult& run) {
  return fmt::format(
      "{} of threads are still playing after {}, and count as loopyboobies. In a game that is meant to go "
      "on, that is no fault.",
      share_text(run.tally.cut_short(), run.tally.threads), counted(run.setting.max_events, "choice"));
}

std::vector<int> plot_places(const threads::Outline& outline) {
  std::vector<int> places;
  for (int place = 0; place < outline.place_count(); ++place) {
    if (!outline.places[place].is_helper) places.push_back(place);
  }
  return places;
}

Guesswork guesswork(const run::ThreadtestResult& run) {
  const threads::Outline& outline = run.outline();
  const threads::ScriptTally& tally = run.tally.script;
  Guesswork found;
  for (std::size_t id = 0; id < tally.guesses.size(); ++id) {
    if (tally.guesses[id] > 0) found.externals.push_back(outline.externals[id]);
  }
  for (std::size_t id = 0; id < outline.outcomes.size(); ++id) {
    const threads::Outcome& outcome = outline.outcomes[id];
    const bool may_be_blocked =
        tally.guessed > 0 && run.tally.stopped[id].count == 0 && is_meant_ending(outline, outcome);
    if (tally.stopped_after_guess[id] > 0 || may_be_blocked)
      found.outcomes.push_back(fmt::format("{}:{}", kind_name(outcome.kind), outcome_name(outline, outcome)));
  }
  if (std::reduce(tally.stopped_after_guess.begin(), tally.stopped_after_guess.end()) < tally.guessed)
    found.outcomes.emplace_back("loopybooby");
  for (const int place : plot_places(outline)) {
    if (tally.entered_before_guess[place] < tally.guessed) found.knots.push_back(outline.places[place].name);
  }
  return found;
}

std::vector<std::string> guess_sentences(const run::ThreadtestResult& run) {
  const auto [externals, outcomes, knots] = guesswork(run);
  if (externals.empty()) return {};
  std::vector<std::string> sentences = {fmt::format("{} of threads use a guessed value",
                                                    share_text(run.tally.script.guessed, run.tally.threads)),
                                        guess_sentence(externals),
                                        "Outcomes that may depend on it: " + first_few(outcomes, 8)};
  if (!knots.empty()) sentences.push_back("Knots whose share may: " + first_few(knots, 8));
  return sentences;
}

std::vector<InkFault> ink_faults(const run::ThreadtestResult& run) {
  std::vector<InkFault> faults;
  for (const ink::Death& death : run.ink->deaths) faults.push_back(death_fault(run, death));
  for (const ink::Stall& stall : run.ink->stalls) faults.push_back(stall_fault(run, stall));
  return faults;
}

TextTable shipped_table(const run::ThreadtestResult& run, std::size_t most_rows) {
  constexpr std::array kinds = {"", "knot ", "line ", "mean of "};
  const std::vector<ink::Difference>& all = run.ink->differences;
  TextTable table("lrr");
  table.add({"", "on paper", "as shipped"});
  for (const auto& [kind, name, independent, shipped] :
       std::span(all).first(std::min(all.size(), most_rows))) {
    const bool is_mean = kind == ink::Difference::Kind::mean;
    table.add({kinds.at(static_cast<std::size_t>(kind)) + name,
               is_mean ? threads::value_text(independent, 4) : percent(independent),
               is_mean ? threads::value_text(shipped, 4) : percent(shipped)});
  }
  if (all.size() > most_rows) table.add({fmt::format("{} more", all.size() - most_rows), "", ""});
  return table;
}

std::vector<std::string> ink_coverage_sentences(const run::ThreadtestResult& run) {
  constexpr std::size_t most_files = 12, most_runs = 20, most_choices = 8;
  const threads::Outline& outline = run.outline();
  std::vector<std::string> sentences, knots, choices;
  for (const int place : plot_places(outline)) {
    if (run.tally.script.entered[place] == 0) knots.push_back(outline.places[place].name);
  }
  if (!knots.empty()) sentences.push_back("Knots never entered: " + first_few(knots, 12));
  const std::vector<ink::Lines>& files = run.ink->unreached;
  for (const ink::Lines& lines : std::span(files).first(std::min(files.size(), most_files))) {
    std::vector<std::string> runs;
    runs.reserve(lines.runs.size());
    for (const auto& [first, last] : lines.runs) runs.push_back(run_of_lines(first, last));
    sentences.push_back(
        fmt::format("Lines of {} never reached: {}", printable(lines.file), first_few(runs, most_runs)));
  }
  if (files.size() > most_files)
    sentences.push_back(fmt::format("--json has those of {} more files.", files.size() - most_files));
  for (const threads::Place& place : outline.places) {
    for (const threads::Option& option :
         place.roles.empty() ? std::span<const threads::Option>() : place.roles[0].options) {
      if (run.tally.offered[option.id] == 0)
        choices.push_back(fmt::format("[{:.30}] ({})", option.name, option.location.text()));
    }
  }
  if (!choices.empty()) sentences.push_back("Choices never offered: " + first_few(choices, most_choices));
  if (has_aim(run.player) && !sentences.empty()) sentences.emplace(sentences.begin(), passed_by_sentence);
  return sentences;
}

}  // namespace oddsmith::report
