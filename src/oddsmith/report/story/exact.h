#pragma once

#include "oddsmith/report/html/page.h"
#include "oddsmith/report/json.h"
#include "oddsmith/run/story/exact.h"

namespace oddsmith::report {

std::string exact_text(const run::ExactResult& run);
Json exact_json(const run::ExactResult& run);

// What the text and the page share.
struct ExactFlaw {
  threads::Outcome::Kind kind;
  std::string label, sentence;
  std::string route;  // may be empty
};
std::vector<ExactFlaw> largest_flaws(const threads::Outline& outline, const threads::Solution& solution);
struct MissedEnding {
  std::string name;
  bool is_avoided = false;  // by a player who has an aim; other play may reach it

  const char* remark() const { return is_avoided ? "never with this player" : "never"; }
};
std::vector<MissedEnding> missed_endings(const run::ExactResult& run);
// "over all possible threads"
std::string_view coverage_scope(const run::ExactResult& run);
std::vector<std::string> exact_fault_sentences(const threads::Outline& outline,
                                               const threads::Solution& solution);
std::vector<std::string> guessed_externals(const threads::Outline& outline,
                                           const threads::Solution& solution);
std::string exact_setting(const threads::Playable& story, const threads::Solution& solution);
std::string exact_share_text(double probability);
// Rounding errors lie beyond its digits, so a certainty reads 1. It is null for no value or NaN.
Json solved_json(std::optional<double> value);
// "it is 20%"
std::string observed_text(const threads::ExactVerdict& verdict);
std::string expected_length_sentence(const threads::Outline& outline, const threads::Solution& solution);

namespace html {
Page exact_page(const run::ExactResult& run);
}  // namespace html

}  // namespace oddsmith::report
