// Rows of one sheet of an Excel workbook, read by minizip and liborcus. Numbers and the saved results of
// formulas come as text, and a row's line is its number in the sheet. Empty rows and comments are left out,
// as from CSV.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "oddsmith/io/sheet/delimited.h"

namespace oddsmith::io {

inline constexpr std::size_t max_xlsx_bytes = std::size_t{1} << 26;
inline constexpr std::size_t max_xlsx_part_bytes = std::size_t{1} << 30;  // a sheet, unpacked

struct SheetRead {
  RowsRead rows;
  std::string name;
  std::vector<std::string> other_sheets;
};

// Reads the sheet called `sheet` in any letter case or, if that is empty, the first that holds a number.
SheetRead read_xlsx(const Input& file, const std::string& sheet, const RowHandler& on_row);

}  // namespace oddsmith::io
