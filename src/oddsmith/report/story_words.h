// What the story reports say alike, in words and in JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "oddsmith/story/transcript.h"

namespace oddsmith::report {

// "punch (fred → joe)"; just "punch" in a world without actors.
std::string event_text(const story::World& world, const story::Event& event);
nlohmann::ordered_json event_json(const story::World& world, const story::Event& event);
// null in a world without actors.
nlohmann::ordered_json actor_json(const story::World& world, int actor);
// With the digits that a 32-bit float has, and no more; null if it is not finite.
nlohmann::ordered_json float_json(float value);
nlohmann::ordered_json readings_json(const std::vector<story::Reading>& readings);

// "`tension > 0.1` is false: tension = 0 (tavern.toml:96)"
std::string refusal_text(const story::World& world, const story::Refusal& refusal);

// "call_for_help → mary"
std::string offer_name(const story::World& world, const story::Role& role, const story::Offer& offer);

// "64.70%" and "± 0.094", the half-width of the 95% interval in points.
std::string share_text(std::uint64_t count, std::uint64_t total);
std::string margin_text(std::uint64_t count, std::uint64_t total);
std::string share_bar(std::uint64_t count, std::uint64_t total);

// The world's title, then what was run and how it starts.
std::string story_heading(const story::Story& story, std::string_view what, std::uint64_t seed);
// The same as the keys of a new JSON document.
nlohmann::ordered_json story_document(std::string_view command, const story::Story& story,
                                      std::uint64_t seed);

// `item` is "thread" or "sample". The text is empty if there are no faults.
std::string faults_text(const story::World& world, const std::vector<story::Sighting>& faults,
                        std::string_view item);
nlohmann::ordered_json faults_json(const story::World& world, const std::vector<story::Sighting>& faults);

}  // namespace oddsmith::report
