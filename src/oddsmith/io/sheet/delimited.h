// Rows of a CSV, TSV or space-separated file, streamed.
//
// The separator (tab, semicolon, comma, bar, or runs of blanks) is the one that most lines of the first
// 64 KiB hold, or that of a first line "sep=;". A byte-order mark and any line ending are accepted. So is a
// comment at the end of a line: " # ..." after a digit.
#pragma once

#include "oddsmith/io/sheet/sheet.h"

namespace oddsmith::io {

SheetRead read_delimited(const Input& file, const RowHandler& on_row, const RowHandler& on_comment = {});

}  // namespace oddsmith::io
