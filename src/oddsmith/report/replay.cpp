#include "oddsmith/report/replay.h"

#include <fmt/format.h>

#include "oddsmith/report/dead_end.h"
#include "oddsmith/report/json.h"
#include "oddsmith/report/story_words.h"
#include "oddsmith/report/text.h"
#include "oddsmith/story/value_text.h"

namespace oddsmith::report {
namespace {

// `role` is null for the director, here and below.
std::string offer_label(const story::World& world, const story::Role* role, const story::Offer& offer) {
  return role != nullptr ? offer_name(world, *role, offer) : world.names.verbs[offer.choice];
}

// 0 unless the choice was left to chance.
double total_weight(const story::Trial& trial) {
  double total = 0;
  for (const story::Offer& offer : trial.offers) total += offer.weight;
  return total;
}

template <class Visitor>
void for_each_trial(const story::World& world, const story::Turn& turn, Visitor visitor) {
  for (std::size_t i = 0; i < turn.roles.size(); ++i)
    visitor(&world.verbs[turn.event.verb].roles[i], turn.roles[i]);
  if (turn.director && !turn.director->offers.empty()) visitor(nullptr, *turn.director);
}

std::string trial_text(const story::World& world, const story::Role* role, const story::Trial& trial) {
  const bool has_actors = world.names.actors.size() > 0;
  TextTable table("lll", 8);
  if (role != nullptr && trial.reactor == story::no_actor) {
    for (const auto& [actor, refusal] : trial.unfit)
      table.add({" ", has_actors ? world.names.actors[actor] : "", refusal_text(world, refusal)});
    return fmt::format("      nobody can be the {}\n{}", printable(role->name), table.text());
  }
  const double total = total_weight(trial);
  const auto add = [&](const story::Offer& offer, const std::string& label, bool chosen) {
    std::string note = offer.open      ? fmt::format("{: .4f}", offer.value)
                       : offer.refusal ? "closed: " + refusal_text(world, *offer.refusal)
                                       : "closed: it comes only once";
    if (offer.open && total > 0 && offer.actor == trial.reactor)
      note += fmt::format("  {:>7} likely", percent(offer.weight / total));
    table.add({chosen ? ">" : " ", label, note});
  };
  for (std::size_t i = 0; i < trial.offers.size(); ++i)
    add(trial.offers[i], offer_label(world, role, trial.offers[i]), trial.chosen == i);
  for (const story::Offer& offer : trial.passed_over) {
    add(offer, fmt::format("({}: {})", world.names.actors[offer.actor], offer_label(world, role, offer)),
        false);
  }
  const std::string who =
      role == nullptr ? "the director"
      : has_actors    ? fmt::format("{}, the {},", world.names.actors[trial.reactor], printable(role->name))
                      : "the " + printable(role->name);
  return fmt::format("      {} {}\n{}", who, trial.chosen ? "chooses" : "has nothing to choose",
                     table.text());
}

std::string turn_text(const story::World& world, const story::Turn& turn) {
  std::string text;
  for (const auto& [term, before, after] : turn.changes)
    text += fmt::format("      {}: {} → {}\n", term, story::value_text(before), story::value_text(after));
  for_each_trial(world, turn, [&](const story::Role* role, const story::Trial& trial) {
    text += trial_text(world, role, trial);
  });
  return text;
}

// A row for each variable, or for each first actor of a pair, and a column for each last index.
std::string start_text(const std::vector<story::Reading>& values) {
  constexpr std::size_t most_rows = 60, most_actors = 10;
  TextTable table("l" + std::string(most_actors, 'r'), 6);
  std::vector<std::string> heading;
  std::size_t rows = 0;
  bool is_cut = false;
  for (auto first = values.begin(); first != values.end();) {
    const std::size_t last_index = first->term.find_last_of("[ ") + 1;
    const std::string stem = first->term.substr(0, last_index);
    const auto last = std::find_if_not(first + 1, values.end(), [&](const story::Reading& other) {
      return last_index > 0 && other.term.starts_with(stem);
    });
    std::vector<std::string> actors = {""}, row = {last_index > 0 ? stem + "·]" : first->term};
    for (const auto& [term, value] :
         std::span(first, last).first(std::min<std::size_t>(last - first, most_actors))) {
      actors.push_back(term.substr(last_index, term.size() - last_index - 1));
      row.push_back(story::value_text(value, 4));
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

Json turn_json(const story::World& world, const story::Turn& turn) {
  Json json = event_json(world, turn.event);
  Json& changes = json["changes"] = Json::array();
  for (const auto& [term, before, after] : turn.changes) {
    changes.push_back({{"term", term}, {"before", float_json(before)}, {"after", float_json(after)}});
  }
  Json decisions = Json::array();
  for_each_trial(world, turn, [&](const story::Role* role, const story::Trial& trial) {
    Json options = Json::array();
    const double total = total_weight(trial);
    for (const story::Offer& offer : trial.offers) {
      Json option = {
          {"name", role != nullptr ? role->options[offer.choice].name : world.names.verbs[offer.choice]},
          {"target", actor_json(world, offer.target)},
          {"open", offer.open},
          {"inclination", offer.open ? float_json(offer.value) : Json()},
          {"chosen", trial.chosen == options.size()}};
      if (total > 0) option["probability"] = ten_digits(offer.weight / total);
      options.push_back(std::move(option));
    }
    decisions.push_back({{"role", role != nullptr ? Json(role->name) : Json()},
                         {"reactor", actor_json(world, trial.reactor)},
                         {"options", std::move(options)}});
  });
  json["decisions"] = std::move(decisions);
  return json;
}

const story::Turn& last_turn(const story::Transcript& transcript) {
  return transcript.turns.empty() ? transcript.opening : transcript.turns.back();
}

}  // namespace

std::string replay_text(const story::Story& story, std::uint64_t seed, const story::Transcript& transcript) {
  const story::World& world = story.world;
  std::string text = story_heading(story, fmt::format("Thread {}", transcript.thread), seed);
  text += "\nAt the start\n" + start_text(transcript.start);
  for (const story::Event& past : transcript.history)
    text += fmt::format("      earlier: {}\n", event_text(world, past));
  story::Turn opening = transcript.opening;
  opening.changes.clear();  // The starting values have them already.
  text += turn_text(world, opening);
  for (std::size_t i = 0; i < transcript.turns.size(); ++i) {
    text += fmt::format("\n{:>4}. {}\n{}", i + 1, event_text(world, transcript.turns[i].event),
                        turn_text(world, transcript.turns[i]));
  }
  const std::string name = printable(story::outcome_name(world, transcript.outcome));
  switch (transcript.outcome.kind) {
    case story::Outcome::Kind::ending: text += fmt::format("\nEnding: {}\n", name); break;
    case story::Outcome::Kind::threadkiller:
      text += fmt::format("\nThreadkiller: {}\n{}", name, reasons_text(world, last_turn(transcript)));
      break;
    case story::Outcome::Kind::loopybooby:
      text += fmt::format("\nLoopybooby: still going after {}\n", counted(story.max_events, "event"));
      break;
  }
  if (!transcript.measures.empty())
    text += fmt::format("At the end, {}\n", printable(story::readings_text(transcript.measures)));
  return text;
}

Json replay_json(const story::Story& story, std::uint64_t seed, const story::Transcript& transcript) {
  const story::World& world = story.world;
  Json json = story_document("replay", story, seed);
  json["thread"] = transcript.thread;
  json["start"] = readings_json(transcript.start);
  json["events"] = Json::array();
  for (const story::Turn& turn : transcript.turns) json["events"].push_back(turn_json(world, turn));
  json["outcome"] = {{"kind", story::kind_name(transcript.outcome.kind)},
                     {"name", story::outcome_name(world, transcript.outcome)}};
  if (transcript.outcome.kind == story::Outcome::Kind::threadkiller)
    json["outcome"]["why"] = reasons_json(world, last_turn(transcript));
  json["measures"] = Json::array();
  for (const auto& [formula, value] : transcript.measures)
    json["measures"].push_back({{"name", formula}, {"value", float_json(value)}});
  return json;
}

}  // namespace oddsmith::report
