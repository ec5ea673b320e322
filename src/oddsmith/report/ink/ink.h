// What a threadtest says only of an ink story, as text and as JSON. The page shares its sentences.
#pragma once

#include "oddsmith/report/story/threadtest.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report {

// Most threads are still offering choices when they are cut short and hardly any end, as in a game that is
// meant to go on.
bool is_open_ended(const run::ThreadtestResult& run);
std::string open_end_sentence(const run::ThreadtestResult& run);

// What rests on the 0 that an EXTERNAL is guessed to give.
struct Guesswork {
  std::vector<std::string> externals = {}, outcomes = {}, knots = {};
};
Guesswork guesswork(const run::ThreadtestResult& run);
std::vector<std::string> guess_sentences(const run::ThreadtestResult& run);

// A fault's headline, and what an example of it shows.
struct InkFault {
  threads::Outcome::Kind kind;
  std::string headline;
  std::string example;
  std::vector<std::string> reasons = {};
};
std::vector<InkFault> ink_faults(const run::ThreadtestResult& run);

inline constexpr std::string_view shipped_sentence =
    "Unless the game seeds it, ink's engine has only 100 streams of chance, so players will get other odds";
TextTable shipped_table(const run::ThreadtestResult& run, std::size_t most_rows);

// The knots and stitches, in the story's order.
std::vector<int> plot_places(const threads::Outline& outline);
std::vector<std::string> ink_coverage_sentences(const run::ThreadtestResult& run);

// Each is a section that begins with a blank line, or is empty.
std::string guesses_text(const run::ThreadtestResult& run);
std::string ink_faults_text(const run::ThreadtestResult& run);
std::string shipped_text(const run::ThreadtestResult& run);
std::string knots_text(const run::ThreadtestResult& run);
std::string ink_coverage_text(const run::ThreadtestResult& run);

// Adds to what every threadtest's JSON has.
void add_ink_json(Json& json, const run::ThreadtestResult& run);
// The externals whose guessed result some thread used.
Json guesses_json(const run::ThreadtestResult& run);

}  // namespace oddsmith::report
