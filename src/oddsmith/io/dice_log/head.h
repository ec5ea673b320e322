// The first rows of a dice log: its titles, its header, and what each column holds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "oddsmith/io/dice_log/asides.h"
#include "oddsmith/io/dice_log/cells.h"

namespace oddsmith::io {

inline constexpr const char* no_rolls_message =
    "there are no rolls to audit; write each in a cell of its own, like 17, 6-5, +-0+ or heads";

struct KeptRow {
  std::uint64_t line = 0;
  std::vector<std::string> cells;

  std::string_view at(std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : "";
  }
  std::vector<std::string_view> views() const { return {cells.begin(), cells.end()}; }
};

// The columns as rows.
std::vector<KeptRow> turned_rows(std::span<const KeptRow> rows);

struct LogValue {
  std::int64_t value = 0;
  std::uint64_t line = 0;
};

struct LogColumn {
  std::size_t place = 0;
  std::string name;  // empty without a header
  ColumnRole role = ColumnRole::unknown;
  std::size_t filled = 0;
  std::vector<LogValue> numbers = {};  // the whole ones
  std::size_t packed = 0;              // cells that hold several dice

  bool is_numeric() const { return 2 * numbers.size() > filled; }
  // Its name, or else "column 3".
  std::string label() const;
};

struct LogHead {
  std::vector<KeptRow> titles;
  KeptRow header;  // without cells if there is none
  std::vector<KeptRow> rows;
  std::vector<LogColumn> columns;
  LogAsides asides;

  // `is_spaced`: blanks separate the cells, so the words of a title look like cells too.
  LogHead(std::vector<KeptRow> first_rows, bool is_spaced, bool is_table);

  // Describes `rows` again, after some have been removed.
  void describe_columns();
  std::size_t column_called(std::string_view name) const;
  // Whether these numeric columns all have the same lowest and highest number, as like dice do.
  bool span_the_same(const std::vector<std::size_t>& places) const;

 private:
  void take_header(bool is_spaced);
  void find_asides();
};

}  // namespace oddsmith::io
