#pragma once

#include <nlohmann/json_fwd.hpp>

#include "oddsmith/story/exact/exact.h"

namespace oddsmith::report {

std::string exact_text(const story::Story& story, const story::exact::Solution& solution);
nlohmann::ordered_json exact_json(const story::Story& story, const story::exact::Solution& solution);

// What the text and the page share.
struct ExactFlaw {
  story::Outcome::Kind kind;
  std::string label, sentence;
  std::string route;  // may be empty
};
std::vector<ExactFlaw> largest_flaws(const story::World& world, const story::exact::Solution& solution);
std::string exact_setting(const story::Story& story, const story::exact::Solution& solution);
std::string exact_share_text(double probability);
std::string expected_length_sentence(const story::exact::Solution& solution);

}  // namespace oddsmith::report
