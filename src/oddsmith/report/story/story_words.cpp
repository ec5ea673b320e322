#include "oddsmith/report/story/story_words.h"

#include <fmt/ranges.h>

#include <cmath>
#include <ranges>

#include "oddsmith/base/numbers.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {

namespace {

const std::string& choice_of(const threads::Outline& outline, const threads::Event& event) {
  return outline.places[event.verb].roles[0].options[event.option].name;
}

}  // namespace

std::string quoted_formula(std::string_view text) {
  constexpr std::size_t longest = 160;
  return fmt::format("`{:.{}}{}`", printable(text), longest, text.size() > longest ? "..." : "");
}

std::string titled_list(std::string_view title, const std::vector<std::string>& lines) {
  return lines.empty() ? "" : fmt::format("\n{}\n  {}\n", title, fmt::join(lines, "\n  "));
}

std::string event_text(const threads::Outline& outline, const threads::Event& event) {
  std::string verb = printable(threads::verb_name(outline, event.verb));
  if (outline.is_script && event.verb != threads::start_verb)
    return fmt::format("[{:.40}]", printable(choice_of(outline, event)));
  if (outline.actors.empty()) return verb;
  return fmt::format("{} ({} → {})", verb, outline.actors[event.subject], outline.actors[event.object]);
}

std::string last_events_text(const threads::Outline& outline, const std::vector<threads::Event>& events,
                             std::size_t most, std::string_view separator) {
  std::vector<std::string> path;
  if (events.size() > most) path.emplace_back("...");
  for (const threads::Event& event : std::span(events).last(std::min(events.size(), most)))
    path.push_back(event_text(outline, event));
  return fmt::format("{}", fmt::join(path, separator));
}

Json actor_json(const threads::Outline& outline, int actor) {
  return actor < 0 || actor >= std::ssize(outline.actors) ? Json() : Json(outline.actors[actor]);
}

Json event_json(const threads::Outline& outline, const threads::Event& event) {
  if (outline.is_script)
    return {{"verb", outline.places[event.verb].name}, {"choice", choice_of(outline, event)}};
  return {{"verb", threads::verb_name(outline, event.verb)},
          {"subject", actor_json(outline, event.subject)},
          {"object", actor_json(outline, event.object)}};
}

Json float_json(double value) {
  if (!std::isfinite(value)) return {};
  if (std::floor(value) == value && std::abs(value) <= 0x1p53) return static_cast<std::int64_t>(value);
  const auto narrow = static_cast<float>(value);
  return Json::parse(fmt::format("{}", narrow == value ? as_typed(narrow) : value));
}

Json readings_json(const std::vector<threads::Reading>& readings) {
  // Inserting by key would search the whole object each time; the terms are known to differ.
  Json::object_t values;
  for (const auto& [term, value, text] : readings)
    values.emplace_back(term, std::isnan(value) && !text.empty() ? Json(text) : float_json(value));
  return values;
}

Json interval_json(const stats::Interval& interval) {
  // Ten digits would round away the width of a narrow interval round a large mean.
  const bool is_fine = interval.high - interval.low < 1e-7 * std::abs(interval.high);
  return is_fine ? Json{interval.low, interval.high}
                 : Json{ten_digits(interval.low), ten_digits(interval.high)};
}

Json summary_json(const std::string& formula, const stats::Summary& summary,
                  const stats::Interval& possible) {
  Json bins = Json::array();
  for (const auto& [low, high, count] : summary.histogram())
    bins.push_back({{"low", low}, {"high", high}, {"count", count}});
  const stats::Interval interval = summary.mean_interval(possible);
  return {{"name", formula},
          {"count", summary.count()},
          {"not_finite", summary.not_finite()},
          {"mean", summary.mean()},
          {"ci", interval_json(interval)},
          {"deviation", ten_digits(summary.deviation())},
          {"min", float_json(summary.lowest())},
          {"max", float_json(summary.highest())},
          {"histogram", std::move(bins)}};
}

std::string refusal_text(const threads::Outline& outline, const threads::Refusal& refusal) {
  const threads::Source& source = outline.sources[refusal.source];
  const std::string_view verdict = refusal.value == 0          ? "false"
                                   : std::isnan(refusal.value) ? "NaN"
                                                               : "infinite";
  return fmt::format("{} is {}{}{} ({})", quoted_formula(source.text), verdict,
                     refusal.readings.empty() ? "" : ": ",
                     printable(threads::readings_text(refusal.readings)), source.location.text());
}

std::string offer_name(const threads::Outline& outline, const threads::Role& role,
                       const threads::Offer& offer) {
  const std::string name = printable(role.options[offer.choice].name);
  return offer.target == threads::no_actor ? name
                                           : fmt::format("{} → {}", name, outline.actors[offer.target]);
}

std::string share_text(std::uint64_t count, std::uint64_t total) { return percent(share_of(count, total)); }

std::string margin_text(std::uint64_t count, std::uint64_t total) {
  const auto [low, high] = stats::share_interval(count, total);
  const double points = 100 * std::max(high - share_of(count, total), share_of(count, total) - low);
  return fmt::format("± {:.{}f}", points, std::max(2, -static_cast<int>(std::floor(std::log10(points)))));
}

std::string mean_text(double mean, const stats::Interval& interval) {
  const double below = mean - interval.low, above = interval.high - mean, margin = std::max(below, above);
  if (std::isfinite(margin) && std::min(below, above) >= margin * 2 / 3)
    return fmt::format("{} ± {}", threads::value_text(mean), threads::value_text(margin, 2));
  const int digits = margin > std::abs(mean) / 10 ? 3 : 6;
  return fmt::format("{} (95% interval {} to {})", threads::value_text(mean),
                     threads::value_text(interval.low, digits), threads::value_text(interval.high, digits));
}

