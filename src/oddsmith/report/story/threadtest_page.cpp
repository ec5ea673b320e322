#include "oddsmith/report/story/threadtest.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/html/charts.h"
#include "oddsmith/report/html/plot.h"
#include "oddsmith/report/ink/page.h"
#include "oddsmith/report/story/dead_end.h"
#include "oddsmith/report/story/end_values.h"
#include "oddsmith/report/story/flow_picture.h"
#include "oddsmith/report/story/percentiles.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/rare.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/story/threadtest_words.h"
#include "oddsmith/report/story/transcripts.h"
#include "oddsmith/report/story/verdicts.h"
#include "oddsmith/threads/coverage.h"

namespace oddsmith::report::html {
namespace {
namespace sections {

using Kind = threads::Outcome::Kind;

constexpr std::size_t most_rows = 500;

Finding endings_finding(const run::ThreadtestResult& run) {
  std::vector<std::pair<std::uint64_t, int>> endings;
  std::uint64_t ended = 0;
  for (const auto& [outcome, sighting] : run.tally.outcomes(run.outline())) {
    if (outcome.kind != Kind::ending) continue;
    endings.emplace_back(sighting.count, outcome.verb);
    ended += sighting.count;
  }
  if (ended == 0) return {Colour::orange, "Endings", "No thread reaches an ending"};
  Finding finding{Colour::blue,
                  "Endings",
                  share_text(ended, run.tally.threads) + " of threads reach an ending",
                  {shares_in_line(run.outline(), endings, run.tally.threads)}};
  if (ended == run.tally.threads)
    finding.headline = "Every thread reaches an ending: none dies and none loops";
  return finding;
}

void add_fault_findings(std::vector<Finding>& findings, const run::ThreadtestResult& run) {
  const threads::Outline& outline = run.outline();
  auto killers = run.tally.outcomes(outline);
  std::erase_if(killers, [](const auto& each) { return each.first.kind != Kind::threadkiller; });
  if (!killers.empty()) {
    const int verb = killers.front().first.verb;
    std::vector<std::string> why = reason_sentences(outline, run.diagnosis.dead_ends.at(verb).last_turn);
    constexpr std::size_t longest_summary = 220;
    const std::string reasons = fmt::format("Nobody could act: {}.", fmt::join(why, "; "));
    why = {reasons.size() <= longest_summary ? reasons : "Nobody could act. The example below says why."};
    std::uint64_t killed = 0;
    for (const auto& [outcome, sighting] : killers) killed += sighting.count;
    if (killers.size() > 1) {
      why.push_back(fmt::format("With {}, {} die in all.", counted(killers.size() - 1, "other verb"),
                                share_text(killed, run.tally.threads)));
    }
    findings.push_back({Colour::red, "Threadkiller", threadkiller_sentence(run, verb), why});
  }
  if (run.tally.loops.count > 0) {
    findings.push_back({Colour::pink, "Loopybooby", loopybooby_sentence(run)});
    if (run.diagnosis.loops.empty()) return;
    const threads::Loop& loop = run.diagnosis.loops.front();
    findings.back().details = {
        fmt::format("{}: {}.", loop_sentence(run, loop), cycle_text(outline, loop.cycle)),
        loop_verdict_text(outline, loop)};
  }
}

std::vector<Finding> findings(const run::ThreadtestResult& run) {
  const threads::Outline& outline = run.outline();
  std::vector<Finding> all;
  all.reserve(run.expectations.size());
  for (std::size_t i = 0; i < run.expectations.size(); ++i)
    all.push_back(judgement_finding(run.expectations[i], run.judgements[i]));
  if (run.ink) return ink_findings(run, std::move(all), endings_finding(run));
  add_fault_findings(all, run);
  all.push_back(endings_finding(run));
  std::vector<std::string> idle;
  for (int verb = 0; verb < outline.place_count(); ++verb) {
    if (run.tally.events[verb] == 0) idle.push_back(outline.places[verb].name);
  }
  if (!idle.empty()) {
    all.push_back(
        {Colour::grey,
         "Coverage",
         fmt::format("{} of the {} never happened{}", grouped(idle.size()),
                     counted(outline.places.size(), "verb"), has_aim(run.player) ? " with this player" : ""),
         {first_few(idle, 5)}});
  }
  if (const auto faults = fault_sentences(outline, run.tally.faults, "thread"); !faults.empty()) {
    all.push_back({Colour::orange, "Formulas", std::string(faults_title), {first_few(faults, 3)}});
  }
  return all;
}

Html outcomes(const run::ThreadtestResult& run) {
  constexpr std::size_t most_open = 16;
  const std::uint64_t threads = run.tally.threads;
  std::vector<Bar> common, rare;
  auto all = run.tally.outcomes(run.outline());
  for (const threads::Outcome& ending : threads::unseen_endings(run.outline(), run.tally))
    all.emplace_back(ending, threads::Sighting());
  for (const auto& [outcome, sighting] : all) {
    (common.size() < most_open ? common : rare)
        .push_back({threads::outcome_name(run.outline(), outcome),
                    {{share_of(sighting.count, threads), outcome_colour(outcome.kind),
                      counted(sighting.count, "thread")}},
                    share_text(sighting.count, threads) + " " + margin_text(sighting.count, threads),
                    outcome.kind == Kind::threadkiller ? "threadkiller"
                    : sighting.count == 0              ? "never seen"
                                                       : ""});
  }
  return card("Outcomes", bars(common) + folded(counted(rare.size(), "rarer outcome"), bars(rare)),
              "± is the 95% interval, in percentage points.");
}

Html lengths(const run::ThreadtestResult& run) {
  std::vector<std::uint64_t> counts = run.tally.lengths;
  counts.back() -= run.tally.cut_short();
  while (!counts.empty() && counts.back() == 0) counts.pop_back();
  const auto shortest =
      std::ranges::find_if(counts, [](std::uint64_t count) { return count > 0; }) - counts.begin();
  counts.erase(counts.begin(), counts.begin() + shortest);
  std::vector<double> shares;
  shares.reserve(counts.size());
  for (const std::uint64_t count : counts) shares.push_back(share_of(count, run.tally.threads));
  const std::string sentence = lengths_sentence(run) + ".";
  if (shares.size() < 2) return card("Lengths", paragraphs({sentence}));
  return card("Lengths",
              histogram_plot(fmt::format("{}s in a thread", run.outline().event_word()), "share of threads",
                             {histogram("", static_cast<double>(shortest), shares)}),
              sentence + (run.tally.cut_short() > 0 ? " The chart leaves out the loopyboobies." : ""));
}

// The verbs that are commonest in the first events, in the order in which they first come.
Html first_events(const run::ThreadtestResult& run) {
  constexpr std::size_t most_steps = 12, most_verbs = 16;
  const threads::ThreadTally& tally = run.tally;
  std::vector<std::vector<std::uint64_t>> steps;
  std::vector<std::uint64_t> totals(tally.events.size());
  std::vector<std::size_t> verbs;
  Grid grid{"verb", "event"};
  for (std::size_t step = 1; step <= most_steps && step < tally.lengths.size(); ++step) {
    std::vector<std::uint64_t> counts = tally.events_at(step);
    if (std::reduce(counts.begin(), counts.end()) == 0) break;
    grid.columns.push_back(std::to_string(step));
    steps.push_back(std::move(counts));
    for (std::size_t verb = 0; verb < totals.size(); ++verb) {
      if (totals[verb] == 0 && steps.back()[verb] > 0) verbs.push_back(verb);
      totals[verb] += steps.back()[verb];
    }
  }
  const std::size_t hidden = verbs.size() - std::min(verbs.size(), most_verbs);
  while (verbs.size() > most_verbs) {
    verbs.erase(std::ranges::min_element(verbs, {}, [&](std::size_t verb) { return totals[verb]; }));
  }
  const auto add_row = [&](const std::string& name, const auto& take_count) {
    std::vector<Cell> cells;
    for (std::vector<std::uint64_t>& counts : steps) {
      const std::uint64_t count = take_count(counts);
      const double share = share_of(count, tally.threads);
      cells.push_back({share == 0 ? "" : short_percent(share), std::sqrt(share), Colour::sky, "",
                       counted(count, "thread")});
    }
    grid.rows.emplace_back(name, cells);
  };
  for (const std::size_t verb : verbs)
    add_row(run.outline().places[verb].name, [&](auto& counts) { return std::exchange(counts[verb], 0); });
  // Or an event that only these fill would look as if no thread got so far.
  if (hidden > 0) {
    add_row(counted(hidden, "rarer verb"),
            [](const auto& left) { return std::reduce(left.begin(), left.end()); });
  }
  return card("", shaded_grid(grid));
}

Html coverage(const run::ThreadtestResult& run) {
  const threads::Outline& outline = run.outline();
  const threads::Coverage coverage = threads::coverage_of(outline, run.tally);
  std::vector<Bar> rows;
  Html lists;
  const auto add = [&](const std::string& things, std::size_t all, const threads::Unreached& unreached) {
    const auto& [never_offered, never_chosen] = unreached;
    const std::size_t reached = all - never_offered.size() - never_chosen.size();
    if (all == 0) return;
    rows.push_back({things + " reached",
                    {{share_of(reached, all), Colour::blue, "reached"},
                     {share_of(never_chosen.size(), all), Colour::orange, "offered but never chosen"},
                     {share_of(never_offered.size(), all), Colour::grey, "never offered"}},
                    grouped(reached) + " of " + grouped(all)});
    if (never_offered.size() + never_chosen.size() <= 12) return;
    const auto listed = [](const std::vector<std::string>& names) {
      return names.empty() ? "none" : first_few(names, most_rows);
    };
    lists += folded("All the " + things + " that were not reached",
                    paragraphs({"Never offered: " + listed(never_offered),
                                "Offered but never chosen: " + listed(never_chosen)}));
  };
  add("verbs", outline.places.size(), coverage.verbs);
  add("options", outline.option_count, coverage.options);
  const Html keys = legend({{"reached", Colour::blue},
                            {"offered but never chosen", Colour::orange},
                            {"never offered", Colour::grey}});
  return card("", keys + bars(rows) + bullets(coverage_sentences(run)) + lists);
}

Html measures(const run::ThreadtestResult& run) {
  Html cards;
  for (std::size_t i = 0; i < run.tally.measures.size(); ++i) {
    const stats::Distribution& values = run.tally.measures[i];
    const std::string& formula = run.setting.measures[i];
    const ValueNames names = run.outline().value_names(formula);
    const Html chart =
        !names.empty()
            ? named_shares_chart(values, names)
            : summary_plot(values) + (values.count() > 0 ? percentiles_block(values.percentiles()) : Html());
    cards += card(formula, paragraphs({measure_sentence(run, i)}) + chart);
  }
  return side_by_side(cards);
}

Html end_values(const run::ThreadtestResult& run) {
  constexpr std::size_t most_terms = 8, most_outcomes = 6;
  if (!run.end_values) return {};
  const threads::EndValues& watch = *run.end_values;
  std::vector<threads::EndValues::End> ends;
  for (const threads::EndValues::End& end : watch.ends) {
    const bool is_seen =
        std::ranges::any_of(end.terms, [](const stats::Summary& term) { return term.count() > 0; });
    if (is_seen && ends.size() < most_outcomes) ends.push_back(end);
  }
  if (ends.size() < 2) return {};
  Grid grid{"value", "outcome"};
  for (const threads::EndValues::End& end : ends)
    grid.columns.push_back(threads::outcome_name(run.outline(), end.outcome));
  for (const std::size_t term : telling_terms(watch)) {
    if (grid.rows.size() == most_terms) break;
    stats::Summary all;
    for (const threads::EndValues::End& end : watch.ends) all.merge(end.terms[term]);
    const ValueNames names = run.outline().value_names(watch.terms[term]);
    std::vector<Cell> cells;
    for (const threads::EndValues::End& end : ends) {
      const stats::Summary& summary = end.terms[term];
      const double shift = summary.count() == 0 ? 0 : (summary.mean() - all.mean()) / all.deviation();
      cells.push_back({spread_text(summary, names), names.empty() ? std::abs(shift) / 2 : 0,
                       shift > 0 ? Colour::orange : Colour::sky, "",
                       "In all threads: " + spread_text(all, names)});
    }
    grid.rows.emplace_back(watch.terms[term], cells);
  }
  return card(
      "", shaded_grid(grid),
      fmt::format("Mean ± standard deviation at the end of the first {}.", counted(watch.threads, "thread")));
}

}  // namespace sections

Page page_of_threads(const run::ThreadtestResult& run) {
  const std::string& title = run.outline().title;
  Page page{"threadtest",
            title.empty() ? "Threadtest" : title,
            story_setting(*run.story, counted(run.tally.threads, "thread"), run.seed),
            {run.seed}};
  if (run.tally.threads > 0) page.findings = sections::findings(run);
  if (run.partial())
    page.findings.insert(page.findings.begin(), {Colour::orange, "Interrupted", partial_sentence(run)});
  if (run.tally.threads == 0) return page;
  const std::string place(run.outline().place_word()), event(run.outline().event_word());
  const Section development = {
      "How the story develops",
      "An arrow's width and label say how often it is taken: 65% is 65 times in 100 threads, "
      "and 3× is three times in each. Sand-coloured arrows lead back.",
      flow_diagrams(run.outline(), run.tally) +
          folded("What each " + place + " leads to",
                 card("", table_of(leads_table(run, sections::most_rows), {place, event + "s", "next"})))};
  const Section ends = {"How it ends", "", side_by_side(sections::outcomes(run) + sections::lengths(run))};
  const Section values = {
      "What leads to each outcome",
      "The values that best tell the outcomes apart: orange where they are higher than usual, and blue "
      "where lower.",
      sections::end_values(run)};
  const Section measures = {"Measures", "", sections::measures(run)};
  if (run.ink) {
    page.sections = {
        ends,     ink_faults_section(run), shipped_section(run), knots_section(run), development, values,
        measures, source_section(run)};
    if (is_open_ended(run))
      std::rotate(page.sections.begin(), page.sections.begin() + 3, page.sections.begin() + 4);
    return page;
  }
  page.sections = {
      development,
      ends,
      {"Where it goes wrong", "An example of each of the largest faults.", fault_examples(run)},
      {"Example threads",
       "One for each of the commonest endings, with the first changes that each event makes.",
       ending_examples(run)},
      {"The first events",
       "The share of all threads that have this verb as their first event, their second, and so on.",
       sections::first_events(run)},
      values,
      {std::string(coverage_title(run)),
       has_aim(run.player) ? "" : "What no thread reached is work that no player may see.",
       sections::coverage(run)},
      measures};
  return page;
}

}  // namespace

std::vector<Finding> threadtest_findings(const run::ThreadtestResult& run) { return sections::findings(run); }

Page threadtest_page(const run::ThreadtestResult& run) {
  Page page = page_of_threads(run);
  if (run.tally.threads > 0) add_player(page, player_json(run));
  add_rare(page, run.rare);
  return page;
}

}  // namespace oddsmith::report::html
