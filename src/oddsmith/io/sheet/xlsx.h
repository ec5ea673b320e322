// Rows of one sheet of an Excel workbook. Numbers and the saved results of formulas come as the text that
// they show, and a row's line is its number in the sheet.
#pragma once

#include <cstddef>
#include <string>

#include "oddsmith/io/sheet/sheet.h"

namespace oddsmith::io {

inline constexpr std::size_t max_xlsx_bytes = std::size_t{1} << 26;

// Reads the sheet called `sheet` in any letter case or, if that is empty, the first that holds a number.
SheetRead read_xlsx(const Input& file, const std::string& sheet, const RowHandler& on_row,
                    const RowHandler& on_comment);

}  // namespace oddsmith::io
