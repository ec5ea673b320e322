#include "oddsmith/report/story/threadtest_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "oddsmith/report/story/named_values.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/threads/coverage.h"
#include "oddsmith/threads/value_text.h"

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

std::string partial_sentence(const run::ThreadtestResult& run) {
  if (run.tally.threads == run.samples) return "Partial: interrupted before --rare was done.";
  return fmt::format("Partial: interrupted before all {} were played.", grouped(run.samples));
}

Json player_json(const run::ThreadtestResult& run) {
  return player_json(run.player, run.tally, run.possible);
}

std::string threadkiller_sentence(const run::ThreadtestResult& run, int verb) {
  const auto& outcomes = run.outline().outcomes;
  const auto death =
      std::ranges::find(outcomes, threads::Outcome{threads::Outcome::Kind::threadkiller, verb});
  return fmt::format("{} of threads die at {}",
                     share_text(run.tally.stopped[death - outcomes.begin()].count, run.tally.threads),
                     printable(threads::verb_name(run.outline(), verb)));
}

std::string loopybooby_sentence(const run::ThreadtestResult& run) {
  return fmt::format("{} of threads are still going after {}",
                     share_text(run.tally.cut_short(), run.tally.threads),
                     counted(run.setting.max_events, run.outline().event_word()));
}

std::string loop_sentence(const run::ThreadtestResult& run, const threads::Loop& loop) {
  const std::vector<std::string> verbs = verb_names(run.outline(), loop.verbs);
  return fmt::format("{} go round {}", share_text(loop.sighting.count, run.tally.threads),
                     first_few(verbs, 8));
}

std::string cycle_text(const threads::Outline& outline, const std::vector<threads::Event>& cycle) {
  std::vector<std::string> sentences;
  for (const threads::Event& event : cycle) {
    const auto [verb, subject, object, option] = event;
    const std::vector<std::string>& actors = outline.actors;
    sentences.push_back(actors.empty()
                            ? event_text(outline, event)
                            : fmt::format("{} {} {}", actors[subject],
                                          third_person(outline.places[verb].name), actors[object]));
  }
  return cycle.empty() ? "no fixed cycle" : first_few(sentences, 12);
}

std::string loop_verdict_text(const threads::Outline& outline, const threads::Loop& loop) {
  const std::string moment = fmt::format("{} {}", outline.event_word(), grouped(loop.at_event));
  const std::string_view reads = outline.is_script ? "the story reads" : "its formulas read";
  switch (loop.verdict) {
    case threads::Loop::Verdict::proven:
      return fmt::format("Proven endless: from {} on, all that {} repeats, with no chance.", moment, reads);
    case threads::Loop::Verdict::by_chance: return "Not proven: chance plays a part, so it may yet end.";
    case threads::Loop::Verdict::still_changing:
      return fmt::format("Not proven: at {}, something that {} is still changing.", moment, reads);
    case threads::Loop::Verdict::ends: break;
  }
  return fmt::format("Not endless: played on, it stops at {} ({} {}). Raise --max-events.", moment,
                     threads::kind_name(loop.end.kind), printable(threads::outcome_name(outline, loop.end)));
}

std::string shares_in_line(const threads::Outline& outline, std::vector<std::pair<std::uint64_t, int>> counts,
                           std::uint64_t total) {
  std::ranges::stable_sort(counts, std::greater(), &std::pair<std::uint64_t, int>::first);
  std::vector<std::string> parts;
  for (const auto& [count, verb] : counts) {
    if (count > 0) parts.push_back(fmt::format("{} {}", outline.places[verb].name, share_text(count, total)));
  }
  return first_few(parts, 5);
}

TextTable leads_table(const run::ThreadtestResult& run, std::size_t most_rows) {
  const threads::Outline& outline = run.outline();
  const threads::ThreadTally& tally = run.tally;
  std::map<int, std::vector<std::pair<std::uint64_t, int>>> successors;
  for (const auto& [verbs, counts] : tally.transitions) {
    if (verbs.first != threads::start_verb)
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
    leads.add({outline.places[verb].name, grouped(tally.events[verb]),
               "→ " + shares_in_line(outline, successors[verb], tally.events[verb])});
  }
  if (verbs.size() < successors.size()) leads.add({fmt::format("{} more", successors.size() - verbs.size())});
  return leads;
}

std::string lengths_sentence(const run::ThreadtestResult& run) {
  const threads::ThreadTally& tally = run.tally;
  return fmt::format("{} in a thread: mean {}, median {}, 90% within {}, 99% within {}, longest {}",
                     run.outline().is_script ? "Choices" : "Events",
                     threads::value_text(tally.mean_length(), 4), tally.length_quantile(0.5),
                     tally.length_quantile(0.9), tally.length_quantile(0.99), tally.length_quantile(1));
}

std::string_view coverage_title(const run::ThreadtestResult& run) {
  return has_aim(run.player) ? "Coverage by this player" : "Coverage";
}

std::vector<std::string> coverage_sentences(const run::ThreadtestResult& run) {
  const threads::Coverage coverage = threads::coverage_of(run.outline(), run.tally);
  std::vector<std::string> sentences = coverage_sentences(run.outline(), coverage);
  const auto is_empty = [](const threads::Unreached& names) {
    return names.never_offered.empty() && names.never_chosen.empty();
  };
  if (has_aim(run.player) && !(is_empty(coverage.verbs) && is_empty(coverage.options)))
    sentences.emplace(sentences.begin(), passed_by_sentence);
  return sentences;
}

std::string measure_sentence(const run::ThreadtestResult& run, std::size_t measure) {
  const stats::Summary& summary = run.tally.measures[measure];
  const std::string subject = printable(run.setting.measures[measure]) + " at the end: ";
  if (summary.count() == 0) return subject + "never a finite number";
  if (const ValueNames names = run.outline().value_names(run.setting.measures[measure]); !names.empty())
    return subject + "most often " + printable(commonest_text(summary, names));
  return subject + fmt::format("mean {}, deviation {}, from {} to {}",
                               mean_text(summary.mean(), summary.mean_interval(run.possible[measure])),
                               threads::value_text(summary.deviation(), 4),
                               threads::value_text(summary.lowest()), threads::value_text(summary.highest()));
}

}  // namespace oddsmith::report
