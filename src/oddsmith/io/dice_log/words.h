// What the words in a dice log say: the names of columns, the labels of summaries, and rolls that are spoken.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "oddsmith/base/numbers.h"

namespace oddsmith::io::logs {

using std::ranges::all_of, std::ranges::any_of, std::ranges::none_of, std::ranges::count_if,
    std::ranges::find_if;

// In any letter case. `words` is in lower case, with a blank between each two.
bool is_among(std::string_view word, std::string_view words);
// Whether a run of its letters or digits is `word`, which is in lower case.
bool holds_word(std::string_view text, std::string_view word);
// In lower case, with one blank for each run of blanks, underscores and dots.
std::string plain_name(std::string_view name);
// "d20" for "1D20"; empty for anything but plain dice.
std::string dice_called(std::string_view text);

// What a column's name says of its cells. One's `own` name says nothing: it may be a player's or a make's.
// A `result`, such as damage, was rolled but perhaps added to.
enum class Role : std::uint8_t { own, roll, total, result, count, other };
Role role_of(std::string_view name);
// "die 1", "B", "second roll" or no name at all: one of several dice that are thrown together.
bool is_numbered(std::string_view name);
bool names_a_colour(std::string_view name);

// "Max" only hints at a summary. "Ann's average" claims to be one, but so does "total defense".
enum class Summary : std::uint8_t { no, hinted, claimed, plain };
Summary summary_in(std::string_view label);

// A quick test that passes every summary label, heading and date in words, and few other texts.
bool may_label_an_aside(std::string_view text);
// "Game", "Session 2" or "Note: ..."
bool opens_a_heading(std::string_view text);
// "2024-03-01 18:30", "1/3/2024" or "Sat 1 March", but not the dice "1-3-2".
bool is_date(std::string_view text);
// The 20 of "nat 20", "a natural twenty", "20 (crit)" or "20!".
std::optional<std::int64_t> spoken_roll_in(std::string_view text);
// "rolled a six" or "critical hit". Such words may stand for a roll, so they are never skipped.
bool speaks_of_a_roll(std::string_view text);

}  // namespace oddsmith::io::logs
