// What the numbers in a column of a dice log look like: an index, a list of faces, packed dice.
#pragma once

#include <cstdint>
#include <vector>

#include "oddsmith/io/dice_log/head.h"

namespace oddsmith::io {

bool counts_up(const LogColumn& column);
bool counts_up_or_down(const LogColumn& column);
bool has_no_repeats(const LogColumn& column);
bool lists_values(const LogColumn& column);
// A row number, a turn that starts again with each game, or a date or time written as a number.
bool looks_like_index(const LogColumn& column);
// One evening's date as a spreadsheet's number, or a formula that was saved as 0. A stuck die is neither.
bool is_constant_and_no_face(const LogColumn& column);

bool is_packed_text(const LogColumn& column);
std::vector<std::int64_t> packed_faces(const LogHead& head, const LogColumn& column);
// Too often for typing mistakes, which must be reported.
bool often_outside(const std::vector<std::int64_t>& faces, std::int64_t low, std::int64_t high);
bool span_differently(const std::vector<std::int64_t>& a, const std::vector<std::int64_t>& b);

}  // namespace oddsmith::io
