// Rows of a CSV, TSV or space-separated file, streamed through libcsv.
//
//   io::read_delimited(file, [&](const io::Row& row) { use(row.line, row.cells); });
//
// The separator (tab, semicolon, comma, bar, or runs of blanks) is the one that most lines of the first
// 64 KiB hold, or that of a first line "sep=;". A byte-order mark and any line ending are accepted. Empty
// rows and comments (a row that starts with '#', or " # ..." after a digit) are left out. Titles and
// headers are rows like any other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "oddsmith/base/input.h"

namespace oddsmith::io {

inline constexpr std::size_t max_row_bytes = std::size_t{1} << 24;

struct Row {
  std::uint64_t line = 0;  // where it starts, from 1
  // Unquoted and trimmed, without empty cells at the end; never none. Valid only during the call.
  std::span<const std::string_view> cells;
  char separator = 0;  // as in RowsRead
};

using RowHandler = std::function<void(const Row&)>;

struct RowsRead {
  char separator = 0;  // ' ' for runs of blanks; 0 for a spreadsheet
  std::uint64_t comments = 0;
  std::uint64_t empty_rows = 0;
};

// Text that is not rows throws Error with its line. An exception from `on_row` passes through.
RowsRead read_delimited(const Input& file, const RowHandler& on_row);

// Whether a row is a comment. "#" before other cells heads an index column, "#12" is an index and
// "#N/A" is a spreadsheet's error, so none of them is one.
bool is_comment(std::span<const std::string_view> cells);

}  // namespace oddsmith::io
