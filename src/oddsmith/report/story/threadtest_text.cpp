#include <fmt/format.h>

#include <algorithm>

#include "oddsmith/report/ink/ink.h"
#include "oddsmith/report/story/dead_end.h"
#include "oddsmith/report/story/end_values.h"
#include "oddsmith/report/story/percentiles.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/rare.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/story/threadtest_words.h"
#include "oddsmith/report/story/verdicts.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {
namespace {

// The JSON has everything; the text keeps to what fits a screen or two.
constexpr std::size_t most_rows_shown = 30;
constexpr std::size_t most_faults_explained = 5;

std::string outcomes_text(const run::ThreadtestResult& run) {
  const auto outcomes = run.tally.outcomes(run.outline());
  TextTable table("llrlll");
  std::uint64_t unlisted = run.tally.threads;
  for (const auto& [outcome, sighting] :
       std::span(outcomes).first(std::min(outcomes.size(), most_rows_shown))) {
    const bool is_loop = outcome.kind == threads::Outcome::Kind::loopybooby;
    table.add({std::string(threads::kind_name(outcome.kind)),
               is_loop ? "" : threads::outcome_name(run.outline(), outcome),
               share_text(sighting.count, run.tally.threads), margin_text(sighting.count, run.tally.threads),
               share_bar(sighting.count, run.tally.threads), fmt::format("thread {}", sighting.example)});
    unlisted -= sighting.count;
  }
  if (unlisted > 0)
    table.add({fmt::format("{} more", outcomes.size() - most_rows_shown), "",
               share_text(unlisted, run.tally.threads)});
  const std::vector<threads::Outcome> unseen = threads::unseen_endings(run.outline(), run.tally);
  const char* const never = has_aim(run.player) ? "never seen with this player" : "never seen";
  for (const threads::Outcome& ending : std::span(unseen).first(std::min(unseen.size(), most_rows_shown))) {
    table.add({"ending", threads::outcome_name(run.outline(), ending), share_text(0, run.tally.threads),
               margin_text(0, run.tally.threads), "", never});
  }
  if (unseen.size() > most_rows_shown)
    table.add({fmt::format("{} more", unseen.size() - most_rows_shown), "", "", "", "", never});
  return fmt::format("\nHow the threads end, with an example of each to replay{}{}\n{}",
                     run.player ? " with" : "", player_flags(run.player), table.text());
}

std::string dead_ends_text(const run::ThreadtestResult& run) {
  constexpr std::size_t most_events_shown = 5;
  const threads::Outline& outline = run.outline();
  std::string text;
  std::size_t explained = 0;
  for (const auto& [outcome, sighting] : run.tally.outcomes(outline)) {
    if (outcome.kind != threads::Outcome::Kind::threadkiller || ++explained > most_faults_explained) continue;
    const threads::DeadEnd& dead_end = run.diagnosis.dead_ends.at(outcome.verb);
    text += fmt::format("\nThreadkiller: {}\n  Thread {}: {}\n  Nobody could act:\n{}",
                        threadkiller_sentence(run, outcome.verb), dead_end.thread,
                        dead_end.events.empty()
                            ? "no events"
                            : last_events_text(outline, dead_end.events, most_events_shown, ", "),
                        reasons_text(outline, dead_end.last_turn));
  }
  if (explained > most_faults_explained)
    text += fmt::format("\n--json explains {} more threadkillers.\n", explained - most_faults_explained);
  return text;
}

std::string loops_text(const run::ThreadtestResult& run) {
  if (run.tally.cut_short() == 0) return "";
  const threads::Outline& outline = run.outline();
  std::string text = fmt::format("\nLoopybooby: {}\n", loopybooby_sentence(run));
  std::uint64_t unlisted = run.tally.cut_short();
  for (const threads::Loop& loop :
       std::span(run.diagnosis.loops).first(std::min(run.diagnosis.loops.size(), most_faults_explained))) {
    text += fmt::format("  {}\n    Thread {}: {}\n    {}\n", loop_sentence(run, loop), loop.sighting.example,
                        cycle_text(outline, loop.cycle), loop_verdict_text(outline, loop));
    unlisted -= loop.sighting.count;
  }
  return unlisted == 0 ? text
                       : text + fmt::format("  {} go round other {}s\n",
                                            share_text(unlisted, run.tally.threads), outline.place_word());
}

std::string development_text(const run::ThreadtestResult& run) {
  constexpr std::size_t most_steps_shown = 6;
  const threads::Outline& outline = run.outline();
  const threads::ThreadTally& tally = run.tally;
  const TextTable leads = leads_table(run, most_rows_shown);
  if (leads.rows().empty()) return "";
  TextTable steps("rl");
  for (std::size_t step = 1; step <= most_steps_shown && step < tally.lengths.size(); ++step) {
    std::vector<std::pair<std::uint64_t, int>> counts;
    for (const std::uint64_t count : tally.events_at(step))
      counts.emplace_back(count, static_cast<int>(counts.size()));
    steps.add({std::to_string(step), shares_in_line(outline, std::move(counts), tally.threads)});
  }
  return fmt::format(
      "\nHow often each verb happens, and what it leads to\n{}"
      "\nThe first events, as shares of all threads\n{}",
      leads.text(), steps.text());
}

std::string measure_text(const run::ThreadtestResult& run, std::size_t measure) {
  const stats::Summary& summary = run.tally.measures[measure];
  std::string text = fmt::format("\n{}\n", measure_sentence(run, measure));
  if (summary.count() == 0) return text;
  if (const ValueNames names = run.outline().value_names(run.setting.measures[measure]); !names.empty())
    return text + named_shares_text(summary, names);
  text += percentiles_text(run.tally.measures[measure].percentiles()) + "\n";
  const std::vector<stats::Summary::Bin> bins = summary.histogram();
  const std::uint64_t tallest = std::ranges::max(bins, {}, &stats::Summary::Bin::count).count;
  TextTable table("rlrl");
  for (const auto& [low, high, count] : bins) {
    const double last = summary.all_whole() ? high - 1 : high;
    const bool is_one_value = last == low || bins.size() == 1;
    table.add({threads::value_text(low), is_one_value ? "" : "to " + threads::value_text(last),
               share_text(count, summary.count()), share_bar(count, tallest)});
  }
  return text + table.text();
}

std::string expectations_text(const run::ThreadtestResult& run) {
  TextTable table("lll");
  for (std::size_t i = 0; i < run.expectations.size(); ++i) {
    table.add({verdict_label(verdict_name(run.judgements[i].verdict)), run.expectations[i].text,
               judgement_text(run.expectations[i], run.judgements[i])});
  }
  return run.expectations.empty() ? "" : "\nExpectations\n" + table.text();
}

}  // namespace