std::string share_bar(std::uint64_t count, std::uint64_t total) { return bar(share_of(count, total), 24); }

std::string title_line(const std::string& title) { return title.empty() ? "" : printable(title) + "\n"; }

std::string story_setting(const threads::Playable& story, std::string_view what,
                          std::optional<std::uint64_t> seed) {
  const threads::Setting setting = story.setting();
  std::vector<std::string> parts = {std::string(what)};
  if (setting.theoretical) {
    parts.emplace_back("every variable uniform over its range");
  } else {
    if (!setting.context.empty()) parts.push_back("context " + setting.context);
    parts.push_back(setting.first_verb          ? "from " + story.outline().places[*setting.first_verb].name
                    : story.outline().is_script ? "from the top"
                                                : "the director opens");
  }
  if (!setting.subject.empty()) parts.push_back("subject " + setting.subject);
  if (!setting.object.empty()) parts.push_back("object " + setting.object);
  if (!setting.require.empty()) parts.push_back("where " + setting.require);
  for (const std::string& given : setting.given) parts.push_back("given " + given);
  for (const auto& [name, value, text] : setting.constants | std::views::take(8))
    parts.push_back(text.empty() ? fmt::format("{} = {}", name, value) : name + " = " + text);
  if (setting.has_shipped_chance) parts.emplace_back("chance as shipped");
  if (seed) parts.push_back(fmt::format("seed {}", *seed));
  return first_few(parts, parts.size());
}

std::string guess_sentence(const std::vector<std::string>& externals) {
  return fmt::format("{} {} no fallback in the story, so the guess is 0; give another with --set {}=VALUE.",
                     first_few(externals, 8),
                     externals.size() == 1 ? "is an EXTERNAL with" : "are EXTERNALs with",
                     printable(externals.front()));
}

std::string guess_line(const std::vector<std::string>& externals) {
  return externals.empty() ? "" : "These results depend on a guess. " + guess_sentence(externals) + "\n";
}

std::string story_heading(const threads::Playable& story, std::string_view what,
                          std::optional<std::uint64_t> seed) {
  return title_line(story.outline().title) + story_setting(story, what, seed) + "\n";
}

Json story_document(std::string_view command, const threads::Playable& story,
                    std::optional<std::uint64_t> seed) {
  const threads::Setting setting = story.setting();
  Json json = json_document(command);
  json["title"] = story.outline().title;
  if (seed) json["seed"] = *seed;
  json["constants"] = readings_json(setting.constants);
  json["context"] = setting.context.empty() ? Json() : Json(setting.context);
  json["from"] = setting.first_verb ? Json(story.outline().places[*setting.first_verb].name) : Json();
  json["given"] = setting.given;
  if (!setting.subject.empty()) json["subject"] = setting.subject;
  if (!setting.object.empty()) json["object"] = setting.object;
  if (!setting.require.empty()) json["require"] = setting.require;
  if (story.outline().is_script) json["chance"] = setting.has_shipped_chance ? "shipped" : "independent";
  return json;
}

std::string source_text(const threads::Source& source) {
  return fmt::format("{}: {} {}", source.location.text(), printable(source.what),
                     quoted_formula(source.text));
}

Json source_json(const threads::Source& source) {
  return {{"name", source.what},
          {"formula", source.text},
          {"line", source.location.line == 0 ? Json() : Json(source.location.line)}};
}

std::vector<std::string> fault_sentences(const threads::Outline& outline,
                                         const std::vector<stats::Sighting>& faults, std::string_view item) {
  std::vector<std::string> sentences;
  for (std::size_t id = 0; id < faults.size(); ++id) {
    if (faults[id].count == 0) continue;
    sentences.push_back(fmt::format("{}: {}, first in {} {}", source_text(outline.sources[id]),
                                    counted(faults[id].count, "time"), item, faults[id].example));
  }
  return sentences;
}

std::vector<std::string> coverage_sentences(const threads::Outline& outline,
                                            const threads::Coverage& coverage) {
  const std::pair<std::string_view, const std::vector<std::string>&> lists[] = {
      {outline.is_script ? "Knots never entered" : "Verbs never offered", coverage.verbs.never_offered},
      {"Verbs offered but never chosen", coverage.verbs.never_chosen},
      {outline.is_script ? "Choices never offered" : "Options never offered", coverage.options.never_offered},
      {"Options offered but never chosen", coverage.options.never_chosen}};
  std::vector<std::string> sentences;
  for (const auto& [title, names] : lists) {
    if (!names.empty()) sentences.push_back(fmt::format("{}: {}", title, first_few(names, 12)));
  }
  if (sentences.empty())
    sentences.emplace_back(outline.is_script ? "Every knot is entered and every choice is offered."
                                             : "Every verb happened and every option was chosen.");
  return sentences;
}

Json coverage_json(const threads::Coverage& coverage) {
  const auto unreached = [](const threads::Unreached& names) {
    return Json{{"never_offered", names.never_offered}, {"never_chosen", names.never_chosen}};
  };
  return {{"verbs", unreached(coverage.verbs)}, {"options", unreached(coverage.options)}};
}

std::string faults_text(const threads::Outline& outline, const std::vector<stats::Sighting>& faults,
                        std::string_view item) {
  return titled_list(faults_title, fault_sentences(outline, faults, item));
}

Json faults_json(const threads::Outline& outline, const std::vector<stats::Sighting>& faults) {
  Json list = Json::array();
  for (std::size_t id = 0; id < faults.size(); ++id) {
    if (faults[id].count == 0) continue;
    list.push_back(source_json(outline.sources[id]));
    list.back().update({{"count", faults[id].count}, {"example", faults[id].example}});
  }
  return list;
}

}  // namespace oddsmith::report
