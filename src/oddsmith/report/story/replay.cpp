#include "oddsmith/report/story/replay.h"

#include <fmt/format.h>

#include "oddsmith/report/ink/reading.h"
#include "oddsmith/report/story/dead_end.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/story/trial_words.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {
namespace {

std::string changes_text(const std::vector<threads::Change>& changes) {
  std::string text;
  for (const threads::Change& change : changes) text += fmt::format("      {}\n", change_text(change));
  return text;
}

std::string told(const std::string& sentence) {
  return sentence.empty() ? "" : fmt::format("      {}\n", printable(sentence));
}

std::string trial_text(const threads::Outline& outline, const threads::Role* role,
                       const threads::Trial& trial) {
  TextTable table("lll", 8);
  for (const TrialRow& row : trial_rows(outline, role, trial))
    table.add({row.is_chosen ? ">" : " ", row.label, row.note});
  return fmt::format("      {}\n{}", trial_heading(outline, role, trial), table.text());
}

std::string turn_text(const threads::Outline& outline, const threads::Turn& turn) {
  std::string text = told(turn.text) + changes_text(turn.changes);
  for_each_trial(outline, turn, [&](const threads::Role* role, const threads::Trial& trial) {
    const std::string choice = trial_text(outline, role, trial), changes = changes_text(trial.changes);
    text += role == nullptr ? changes + choice : choice + told(trial.text) + changes;
  });
  return text;
}

// The sentences alone, with a line for each event that has any.
std::string story_text(const threads::Transcript& transcript) {
  std::string text;
  for (const threads::Turn& turn : transcript.turns) {
    const std::string answer = turn.roles.empty() ? "" : turn.roles.back().text;
    if (!turn.text.empty() || !answer.empty())
      text += "  " + printable(turn.text + (turn.text.empty() || answer.empty() ? "" : " ") + answer) + "\n";
  }
  return text.empty() ? "" : "\nThe story\n" + text;
}

// A row for each variable, or for each first actor of a pair, and a column for each last index.
std::string start_text(const std::vector<threads::Reading>& values) {
  constexpr std::size_t most_rows = 60, most_actors = 10;
  TextTable table("l" + std::string(most_actors, 'r'), 6);
  std::vector<std::string> heading;
  std::size_t rows = 0;
  bool is_cut = false;
  for (auto first = values.begin(); first != values.end();) {
    const std::size_t last_index = first->term.find_last_of("[ ") + 1;
    const std::string stem = first->term.substr(0, last_index);
    const auto last = std::find_if_not(first + 1, values.end(), [&](const threads::Reading& other) {
      return last_index > 0 && other.term.starts_with(stem);
    });
    std::vector<std::string> actors = {""}, row = {last_index > 0 ? stem + "·]" : first->term};
    for (const auto& [term, value, text] :
         std::span(first, last).first(std::min<std::size_t>(last - first, most_actors))) {
      actors.push_back(term.substr(last_index, term.size() - last_index - 1));
      row.push_back(text.empty() ? threads::value_text(value, 4) : text);
    }
    if (++rows > most_rows) return table.text() + "      --json has all the values.\n";
    if (last_index == 0) actors.clear();
    if (std::exchange(heading, actors) != actors && !actors.empty()) table.add(actors);
    table.add(row);
    is_cut = is_cut || last - first > std::ssize(row) - 1;
    first = last;
  }
  return table.text() + (is_cut ? "      --json has all the actors.\n" : "");
}

Json changes_json(const std::vector<threads::Change>& changes) {
  const auto shown = [](double value, const std::string& name) {
    return name.empty() ? float_json(value) : Json(name);
  };
  Json list = Json::array();
  for (const auto& [term, before, after, before_name, after_name] : changes)
    list.push_back(
        {{"term", term}, {"before", shown(before, before_name)}, {"after", shown(after, after_name)}});
  return list;
}

Json sentence_json(const std::string& sentence) { return sentence.empty() ? Json() : Json(sentence); }

Json decisions_json(const threads::Outline& outline, const threads::Turn& turn) {
  Json decisions = Json::array();
  for_each_trial(outline, turn, [&](const threads::Role* role, const threads::Trial& trial) {
    Json options = Json::array();
    const double total = total_weight(trial);
    for (const threads::Offer& offer : trial.offers) {
      Json option = {
          {"name", role != nullptr ? role->options[offer.choice].name : outline.places[offer.choice].name},
          {"target", actor_json(outline, offer.target)},
          {"open", offer.open},
          {"inclination", offer.open ? float_json(offer.value) : Json()},
          {"chosen", trial.chosen == options.size()}};
      if (total > 0) option["probability"] = ten_digits(offer.weight / total);
      options.push_back(std::move(option));
    }
    decisions.push_back({{"role", role != nullptr ? Json(role->name) : Json()},
                         {"reactor", actor_json(outline, trial.reactor)},
                         {"options", std::move(options)},
                         {"text", sentence_json(trial.text)},
                         {"changes", changes_json(trial.changes)}});
  });
  return decisions;
}

Json turn_json(const threads::Outline& outline, const threads::Turn& turn) {
  Json json = event_json(outline, turn.event);
  json["text"] = sentence_json(turn.text);
  json["changes"] = changes_json(turn.changes);
  json["decisions"] = decisions_json(outline, turn);
  return json;
}

std::string events_text(const threads::Outline& outline, const threads::Transcript& transcript) {
  std::string text = "\nAt the start\n" + start_text(transcript.start);
  for (const threads::Event& past : transcript.history)
    text += fmt::format("      earlier: {}\n", event_text(outline, past));
  threads::Turn opening = transcript.opening;
  opening.changes.clear();  // The starting values have them already.
  text += turn_text(outline, opening);
  for (std::size_t i = 0; i < transcript.turns.size(); ++i) {
    text += fmt::format("\n{:>4}. {}\n{}", i + 1, event_text(outline, transcript.turns[i].event),
                        turn_text(outline, transcript.turns[i]));
  }
  return text + story_text(transcript);
}

const threads::Turn& last_turn(const threads::Transcript& transcript) {
  return transcript.turns.empty() ? transcript.opening : transcript.turns.back();
}

// The last verb, or the knot whose choice is on offer.
std::string route_end(const run::ReplayResult& run) {
  const threads::Outline& outline = run.story->outline();
  const threads::Turn& turn = last_turn(run.transcript);
  return threads::verb_name(outline, outline.is_script ? turn.next->verb : turn.event.verb);
}

}  // namespace

