// What the story reports say alike, in words and in JSON.
#pragma once

#include "oddsmith/report/json.h"
#include "oddsmith/threads/coverage.h"
#include "oddsmith/threads/playable.h"

namespace oddsmith::report {

template <class Verbs>
std::vector<std::string> verb_names(const threads::Outline& outline, const Verbs& verbs) {
  std::vector<std::string> names;
  names.reserve(verbs.size());
  for (const int verb : verbs) names.push_back(threads::verb_name(outline, verb));
  return names;
}

// "punch (fred → joe)"; just "punch" in a world without actors; "[Run away]" in a script.
std::string event_text(const threads::Outline& outline, const threads::Event& event);
// The last `most` events, after "..." if there were more.
std::string last_events_text(const threads::Outline& outline, const std::vector<threads::Event>& events,
                             std::size_t most, std::string_view separator);
Json event_json(const threads::Outline& outline, const threads::Event& event);
// null in a world without actors.
Json actor_json(const threads::Outline& outline, int actor);
// With the digits that it has, which for a 32-bit float are few; null if it is not finite.
Json float_json(double value);
Json interval_json(const stats::Interval& interval);
Json readings_json(const std::vector<threads::Reading>& readings);
// `possible` is what a value could have been.
Json summary_json(const std::string& formula, const stats::Summary& summary, const stats::Interval& possible);

// In backticks, and cut short if it is long.
std::string quoted_formula(std::string_view text);
// "tavern.toml:96: the inclination of flirt/courted/slap `temper[self]`"
std::string source_text(const threads::Source& source);
Json source_json(const threads::Source& source);
// A heading over indented lines; empty if there are none.
std::string titled_list(std::string_view title, const std::vector<std::string>& lines);

// "`tension > 0.1` is false: tension = 0 (tavern.toml:96)"
std::string refusal_text(const threads::Outline& outline, const threads::Refusal& refusal);

// "call_for_help → mary"
std::string offer_name(const threads::Outline& outline, const threads::Role& role,
                       const threads::Offer& offer);

// "64.70%" and "± 0.094", the half-width of the 95% interval in points.
std::string share_text(std::uint64_t count, std::uint64_t total);
std::string margin_text(std::uint64_t count, std::uint64_t total);
std::string share_bar(std::uint64_t count, std::uint64_t total);
// "2.5 ± 0.003", or "10 (95% interval 10 to 86.8)" if the interval is lopsided.
std::string mean_text(double mean, const stats::Interval& interval);

// Empty for a world without a title.
std::string title_line(const std::string& title);

// "roll is an EXTERNAL with no fallback in the story, so..."
std::string guess_sentence(const std::vector<std::string>& externals);
// Empty if there are none.
std::string guess_line(const std::vector<std::string>& externals);

// What was run and how it starts; the heading has the world's title above that.
std::string story_setting(const threads::Playable& story, std::string_view what,
                          std::optional<std::uint64_t> seed);
std::string story_heading(const threads::Playable& story, std::string_view what,
                          std::optional<std::uint64_t> seed);
// The same as the keys of a new JSON document.
Json story_document(std::string_view command, const threads::Playable& story,
                    std::optional<std::uint64_t> seed);

inline constexpr std::string_view faults_title =
    "Arithmetic faults (NaN, an infinite inclination or a negative temperature)";
std::vector<std::string> coverage_sentences(const threads::Outline& outline,
                                            const threads::Coverage& coverage);
Json coverage_json(const threads::Coverage& coverage);

// `item` is "thread" or "sample". The text is empty if there are no faults.
std::vector<std::string> fault_sentences(const threads::Outline& outline,
                                         const std::vector<stats::Sighting>& faults, std::string_view item);
std::string faults_text(const threads::Outline& outline, const std::vector<stats::Sighting>& faults,
                        std::string_view item);
Json faults_json(const threads::Outline& outline, const std::vector<stats::Sighting>& faults);

}  // namespace oddsmith::report
