// A comparison's findings, which its text, its Markdown and its page share. A user's text is kept apart from
// our own words, as Markdown must set it otherwise.
#pragma once

#include "oddsmith/report/story/compare.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report {

inline constexpr std::array<std::string_view, 2> side_names = {"old", "new"};

// "ending", "threadkiller", "loop", "fault", "verb" or "option"
std::string_view feature_kind_name(threads::Feature::Kind kind);

// "tavern.toml, context last_orders, from flirt, tiring = 0"
std::string side_setting(const run::CompareResult& run, threads::Side side);
// Null without --player.
Json side_player_json(const run::CompareResult& run, threads::Side side);
// Who played each story, and how to replay them. None without --player.
std::vector<std::string> compared_player_sentences(const run::CompareResult& run);
// These four have no user's text.
std::string draws_sentence(const run::CompareResult& run);
std::string_view verdict_word(const run::CompareResult& run);
std::string verdict_sentence(const run::CompareResult& run);
std::string changed_sentence(const run::CompareResult& run);
// What the reader should know before trusting the figures.
std::vector<std::string> compare_notes(const run::CompareResult& run);

// A failure, explained.
struct Harm {
  std::string label;  // "New threadkiller"
  std::string name;
  std::string evidence;  // has no user's text
  std::string example = {};
  std::vector<std::string> reasons = {};
};
std::vector<Harm> first_harms(const run::CompareResult& run, std::size_t most_of_a_kind);
// Empty if they are all shown.
std::string more_harms_sentence(const run::CompareResult& run, std::size_t shown);

// Those that either side had, by how far they moved, and then commonest first.
std::vector<const threads::PairedOutcome*> outcomes_by_change(const run::CompareResult& run);
// Those that it lost if it fell, and otherwise those that it gained.
const threads::Movers& telling_movers(const threads::PairedOutcome& outcome);
// "+3.21", in points
std::string share_change_text(const stats::Estimate& change);

// Each has its headings. The users' text is in this column.
inline constexpr std::size_t outcome_name_column = 1, measure_name_column = 0;
TextTable outcome_changes_table(const run::CompareResult& run, std::size_t most_rows);
TextTable measure_changes_table(const run::CompareResult& run);
inline constexpr std::string_view changes_guide =
    "A change is ± its 95% interval, and has a * if that leaves out 0. An example differs between the two; "
    "`replay` shows it.";

struct NameList {
  std::string title;  // "Verbs no longer reached"
  std::vector<std::string> names;
};
// All that came or went and is no failure.
std::vector<NameList> reach_lists(const run::CompareResult& run);

}  // namespace oddsmith::report
