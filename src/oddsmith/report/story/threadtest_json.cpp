#include <numeric>

#include "oddsmith/report/ink/ink.h"
#include "oddsmith/report/story/dead_end.h"
#include "oddsmith/report/story/end_values.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/story/threadtest_words.h"
#include "oddsmith/report/story/verdicts.h"
#include "oddsmith/threads/coverage.h"

namespace oddsmith::report {
namespace {

using threads::ThreadTally;

Json loop_json(const threads::Outline& outline, const threads::Loop& loop, std::uint64_t threads) {
  constexpr std::array verdicts = {"proven", "by_chance", "still_changing", "ends"};
  Json cycle = Json::array();
  for (const threads::Event& event : loop.cycle) cycle.push_back(event_json(outline, event));
  Json json = share_json(cycle_text(outline, loop.cycle), loop.sighting.count, threads);
  json.update({{"example", loop.sighting.example},
               {"verbs", verb_names(outline, loop.verbs)},
               {"cycle", std::move(cycle)},
               {"proven", loop.verdict == threads::Loop::Verdict::proven},
               {"verdict", verdicts.at(static_cast<std::size_t>(loop.verdict))},
               {"at_event", loop.at_event}});
  return json;
}

Json outcomes_json(const run::ThreadtestResult& run) {
  const threads::Outline& outline = run.outline();
  Json list = Json::array();
  for (const auto& [outcome, sighting] : run.tally.outcomes(outline)) {
    Json json = share_json(threads::outcome_name(outline, outcome), sighting.count, run.tally.threads);
    json["kind"] = threads::kind_name(outcome.kind);
    json["example"] = sighting.example;
    if (outcome.kind == threads::Outcome::Kind::threadkiller) {
      json["why"] = reasons_json(outline, run.diagnosis.dead_ends.at(outcome.verb).last_turn);
    } else if (outcome.kind == threads::Outcome::Kind::loopybooby) {
      std::uint64_t others = run.tally.cut_short();
      for (const threads::Loop& loop : run.diagnosis.loops) {
        json["groups"].push_back(loop_json(outline, loop, run.tally.threads));
        others -= loop.sighting.count;
      }
      json["in_other_groups"] = others;
    }
    json["values"] = run.end_values ? end_values_json(*run.end_values, outcome) : Json();
    list.push_back(std::move(json));
  }
  return list;
}

Json verb_counts_json(const threads::Outline& outline, const std::vector<std::uint64_t>& counts,
                      bool with_zeros) {
  Json list = Json::array();
  for (std::size_t verb = 0; verb < counts.size(); ++verb) {
    if (with_zeros || counts[verb] > 0)
      list.push_back({{"name", outline.places[verb].name}, {"count", counts[verb]}});
  }
  return list;
}

// A transition's share is of the events of its `from` verb, which `events` counts.
template <class CountOf>
Json transitions_json(const run::ThreadtestResult& run, const std::vector<std::uint64_t>& events,
                      CountOf count_of) {
  Json list = Json::array();
  for (const auto& [verbs, counts] : run.tally.transitions) {
    const std::uint64_t count = count_of(counts);
    if (count == 0) continue;
    const std::uint64_t total = verbs.first == threads::start_verb ? run.tally.threads : events[verbs.first];
    list.push_back({{"from", threads::verb_name(run.outline(), verbs.first)},
                    {"to", threads::verb_name(run.outline(), verbs.second)},
                    {"count", count},
                    {"share", static_cast<double>(count) / static_cast<double>(total)}});
  }
  return list;
}

Json steps_json(const run::ThreadtestResult& run) {
  Json list = Json::array();
  for (std::size_t step = 1; step <= ThreadTally::steps_apart && step < run.tally.lengths.size(); ++step) {
    const std::vector<std::uint64_t> events = run.tally.events_at(step);
    list.push_back({{"step", step},
                    {"verbs", verb_counts_json(run.outline(), events, false)},
                    {"transitions",
                     transitions_json(run, events, [step](const auto& counts) { return counts[step]; })}});
  }
  return list;
}

Json lengths_json(const ThreadTally& tally) {
  Json counts = Json::array();
  for (std::size_t length = 0; length < tally.lengths.size(); ++length) {
    if (tally.lengths[length] > 0) counts.push_back({{"events", length}, {"count", tally.lengths[length]}});
  }
  return {{"mean", tally.mean_length()},
          {"median", tally.length_quantile(0.5)},
          {"max", tally.length_quantile(1)},
          {"histogram", std::move(counts)}};
}

Json options_json(const threads::Outline& outline, const ThreadTally& tally) {
  Json list = Json::array();
  for (int verb = 0; verb < outline.place_count(); ++verb) {
    for (const threads::Role& role : outline.places[verb].roles) {
      for (const threads::Option& option : role.options) {
        list.push_back({{"name", outline.option_name(verb, role, option)},
                        {"offered", tally.offered[option.id]},
                        {"chosen", tally.chosen[option.id]}});
      }
    }
  }
  return list;
}

}  // namespace

Json threadtest_json(const run::ThreadtestResult& run) {
  const threads::Outline& outline = run.outline();
  const ThreadTally& tally = run.tally;
  Json json = story_document("threadtest", *run.story, run.seed);
  json["max_events"] = run.setting.max_events;
  json["samples"] = tally.threads;
  json["partial"] = run.partial();
  json["watched"] = run.end_values ? run.end_values->threads : 0;
  json["outcomes"] = outcomes_json(run);
  json["unseen_endings"] = Json::array();
  for (const threads::Outcome& ending : threads::unseen_endings(outline, tally))
    json["unseen_endings"].push_back(share_json(threads::outcome_name(outline, ending), 0, tally.threads));
  json["verbs"] = verb_counts_json(outline, tally.events, true);
  json["options"] = options_json(outline, tally);
  json["transitions"] = transitions_json(
      run, tally.events, [](const auto& counts) { return std::reduce(counts.begin(), counts.end()); });
  json["steps"] = steps_json(run);
  json["lengths"] = lengths_json(tally);
  json["coverage"] = coverage_json(threads::coverage_of(outline, tally));
  json["faults"] = faults_json(outline, tally.faults);
  json["measures"] = Json::array();
  for (std::size_t i = 0; i < tally.measures.size(); ++i) {
    json["measures"].push_back(summary_json(run.setting.measures[i], tally.measures[i], run.possible[i]));
  }
  json["expectations"] = Json::array();
  for (std::size_t i = 0; i < run.expectations.size(); ++i)
    json["expectations"].push_back(judgement_json(run.expectations[i], run.judgements[i]));
  if (run.ink) add_ink_json(json, run);
  return json;
}

}  // namespace oddsmith::report
