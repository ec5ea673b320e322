// What the story reports say alike, in words and in JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "oddsmith/story/coverage.h"
#include "oddsmith/story/transcript.h"

namespace oddsmith::report {

template <class Verbs>
std::vector<std::string> verb_names(const story::World& world, const Verbs& verbs) {
  std::vector<std::string> names;
  names.reserve(verbs.size());
  for (const int verb : verbs) names.push_back(story::verb_name(world, verb));
  return names;
}

// "punch (fred → joe)"; just "punch" in a world without actors.
std::string event_text(const story::World& world, const story::Event& event);
nlohmann::ordered_json event_json(const story::World& world, const story::Event& event);
// null in a world without actors.
nlohmann::ordered_json actor_json(const story::World& world, int actor);
// With the digits that a 32-bit float has, and no more; null if it is not finite.
nlohmann::ordered_json float_json(float value);
nlohmann::ordered_json readings_json(const std::vector<story::Reading>& readings);
nlohmann::ordered_json summary_json(const std::string& formula, const stats::Summary& summary);

// "`tension > 0.1` is false: tension = 0 (tavern.toml:96)"
std::string refusal_text(const story::World& world, const story::Refusal& refusal);

// "call_for_help → mary"
std::string offer_name(const story::World& world, const story::Role& role, const story::Offer& offer);

// "64.70%" and "± 0.094", the half-width of the 95% interval in points.
std::string share_text(std::uint64_t count, std::uint64_t total);
std::string margin_text(std::uint64_t count, std::uint64_t total);
std::string share_bar(std::uint64_t count, std::uint64_t total);

// Empty for a world without a title.
std::string title_line(const std::string& title);

// What was run and how it starts; the heading has the world's title above that.
std::string story_setting(const story::Story& story, std::string_view what,
                          std::optional<std::uint64_t> seed);
std::string story_heading(const story::Story& story, std::string_view what,
                          std::optional<std::uint64_t> seed);
// The same as the keys of a new JSON document.
nlohmann::ordered_json story_document(std::string_view command, const story::Story& story,
                                      std::optional<std::uint64_t> seed);

inline constexpr std::string_view faults_title =
    "Arithmetic faults (NaN, an infinite inclination or a negative temperature)";
std::vector<std::string> coverage_sentences(const story::Coverage& coverage);
nlohmann::ordered_json coverage_json(const story::Coverage& coverage);

// `item` is "thread" or "sample". The text is empty if there are no faults.
std::vector<std::string> fault_sentences(const story::World& world,
                                         const std::vector<story::Sighting>& faults, std::string_view item);
std::string faults_text(const story::World& world, const std::vector<story::Sighting>& faults,
                        std::string_view item);
nlohmann::ordered_json faults_json(const story::World& world, const std::vector<story::Sighting>& faults);

}  // namespace oddsmith::report
