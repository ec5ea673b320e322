#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "oddsmith/report/dead_end.h"
#include "oddsmith/report/story_words.h"
#include "oddsmith/report/text.h"
#include "oddsmith/report/threadtest.h"
#include "oddsmith/story/coverage.h"

namespace oddsmith::report {
namespace {

// The JSON has everything; the text keeps to what fits a screen or two.
constexpr std::size_t most_rows_shown = 30;
constexpr std::size_t most_faults_explained = 5;

std::string first_few(const std::vector<std::string>& items, std::size_t most) {
  const std::size_t shown = std::min(items.size(), most);
  const std::string rest = shown < items.size() ? fmt::format(" and {} more", items.size() - shown) : "";
  return printable(fmt::format("{}{}", fmt::join(std::span(items).first(shown), ", "), rest));
}

// "punch" becomes "punches", and "call_for_help" "calls_for_help". What is not a plain word stays as it is.
std::string third_person(const std::string& verb) {
  const std::string word = verb.substr(0, verb.find('_'));
  if (word.size() < 2 || !std::ranges::all_of(word, [](char c) { return c >= 'a' && c <= 'z'; })) return verb;
  const std::string rest = verb.substr(word.size());
  const auto is_in = [](char letter, std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
  };
  if (word.back() == 'y' && !is_in(word[word.size() - 2], "aeiou"))
    return word.substr(0, word.size() - 1) + "ies" + rest;
  return word + (is_in(word.back(), "osxz") || word.ends_with("ch") || word.ends_with("sh") ? "es" : "s") +
         rest;
}

std::string outcomes_text(const ThreadtestRun& run) {
  const auto outcomes = run.tally.outcomes(run.story.world);
  TextTable table("llrlll");
  std::uint64_t unlisted = run.tally.threads;
  for (const auto& [outcome, sighting] :
       std::span(outcomes).first(std::min(outcomes.size(), most_rows_shown))) {
    const bool is_loop = outcome.kind == story::Outcome::Kind::loopybooby;
    table.add({std::string(story::kind_name(outcome.kind)),
               is_loop ? "" : story::outcome_name(run.story.world, outcome),
               share_text(sighting.count, run.tally.threads), margin_text(sighting.count, run.tally.threads),
               share_bar(sighting.count, run.tally.threads), fmt::format("thread {}", sighting.example)});
    unlisted -= sighting.count;
  }
  if (unlisted > 0)
    table.add({fmt::format("{} more", outcomes.size() - most_rows_shown), "",
               share_text(unlisted, run.tally.threads)});
  return "\nHow the threads end, with an example of each to replay\n" + table.text();
}

std::string dead_ends_text(const ThreadtestRun& run) {
  constexpr std::size_t most_events_shown = 5;
  const story::World& world = run.story.world;
  std::string text;
  std::size_t explained = 0;
  for (const auto& [outcome, sighting] : run.tally.outcomes(world)) {
    if (outcome.kind != story::Outcome::Kind::threadkiller || ++explained > most_faults_explained) continue;
    const story::DeadEnd& dead_end = run.diagnosis.dead_ends.at(outcome.verb);
    std::vector<std::string> path;
    if (dead_end.events.size() > most_events_shown) path.emplace_back("...");
    for (const story::Event& event :
         std::span(dead_end.events).last(std::min(dead_end.events.size(), most_events_shown))) {
      path.push_back(event_text(world, event));
    }
    text += fmt::format("\nThreadkiller: {} of threads die at {}\n  Thread {}: {}\n  Nobody could act:\n{}",
                        share_text(sighting.count, run.tally.threads),
                        printable(story::verb_name(world, outcome.verb)), dead_end.thread,
                        path.empty() ? "no events" : fmt::format("{}", fmt::join(path, ", ")),
                        reasons_text(world, dead_end.last_turn));
  }
  if (explained > most_faults_explained)
    text += fmt::format("\n--json explains {} more threadkillers.\n", explained - most_faults_explained);
  return text;
}

std::string loop_verdict_text(const story::World& world, const story::Loop& loop) {
  switch (loop.verdict) {
    case story::Loop::Verdict::proven:
      return fmt::format(
          "Proven endless: from event {} on, all that its formulas read repeats, with no chance.",
          grouped(loop.at_event));
    case story::Loop::Verdict::by_chance: return "Not proven: chance plays a part, so it may yet end.";
    case story::Loop::Verdict::still_changing:
      return fmt::format("Not proven: at event {}, something that its formulas read is still changing.",
                         grouped(loop.at_event));
    case story::Loop::Verdict::ends: break;
  }
  return fmt::format("Not endless: played on, it stops at event {} ({} {}). Raise --max-events.",
                     grouped(loop.at_event), story::kind_name(loop.end.kind),
                     printable(story::outcome_name(world, loop.end)));
}

std::string loops_text(const ThreadtestRun& run) {
  if (run.tally.loops.count == 0) return "";
  const story::World& world = run.story.world;
  std::string text = fmt::format("\nLoopybooby: {} of threads are still going after {}\n",
                                 share_text(run.tally.loops.count, run.tally.threads),
                                 counted(run.story.max_events, "event"));
  std::uint64_t unlisted = run.tally.loops.count;
  for (const story::Loop& loop :
       std::span(run.diagnosis.loops).first(std::min(run.diagnosis.loops.size(), most_faults_explained))) {
    std::vector<std::string> verbs;
    for (const int verb : loop.verbs) verbs.push_back(world.names.verbs[verb]);
    text += fmt::format("  {} go round {}\n    Thread {}: {}\n    {}\n",
                        share_text(loop.sighting.count, run.tally.threads), first_few(verbs, 8),
                        loop.sighting.example, cycle_text(world, loop.cycle), loop_verdict_text(world, loop));
    unlisted -= loop.sighting.count;
  }
  return unlisted == 0
             ? text
             : text + fmt::format("  {} go round other verbs\n", share_text(unlisted, run.tally.threads));
}

// "dance 64.70%, rebuff 28.10% and 1 more", largest first.
std::string shares_in_line(const story::World& world, std::vector<std::pair<std::uint64_t, int>> counts,
                           std::uint64_t total) {
  std::ranges::stable_sort(counts, std::greater(), &std::pair<std::uint64_t, int>::first);
  std::vector<std::string> parts;
  for (const auto& [count, verb] : counts) {
    if (count > 0) parts.push_back(fmt::format("{} {}", world.names.verbs[verb], share_text(count, total)));
  }
  return first_few(parts, 5);
}

std::string development_text(const ThreadtestRun& run) {
  constexpr std::size_t most_steps_shown = 6;
  const story::World& world = run.story.world;
  const story::ThreadTally& tally = run.tally;
  std::map<int, std::vector<std::pair<std::uint64_t, int>>> successors;
  for (const auto& [verbs, counts] : tally.transitions) {
    if (verbs.first != story::start_verb)
      successors[verbs.first].emplace_back(std::reduce(counts.begin(), counts.end()), verbs.second);
  }
  std::vector<int> verbs;
  verbs.reserve(successors.size());
  for (const auto& [verb, next] : successors) verbs.push_back(verb);
  if (verbs.empty()) return "";
  std::ranges::stable_sort(verbs, std::greater(), [&](int verb) { return tally.events[verb]; });
  verbs.resize(std::min(verbs.size(), most_rows_shown));
  std::ranges::sort(verbs);

  TextTable leads("lrl");
  for (const int verb : verbs) {
    leads.add({world.names.verbs[verb], grouped(tally.events[verb]),
               "→ " + shares_in_line(world, successors[verb], tally.events[verb])});
  }
  if (verbs.size() < successors.size()) leads.add({fmt::format("{} more", successors.size() - verbs.size())});
  TextTable steps("rl");
  for (std::size_t step = 1; step <= most_steps_shown && step < tally.lengths.size(); ++step) {
    std::vector<std::pair<std::uint64_t, int>> counts;
    for (const std::uint64_t count : tally.events_at(step))
      counts.emplace_back(count, static_cast<int>(counts.size()));
    steps.add({std::to_string(step), shares_in_line(world, std::move(counts), tally.threads)});
  }
  return fmt::format(
      "\nHow often each verb happens, and what it leads to\n{}\nThe first events, as shares of all "
      "threads\n{}",
      leads.text(), steps.text());
}

std::string coverage_text(const ThreadtestRun& run) {
  const story::Coverage coverage = story::coverage_of(run.story.world, run.tally);
  const std::pair<std::string_view, const std::vector<std::string>&> lists[] = {
      {"Verbs never offered", coverage.verbs.never_offered},
      {"Verbs offered but never chosen", coverage.verbs.never_chosen},
      {"Options never offered", coverage.options.never_offered},
      {"Options offered but never chosen", coverage.options.never_chosen}};
  std::string text;
  for (const auto& [title, names] : lists) {
    if (!names.empty()) text += fmt::format("  {}: {}\n", title, first_few(names, 12));
  }
  return "\nCoverage\n" + (text.empty() ? "  Every verb happened and every option was chosen.\n" : text);
}

std::string measure_text(const std::string& formula, const stats::Summary& summary) {
  std::string text = fmt::format("\n{} at the end: ", printable(formula));
  if (summary.count() == 0) return text + "never a finite number\n";
  text += fmt::format("mean {:.6g} ± {:.2g}, deviation {:.4g}, from {:g} to {:g}\n", summary.mean(),
                      summary.mean_interval().high - summary.mean(), summary.deviation(), summary.lowest(),
                      summary.highest());
  const std::vector<stats::Summary::Bin> bins = summary.histogram();
  const std::uint64_t tallest = std::ranges::max(bins, {}, &stats::Summary::Bin::count).count;
  TextTable table("rlrl");
  for (const auto& [low, high, count] : bins) {
    const double last = summary.all_whole() ? high - 1 : high;
    const bool is_one_value = last == low || bins.size() == 1;
    table.add({fmt::format("{:g}", low), is_one_value ? "" : fmt::format("to {:g}", last),
               share_text(count, summary.count()), share_bar(count, tallest)});
  }
  return text + table.text();
}

std::string expectations_text(const ThreadtestRun& run) {
  TextTable table("lll");
  for (const story::Expectation& expectation : run.expectations) {
    const double observed = expectation.observed(run.story.world, run.tally);
    table.add({expectation.holds(run.story.world, run.tally) ? "ok" : "FAILED", expectation.text,
               "it is " + (expectation.measure ? fmt::format("{:.6g}", observed) : percent(observed))});
  }
  return run.expectations.empty() ? "" : "\nExpectations\n" + table.text();
}

}  // namespace

std::string cycle_text(const story::World& world, const std::vector<story::Event>& cycle) {
  std::vector<std::string> sentences;
  for (const auto& [verb, subject, object] : cycle) {
    const formula::Names& actors = world.names.actors;
    sentences.push_back(actors.size() == 0
                            ? world.names.verbs[verb]
                            : fmt::format("{} {} {}", actors[subject], third_person(world.names.verbs[verb]),
                                          actors[object]));
  }
  return cycle.empty() ? "no fixed cycle" : first_few(sentences, 12);
}

std::string threadtest_text(const ThreadtestRun& run) {
  const story::ThreadTally& tally = run.tally;
  std::string text = story_heading(run.story, counted(tally.threads, "thread"), run.seed);
  if (run.partial())
    text += fmt::format("Partial: interrupted before all {} were played.\n", grouped(run.samples));
  if (tally.threads == 0) return text;
  text += outcomes_text(run) + dead_ends_text(run) + loops_text(run) + development_text(run);
  text +=
      fmt::format("\nEvents in a thread: mean {:.4g}, median {}, 90% within {}, 99% within {}, longest {}\n",
                  tally.mean_length(), tally.length_quantile(0.5), tally.length_quantile(0.9),
                  tally.length_quantile(0.99), tally.length_quantile(1));
  text += coverage_text(run) + faults_text(run.story.world, tally.faults, "thread");
  for (std::size_t i = 0; i < tally.measures.size(); ++i) {
    text += measure_text(run.story.world.sources[run.story.measures[i].source].text, tally.measures[i]);
  }
  return text + expectations_text(run);
}

}  // namespace oddsmith::report
