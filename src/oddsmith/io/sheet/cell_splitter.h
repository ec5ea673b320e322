// Splits lines into cells as RFC 4180 does, except that a quote is text unless it encloses a whole cell.
// People type inches, nicknames and ditto marks, and a CSV library lets those swallow the rows below.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "oddsmith/io/sheet/line_reader.h"

namespace oddsmith::io {

// The place of the first quote that is not doubled, or npos.
std::size_t single_quote_in(std::string_view text, std::size_t from);

class CellSplitter {
 public:
  CellSplitter(LineReader& lines, char separator) : lines_(lines), separator_(separator) {}

  // The cells of the row that starts with `line`, not trimmed. Takes further lines if a quoted
  // cell holds them. `width` is the number of cells in the row above.
  std::span<std::string_view> split(std::string_view line, std::size_t width);

 private:
  void append(std::string_view line);
  std::size_t end_of_quoted(std::string_view text, std::size_t from) const;
  bool take_rest_of_cell(std::size_t from, std::size_t width);
  bool are_rows(std::string_view lines, std::string_view last, std::size_t width) const;
  std::vector<bool> numbers_in(std::string_view line) const;

  LineReader& lines_;
  char separator_;
  std::string row_;
  std::string texts_;  // the cells, end to end
  std::vector<std::size_t> ends_;
  std::vector<std::string_view> cells_;
};

}  // namespace oddsmith::io
