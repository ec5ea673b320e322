// The sections of a threadtest's text that only an ink story has.
#include <fmt/ranges.h>

#include "oddsmith/report/ink/ink.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/story/threadtest_words.h"

namespace oddsmith::report {

std::string guesses_text(const run::ThreadtestResult& run) {
  const std::vector<std::string> sentences = guess_sentences(run);
  return sentences.empty() ? ""
                           : titled_list("Guess: " + sentences[0], {sentences.begin() + 1, sentences.end()});
}

std::string ink_faults_text(const run::ThreadtestResult& run) {
  constexpr std::size_t most_of_a_kind = 5;
  std::string text;
  std::map<threads::Outcome::Kind, std::size_t> counts;
  std::size_t left_out = 0;
  for (const auto& [kind, headline, example, reasons] : ink_faults(run)) {
    if (++counts[kind] > most_of_a_kind) {
      ++left_out;
      continue;
    }
    text += fmt::format("\n{}: {}\n  {}\n    - {}\n",
                        kind == threads::Outcome::Kind::threadkiller ? "Threadkiller" : "Loopybooby",
                        headline, example, fmt::join(reasons, "\n    - "));
  }
  return left_out == 0 ? text : text + fmt::format("\n--json and --html explain {} more.\n", left_out);
}

std::string shipped_text(const run::ThreadtestResult& run) {
  if (!run.ink->shipped) return "";
  return fmt::format("\n{}\n{}  --chance shipped gives them all.\n", shipped_sentence,
                     shipped_table(run, 12).text());
}

std::string knots_text(const run::ThreadtestResult& run) {
  constexpr std::size_t most_rows = 30;
  const std::vector<std::uint64_t>& entered = run.tally.script.entered;
  std::vector<int> places = plot_places(run.outline());
  std::erase_if(places, [&entered](int place) { return entered[place] == 0; });
  const std::size_t all = places.size();
  // The rarest are what an author would not guess.
  std::ranges::stable_sort(places, {}, [&entered](int place) { return entered[place]; });
  places.resize(std::min(all, most_rows));
  std::ranges::sort(places);
  TextTable table("lrll");
  for (const int place : places) {
    table.add({run.outline().places[place].name, share_text(entered[place], run.tally.threads),
               margin_text(entered[place], run.tally.threads), share_bar(entered[place], run.tally.threads)});
  }
  if (all > most_rows) table.add({fmt::format("{} commoner", all - most_rows)});
  return all == 0 ? "" : "\nHow many threads reach each knot\n" + table.text();
}

std::string ink_coverage_text(const run::ThreadtestResult& run) {
  const std::vector<std::string> sentences = ink_coverage_sentences(run);
  return titled_list(coverage_title(run),
                     sentences.empty()
                         ? std::vector<std::string>{"Everything was reached, and every choice was offered."}
                         : sentences);
}

}  // namespace oddsmith::report
