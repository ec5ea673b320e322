// A threadtest's findings as sentences, which its text, its JSON and its page share.
#pragma once

#include "oddsmith/report/text.h"
#include "oddsmith/report/threadtest.h"

namespace oddsmith::report {

std::string partial_sentence(const ThreadtestRun& run);

// "4.90% of threads die at sulk"
std::string threadkiller_sentence(const ThreadtestRun& run, int verb);
// "9.00% of threads are still going after 100 events"
std::string loopybooby_sentence(const ThreadtestRun& run);
// "9.00% go round punch"
std::string loop_sentence(const ThreadtestRun& run, const story::Loop& loop);
// "fred punches joe, joe punches fred"
std::string cycle_text(const story::World& world, const std::vector<story::Event>& cycle);
std::string loop_verdict_text(const story::World& world, const story::Loop& loop);

// "dance 64.70%, rebuff 28.10% and 1 more", largest first, from pairs of a count and a verb.
std::string shares_in_line(const story::World& world, std::vector<std::pair<std::uint64_t, int>> counts,
                           std::uint64_t total);
// The busiest verbs, in file order: each one's name, its events and what it leads to.
TextTable leads_table(const ThreadtestRun& run, std::size_t most_rows);

std::string lengths_sentence(const story::ThreadTally& tally);
std::vector<std::string> coverage_sentences(const ThreadtestRun& run);
std::string measure_sentence(const std::string& formula, const stats::Summary& summary);
// "it is 4.90%"
std::string observed_text(const ThreadtestRun& run, const story::Expectation& expectation);

}  // namespace oddsmith::report