std::string threadtest_text(const run::ThreadtestResult& run) {
  const threads::ThreadTally& tally = run.tally;
  std::string text = story_heading(*run.story, counted(tally.threads, "thread"), run.seed);
  if (run.partial()) text += partial_sentence(run) + "\n";
  if (tally.threads == 0) return text;
  const Json player = player_json(run);
  text += player_text(player) + rare_text(run.rare);
  if (!run.ink) {
    text += outcomes_text(run) + dead_ends_text(run) + loops_text(run) + development_text(run);
  } else if (is_open_ended(run)) {
    text += guesses_text(run) + knots_text(run) + ink_coverage_text(run) + outcomes_text(run) +
            ink_faults_text(run) + shipped_text(run);
    text += fmt::format("\n{}\n", open_end_sentence(run));
    for (const threads::Loop& loop : run.diagnosis.loops)
      text += fmt::format("  {}\n", loop_sentence(run, loop));
  } else {
    text += guesses_text(run) + outcomes_text(run) + ink_faults_text(run) + loops_text(run) +
            shipped_text(run) + ink_coverage_text(run) + knots_text(run);
  }
  text += fmt::format("\n{}\n", lengths_sentence(run));
  if (run.end_values) text += end_values_text(run.outline(), *run.end_values);
  if (!run.ink) text += titled_list(coverage_title(run), coverage_sentences(run));
  text += advice_text(player);
  text += faults_text(run.outline(), tally.faults, "thread");
  for (std::size_t i = 0; i < tally.measures.size(); ++i) text += measure_text(run, i);
  return text + expectations_text(run);
}

}  // namespace oddsmith::report
