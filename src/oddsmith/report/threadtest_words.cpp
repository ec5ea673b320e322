#include "oddsmith/report/threadtest_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "oddsmith/report/story_words.h"
#include "oddsmith/story/coverage.h"
#include "oddsmith/story/value_text.h"

namespace oddsmith::report {
namespace {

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

}  // namespace

std::string partial_sentence(const ThreadtestRun& run) {
  return fmt::format("Partial: interrupted before all {} were played.", grouped(run.samples));
}

std::string threadkiller_sentence(const ThreadtestRun& run, int verb) {
  return fmt::format("{} of threads die at {}",
                     share_text(run.tally.stopped[verb + 1].count, run.tally.threads),
                     printable(story::verb_name(run.story.world, verb)));
}

std::string loopybooby_sentence(const ThreadtestRun& run) {
  return fmt::format("{} of threads are still going after {}",
                     share_text(run.tally.loops.count, run.tally.threads),
                     counted(run.story.max_events, "event"));
}

std::string loop_sentence(const ThreadtestRun& run, const story::Loop& loop) {
  const std::vector<std::string> verbs = verb_names(run.story.world, loop.verbs);
  return fmt::format("{} go round {}", share_text(loop.sighting.count, run.tally.threads),
                     first_few(verbs, 8));
}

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

std::string shares_in_line(const story::World& world, std::vector<std::pair<std::uint64_t, int>> counts,
                           std::uint64_t total) {
  std::ranges::stable_sort(counts, std::greater(), &std::pair<std::uint64_t, int>::first);
  std::vector<std::string> parts;
  for (const auto& [count, verb] : counts) {
    if (count > 0) parts.push_back(fmt::format("{} {}", world.names.verbs[verb], share_text(count, total)));
  }
  return first_few(parts, 5);
}

TextTable leads_table(const ThreadtestRun& run, std::size_t most_rows) {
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
  std::ranges::stable_sort(verbs, std::greater(), [&](int verb) { return tally.events[verb]; });
  verbs.resize(std::min(verbs.size(), most_rows));
  std::ranges::sort(verbs);

  TextTable leads("lrl");
  for (const int verb : verbs) {
    leads.add({world.names.verbs[verb], grouped(tally.events[verb]),
               "→ " + shares_in_line(world, successors[verb], tally.events[verb])});
  }
  if (verbs.size() < successors.size()) leads.add({fmt::format("{} more", successors.size() - verbs.size())});
  return leads;
}

std::string lengths_sentence(const story::ThreadTally& tally) {
  return fmt::format("Events in a thread: mean {}, median {}, 90% within {}, 99% within {}, longest {}",
                     story::value_text(tally.mean_length(), 4), tally.length_quantile(0.5),
                     tally.length_quantile(0.9), tally.length_quantile(0.99), tally.length_quantile(1));
}

std::vector<std::string> coverage_sentences(const ThreadtestRun& run) {
  return coverage_sentences(story::coverage_of(run.story.world, run.tally));
}

std::string measure_sentence(const std::string& formula, const stats::Summary& summary) {
  const std::string subject = printable(formula) + " at the end: ";
  if (summary.count() == 0) return subject + "never a finite number";
  return subject + fmt::format("mean {} ± {}, deviation {}, from {} to {}", story::value_text(summary.mean()),
                               story::value_text(summary.mean_interval().high - summary.mean(), 2),
                               story::value_text(summary.deviation(), 4), story::value_text(summary.lowest()),
                               story::value_text(summary.highest()));
}

std::string observed_text(const ThreadtestRun& run, const story::Expectation& expectation) {
  const double observed = expectation.observed(run.story.world, run.tally);
  if (std::isnan(observed)) return "it is never a finite number";
  return "it is " + (expectation.measure ? story::value_text(observed) : percent(observed));
}

}  // namespace oddsmith::report
