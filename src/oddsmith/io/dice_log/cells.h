// The cells and column names of a dice log, as people type them.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace oddsmith::io {

using LogWords = std::initializer_list<std::string_view>;

// In any letter case; `words` are in lower case.
bool is_among(std::string_view word, LogWords words);

// "4", "+2", "-1", "4.0", "4,0", "4e+00", "[4" or "4:"; and the Fate faces "+" and "-" if `signs_are_faces`.
std::optional<std::int64_t> whole_number_in(std::string_view cell, bool signs_are_faces = false);

// As a whole number, but "3,246" and "3 246" are thousands.
std::optional<std::int64_t> count_in(std::string_view cell);

// The 10 of "10+", ">=10" or "10 or more".
std::optional<std::int64_t> open_end_in(std::string_view cell);

// Several dice in one cell: "6-5", "6+5=11", "6 5", "(6, 5)", "1 -1" or, as in backgammon, "65". Otherwise
// false.
bool split_dice(std::string_view cell, std::vector<std::int64_t>& faces);

// "NA", "?", "-" and the like.
bool means_missing(std::string_view cell);

// "d20", "2d6", "4dF"
bool names_dice(std::string_view cell);

// In lower case, with one blank for each run of blanks, underscores and dots.
std::string plain_name(std::string_view name);

enum class ColumnRole : std::uint8_t { unknown, roll, total, count, other };
ColumnRole role_by_name(std::string_view name);

}  // namespace oddsmith::io
