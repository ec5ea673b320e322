#include <numeric>

#include "oddsmith/report/ink/ink.h"
#include "oddsmith/report/json_builder.h"
#include "oddsmith/report/json_writer.h"
#include "oddsmith/report/story/dead_end.h"
#include "oddsmith/report/story/end_values.h"
#include "oddsmith/report/story/percentiles.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/rare.h"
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

Json outcome_json(const run::ThreadtestResult& run, const threads::Outcome& outcome, std::uint64_t count) {
  Json json = share_json(threads::outcome_name(run.outline(), outcome), count, run.tally.threads);
  json["kind"] = threads::kind_name(outcome.kind);
  return json;
}

Json outcomes_json(const run::ThreadtestResult& run) {
  const threads::Outline& outline = run.outline();
  Json list = Json::array();
  for (const auto& [outcome, sighting] : run.tally.outcomes(outline)) {
    Json json = outcome_json(run, outcome, sighting.count);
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
    json["values"] = run.end_values ? end_values_json(run.outline(), *run.end_values, outcome) : Json();
    list.push_back(std::move(json));
  }
  return list;
}

template <class Out>
void write_verb_counts(Out& out, const threads::Outline& outline, const std::vector<std::uint64_t>& counts,
                       bool with_zeros) {
  out.open('[');
  for (std::size_t verb = 0; verb < counts.size(); ++verb) {
    if (!with_zeros && counts[verb] == 0) continue;
    out.item().open('{');
    out.key("name").string(outline.places[verb].name);
    out.key("count").count(counts[verb]);
    out.close('}');
  }
  out.close(']');
}

// A transition's share is of the events of its `from` verb, which `events` counts.
template <class Out, class CountOf>
void write_transitions(Out& out, const run::ThreadtestResult& run, const std::vector<std::uint64_t>& events,
                       CountOf count_of) {
  out.open('[');
  for (const auto& [verbs, counts] : run.tally.transitions) {
    const std::uint64_t count = count_of(counts);
    if (count == 0) continue;
    const std::uint64_t total = verbs.first == threads::start_verb ? run.tally.threads : events[verbs.first];
    out.item().open('{');
    out.key("from").string(threads::verb_name(run.outline(), verbs.first));
    out.key("to").string(threads::verb_name(run.outline(), verbs.second));
    out.key("count").count(count);
    out.key("share").number(static_cast<double>(count) / static_cast<double>(total));
    out.close('}');
  }
  out.close(']');
}

template <class Out>
void write_steps(Out& out, const run::ThreadtestResult& run) {
  out.open('[');
  for (std::size_t step = 1; step <= ThreadTally::steps_apart && step < run.tally.lengths.size(); ++step) {
    const std::vector<std::uint64_t> events = run.tally.events_at(step);
    out.item().open('{');
    out.key("step").count(step);
    write_verb_counts(out.key("verbs"), run.outline(), events, false);
    write_transitions(out.key("transitions"), run, events,
                      [step](const auto& counts) { return counts[step]; });
    out.close('}');
  }
  out.close(']');
}

Json lengths_json(const ThreadTally& tally) {
  Json counts = Json::array();
  for (std::size_t length = 0; length < tally.lengths.size(); ++length) {
    if (tally.lengths[length] > 0)
      counts.push_back(json_object({{"events", length}, {"count", tally.lengths[length]}}));
  }
  return {{"mean", tally.mean_length()},
          {"median", tally.length_quantile(0.5)},
          {"max", tally.length_quantile(1)},
          {"histogram", std::move(counts)}};
}

template <class Out>
void write_options(Out& out, const threads::Outline& outline, const ThreadTally& tally) {
  out.open('[');
  for (int verb = 0; verb < outline.place_count(); ++verb) {
    for (const threads::Role& role : outline.places[verb].roles) {
      for (const threads::Option& option : role.options) {
        out.item().open('{');
        out.key("name").string(outline.option_name(verb, role, option));
        out.key("offered").count(tally.offered[option.id]);
        out.key("chosen").count(tally.chosen[option.id]);
        out.close('}');
      }
    }
  }
  out.close(']');
}

Json unseen_endings_json(const run::ThreadtestResult& run) {
  Json list = Json::array();
  for (const threads::Outcome& ending : threads::unseen_endings(run.outline(), run.tally))
    list.push_back(share_json(threads::outcome_name(run.outline(), ending), 0, run.tally.threads));
  return list;
}