std::string replay_text(const run::ReplayResult& run) {
  const threads::Playable* story = run.story.get();
  const threads::Transcript& transcript = run.transcript;
  const threads::Outline& outline = story->outline();
  std::string text = run.route ? story_heading(*story, "Route " + run.route->text(), {})
                               : story_heading(*story, fmt::format("Thread {}", transcript.thread), run.seed);
  text += player_text(player_json(run.player));
  text += outline.is_script ? guess_line(story->setting().guesses) + reading_text(transcript)
                            : events_text(outline, transcript);
  const std::string name = printable(threads::outcome_name(outline, transcript.outcome));
  switch (transcript.outcome.kind) {
    case threads::Outcome::Kind::ending:
      text += run.is_cut_short ? fmt::format("\nThe route ends here, at {}.\n", printable(route_end(run)))
                               : fmt::format("\nEnding: {}\n", name);
      break;
    case threads::Outcome::Kind::threadkiller:
      text += fmt::format("\nThreadkiller: {}\n{}", name, reasons_text(outline, last_turn(transcript)));
      break;
    case threads::Outcome::Kind::loopybooby:
      text += last_turn(transcript).error
                  ? "\nLoopybooby\n" + reasons_text(outline, last_turn(transcript))
                  : fmt::format("\nLoopybooby: still going after {}\n",
                                counted(story->setting().max_events, outline.event_word()));
      break;
  }
  if (!transcript.measures.empty())
    text += fmt::format("At the end, {}\n", printable(threads::readings_text(transcript.measures)));
  return text;
}

Json replay_json(const run::ReplayResult& run) {
  const threads::Transcript& transcript = run.transcript;
  const threads::Outline& outline = run.story->outline();
  Json json = story_document("replay", *run.story, run.route ? std::nullopt : std::optional(run.seed));
  json["thread"] = run.route ? Json() : Json(transcript.thread);
  if (run.route) json.update({{"route", run.route->text()}, {"visited", verb_names(outline, run.places)}});
  add_player(json, player_json(run.player));
  json["start"] = readings_json(transcript.start);
  json["opening"] = outline.is_script ? reading_json(transcript.opening, Json::object())
                                      : Json{{"decisions", decisions_json(outline, transcript.opening)}};
  json["events"] = Json::array();
  for (const threads::Turn& turn : transcript.turns)
    json["events"].push_back(outline.is_script ? reading_json(turn, event_json(outline, turn.event))
                                               : turn_json(outline, turn));
  json["outcome"] = {{"kind", threads::kind_name(transcript.outcome.kind)},
                     {"name", threads::outcome_name(outline, transcript.outcome)}};
  if (run.is_cut_short) json["outcome"] = {{"kind", "route_end"}, {"name", route_end(run)}};
  if (transcript.outcome.kind == threads::Outcome::Kind::threadkiller || last_turn(transcript).error)
    json["outcome"]["why"] = reasons_json(outline, last_turn(transcript));
  json["measures"] = Json::array();
  for (const auto& [formula, value, text] : transcript.measures)
    json["measures"].push_back({{"name", formula}, {"value", float_json(value)}});
  return json;
}

}  // namespace oddsmith::report
