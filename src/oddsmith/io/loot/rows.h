// A loot table's rows, sorted into titles, the header, items, notes and totals.
#pragma once

#include <string>
#include <vector>

#include "oddsmith/io/loot/weighing.h"
#include "oddsmith/io/sheet/sheet.h"

namespace oddsmith::io::loot {

struct KeptRow {
  std::uint64_t line = 0;
  std::vector<std::string> cells;

  std::string_view operator[](std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : "";
  }
};

struct Rows {
  std::vector<KeptRow> titles;
  KeptRow header;  // may have no cells
  std::vector<KeptRow> body;
  std::vector<KeptRow> comments;
  SheetRead sheet;

  std::size_t width() const { return (header.cells.empty() ? body.front() : header).cells.size(); }
};

Rows read_rows(const Input& file, const std::string& sheet);

// The body, as one column of amounts divides it. Its items point into the rows.
struct Body {
  std::vector<Entry> items;
  std::vector<KeptRow> notes;
  std::vector<KeptRow> totals;
};

// Throws Error for a row that is none of the three.
Body sort_body(const Rows& rows, std::size_t names, std::size_t amounts);

}  // namespace oddsmith::io::loot
