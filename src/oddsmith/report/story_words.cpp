#include "oddsmith/report/story_words.h"

#include <fmt/format.h>

#include <cmath>

#include "oddsmith/report/json.h"
#include "oddsmith/report/text.h"

namespace oddsmith::report {
namespace {

std::string formula_text(const story::Source& source) {
  constexpr std::size_t longest = 160;
  return fmt::format("`{:.{}}{}`", printable(source.text), longest,
                     source.text.size() > longest ? "..." : "");
}

std::vector<std::string> given_texts(const story::Story& story) {
  std::vector<std::string> texts;
  texts.reserve(story.opening.given.size());
  for (const story::Effect& effect : story.opening.given)
    texts.push_back(story.world.sources[effect.value.source].text);
  return texts;
}

}  // namespace

std::string event_text(const story::World& world, const story::Event& event) {
  std::string verb = printable(story::verb_name(world, event.verb));
  if (world.names.actors.size() == 0) return verb;
  return fmt::format("{} ({} → {})", verb, world.names.actors[event.subject],
                     world.names.actors[event.object]);
}

Json actor_json(const story::World& world, int actor) {
  return actor < 0 || actor >= world.names.actors.size() ? Json() : Json(world.names.actors[actor]);
}

Json event_json(const story::World& world, const story::Event& event) {
  return {{"verb", story::verb_name(world, event.verb)},
          {"subject", actor_json(world, event.subject)},
          {"object", actor_json(world, event.object)}};
}

Json float_json(float value) { return std::isfinite(value) ? Json::parse(fmt::format("{}", value)) : Json(); }

Json readings_json(const std::vector<story::Reading>& readings) {
  // Inserting by key would search the whole object each time; the terms are known to differ.
  Json::object_t values;
  for (const auto& [term, value] : readings) values.emplace_back(term, float_json(value));
  return values;
}

Json summary_json(const std::string& formula, const stats::Summary& summary) {
  Json bins = Json::array();
  for (const auto& [low, high, count] : summary.histogram())
    bins.push_back({{"low", low}, {"high", high}, {"count", count}});
  const stats::Interval interval = summary.mean_interval();
  return {{"name", formula},
          {"count", summary.count()},
          {"not_finite", summary.not_finite()},
          {"mean", summary.mean()},
          {"ci", {ten_digits(interval.low), ten_digits(interval.high)}},
          {"deviation", ten_digits(summary.deviation())},
          {"min", float_json(summary.lowest())},
          {"max", float_json(summary.highest())},
          {"histogram", std::move(bins)}};
}

std::string refusal_text(const story::World& world, const story::Refusal& refusal) {
  const story::Source& source = world.sources[refusal.source];
  const std::string_view verdict = refusal.value == 0          ? "false"
                                   : std::isnan(refusal.value) ? "NaN"
                                                               : "infinite";
  return fmt::format("{} is {}{}{} ({})", formula_text(source), verdict, refusal.readings.empty() ? "" : ": ",
                     printable(story::readings_text(refusal.readings)), source.place);
}

std::string offer_name(const story::World& world, const story::Role& role, const story::Offer& offer) {
  const std::string name = printable(role.options[offer.choice].name);
  return offer.target == story::no_actor ? name
                                         : fmt::format("{} → {}", name, world.names.actors[offer.target]);
}

std::string share_text(std::uint64_t count, std::uint64_t total) { return percent(share_of(count, total)); }

std::string margin_text(std::uint64_t count, std::uint64_t total) {
  const auto [low, high] = stats::share_interval(count, total);
  const double points = 100 * std::max(high - share_of(count, total), share_of(count, total) - low);
  return fmt::format("± {:.{}f}", points, std::max(2, -static_cast<int>(std::floor(std::log10(points)))));
}

std::string share_bar(std::uint64_t count, std::uint64_t total) { return bar(share_of(count, total), 24); }

std::string title_line(const std::string& title) { return title.empty() ? "" : printable(title) + "\n"; }

std::string story_setting(const story::Story& story, std::string_view what,
                          std::optional<std::uint64_t> seed) {
  const story::World& world = story.world;
  std::vector<std::string> parts = {std::string(what)};
  if (story.theoretical) {
    parts.emplace_back("every variable uniform over its range");
  } else {
    if (!story.opening.name.empty()) parts.push_back("context " + story.opening.name);
    parts.push_back(story.opening.verb ? "from " + world.names.verbs[*story.opening.verb]
                                       : "the director opens");
  }
  for (const std::string& given : given_texts(story)) parts.push_back("given " + given);
  for (std::size_t i = 0; i < std::min<std::size_t>(world.constants.size(), 8); ++i) {
    parts.push_back(fmt::format("{} = {}", world.names.constants[i], world.constants[i]));
  }
  if (seed) parts.push_back(fmt::format("seed {}", *seed));
  return first_few(parts, parts.size());
}

std::string story_heading(const story::Story& story, std::string_view what,
                          std::optional<std::uint64_t> seed) {
  return title_line(story.world.title) + story_setting(story, what, seed) + "\n";
}

Json story_document(std::string_view command, const story::Story& story, std::optional<std::uint64_t> seed) {
  const story::World& world = story.world;
  std::vector<story::Reading> constants;
  constants.reserve(world.constants.size());
  for (std::size_t i = 0; i < world.constants.size(); ++i)
    constants.push_back({world.names.constants[i], world.constants[i]});
  Json json = json_document(command);
  json["title"] = world.title;
  if (seed) json["seed"] = *seed;
  json["constants"] = readings_json(constants);
  json["context"] = story.opening.name.empty() ? Json() : Json(story.opening.name);
  json["from"] = story.opening.verb ? Json(world.names.verbs[*story.opening.verb]) : Json();
  json["given"] = given_texts(story);
  return json;
}

std::vector<std::string> fault_sentences(const story::World& world,
                                         const std::vector<story::Sighting>& faults, std::string_view item) {
  std::vector<std::string> sentences;
  for (std::size_t id = 0; id < faults.size(); ++id) {
    if (faults[id].count == 0) continue;
    const story::Source& source = world.sources[id];
    sentences.push_back(fmt::format("{}: {} {}: {}, first in {} {}", source.place, printable(source.what),
                                    formula_text(source), counted(faults[id].count, "time"), item,
                                    faults[id].example));
  }
  return sentences;
}

std::vector<std::string> coverage_sentences(const story::Coverage& coverage) {
  const std::pair<std::string_view, const std::vector<std::string>&> lists[] = {
      {"Verbs never offered", coverage.verbs.never_offered},
      {"Verbs offered but never chosen", coverage.verbs.never_chosen},
      {"Options never offered", coverage.options.never_offered},
      {"Options offered but never chosen", coverage.options.never_chosen}};
  std::vector<std::string> sentences;
  for (const auto& [title, names] : lists) {
    if (!names.empty()) sentences.push_back(fmt::format("{}: {}", title, first_few(names, 12)));
  }
  if (sentences.empty()) sentences.emplace_back("Every verb happened and every option was chosen.");
  return sentences;
}

Json coverage_json(const story::Coverage& coverage) {
  const auto unreached = [](const story::Unreached& names) {
    return Json{{"never_offered", names.never_offered}, {"never_chosen", names.never_chosen}};
  };
  return {{"verbs", unreached(coverage.verbs)}, {"options", unreached(coverage.options)}};
}

std::string faults_text(const story::World& world, const std::vector<story::Sighting>& faults,
                        std::string_view item) {
  const std::vector<std::string> sentences = fault_sentences(world, faults, item);
  return sentences.empty() ? "" : fmt::format("\n{}\n  {}\n", faults_title, fmt::join(sentences, "\n  "));
}

Json faults_json(const story::World& world, const std::vector<story::Sighting>& faults) {
  Json list = Json::array();
  for (std::size_t id = 0; id < faults.size(); ++id) {
    if (faults[id].count == 0) continue;
    const story::Source& source = world.sources[id];
    list.push_back({{"name", source.what},
                    {"formula", source.text},
                    {"count", faults[id].count},
                    {"example", faults[id].example}});
  }
  return list;
}

}  // namespace oddsmith::report