Json measures_json(const run::ThreadtestResult& run) {
  Json list = Json::array();
  for (std::size_t i = 0; i < run.tally.measures.size(); ++i) {
    list.push_back(summary_json(run.setting.measures[i], run.tally.measures[i], run.possible[i]));
    add_percentiles_json(list.back(), run.tally.measures[i].percentiles());
    add_named_shares(list.back(), run.tally.measures[i], run.outline().value_names(run.setting.measures[i]));
  }
  return list;
}

Json expectations_json(const run::ThreadtestResult& run) {
  Json list = Json::array();
  for (std::size_t i = 0; i < run.expectations.size(); ++i)
    list.push_back(judgement_json(run.expectations[i], run.judgements[i]));
  return list;
}

// Those that write_long_list() knows are null.
Json without_long_lists(const run::ThreadtestResult& run) {
  const threads::Outline& outline = run.outline();
  const ThreadTally& tally = run.tally;
  Json json = story_document("threadtest", *run.story, run.seed);
  json["max_events"] = run.setting.max_events;
  json["samples"] = tally.threads;
  json["partial"] = run.partial();
  add_player(json, player_json(run));
  json["watched"] = run.end_values ? run.end_values->threads : 0;
  json["outcomes"] = outcomes_json(run);
  json["unseen_endings"] = unseen_endings_json(run);
  add_rare(json, run.rare);
  json["verbs"] = nullptr;
  json["options"] = nullptr;
  json["transitions"] = nullptr;
  json["steps"] = nullptr;
  json["lengths"] = lengths_json(tally);
  json["coverage"] = coverage_json(threads::coverage_of(outline, tally));
  if (has_aim(run.player)) json["coverage"]["of_player"] = true;
  json["faults"] = faults_json(outline, tally.faults);
  json["measures"] = measures_json(run);
  json["expectations"] = expectations_json(run);
  if (run.ink) add_ink_json(json, run);
  return json;
}

// Returns whether the key is that of a long list.
template <class Out>
bool write_long_list(Out& out, std::string_view key, const run::ThreadtestResult& run) {
  if (key == "verbs") {
    write_verb_counts(out, run.outline(), run.tally.events, true);
  } else if (key == "options") {
    write_options(out, run.outline(), run.tally);
  } else if (key == "transitions") {
    write_transitions(out, run, run.tally.events,
                      [](const auto& counts) { return std::reduce(counts.begin(), counts.end()); });
  } else if (key == "steps") {
    write_steps(out, run);
  } else {
    return false;
  }
  return true;
}

}  // namespace

Json threadtest_figures_json(const run::ThreadtestResult& run) {
  Json outcomes = Json::array();
  for (const auto& [outcome, sighting] : run.tally.outcomes(run.outline()))
    outcomes.push_back(outcome_json(run, outcome, sighting.count));
  Json json = json_object({{"command", "threadtest"},
                           {"title", run.outline().title},
                           {"seed", run.seed},
                           {"samples", run.tally.threads},
                           {"outcomes", std::move(outcomes)},
                           {"unseen_endings", unseen_endings_json(run)},
                           {"lengths", json_object({{"mean", run.tally.mean_length()}})},
                           {"faults", faults_json(run.outline(), run.tally.faults)},
                           {"measures", measures_json(run)},
                           {"expectations", expectations_json(run)},
                           {"guesses", guesses_json(run)}});
  add_player(json, player_json(run));
  add_rare(json, run.rare);
  return json;
}

Json threadtest_json(const run::ThreadtestResult& run) {
  Json json = without_long_lists(run);
  for (auto& [key, value] : json.get_ref<Json::object_t&>()) {
    JsonBuilder out(value);
    write_long_list(out, key, run);
  }
  return json;
}

std::string threadtest_json_text(const run::ThreadtestResult& run) {
  const Json json = without_long_lists(run);
  JsonWriter out;
  out.open('{');
  for (const auto& [key, value] : json.get_ref<const Json::object_t&>()) {
    if (!write_long_list(out.key(key), key, run)) out.tree(value);
  }
  out.close('}');
  return std::move(out).text();
}

}  // namespace oddsmith::report
