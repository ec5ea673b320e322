// A threadtest's findings as sentences, which its text, its JSON and its page share.
#pragma once

#include "oddsmith/report/story/threadtest.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report {

std::string partial_sentence(const run::ThreadtestResult& run);
// Null without --player.
Json player_json(const run::ThreadtestResult& run);

// "4.90% of threads die at sulk"
std::string threadkiller_sentence(const run::ThreadtestResult& run, int verb);
// "9.00% of threads are still going after 100 events"
std::string loopybooby_sentence(const run::ThreadtestResult& run);
// "9.00% go round punch"
std::string loop_sentence(const run::ThreadtestResult& run, const threads::Loop& loop);
// "fred punches joe, joe punches fred"
std::string cycle_text(const threads::Outline& outline, const std::vector<threads::Event>& cycle);
std::string loop_verdict_text(const threads::Outline& outline, const threads::Loop& loop);

// "dance 64.70%, rebuff 28.10% and 1 more", largest first, from pairs of a count and a verb.
std::string shares_in_line(const threads::Outline& outline, std::vector<std::pair<std::uint64_t, int>> counts,
                           std::uint64_t total);
// The busiest verbs, in file order: each one's name, its events and what it leads to.
TextTable leads_table(const run::ThreadtestResult& run, std::size_t most_rows);

std::string lengths_sentence(const run::ThreadtestResult& run);
std::string_view coverage_title(const run::ThreadtestResult& run);
std::vector<std::string> coverage_sentences(const run::ThreadtestResult& run);
std::string measure_sentence(const run::ThreadtestResult& run, std::size_t measure);

}  // namespace oddsmith::report
