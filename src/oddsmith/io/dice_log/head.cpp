#include "oddsmith/io/dice_log/head.h"

#include <algorithm>
#include <map>

#include "oddsmith/base/error.h"

namespace oddsmith::io {
namespace {

// A number of any kind that a log may hold, to tell its rows from its titles.
std::optional<std::int64_t> any_log_number(std::string_view cell, bool signs_are_faces = true) {
  if (const auto number = whole_number_in(cell, signs_are_faces)) return number;
  if (const auto number = count_in(cell)) return number;
  return open_end_in(cell);
}

bool holds_rolls(std::string_view cell) {
  std::vector<std::int64_t> faces;
  return any_log_number(cell) || split_dice(cell, faces);
}

// The columns in which most cells are numbers. Titles are at the top, so the later rows decide.
std::vector<std::size_t> number_columns(const std::vector<KeptRow>& rows) {
  std::map<std::size_t, std::int64_t> votes;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows[row].cells.size(); ++column) {
      const std::string& cell = rows[row].cells[column];
      const std::int64_t weight = 2 * row + 2 > rows.size() ? 4 : 1;
      votes[column] += holds_rolls(cell) ? weight : means_missing(cell) ? 0 : -weight;
    }
  }
  std::vector<std::size_t> columns;
  for (const auto& [column, vote] : votes) {
    if (vote > 0) columns.push_back(column);
  }
  return columns;
}

struct RowMakeup {
  std::size_t numbers = 0;
  std::size_t words = 0;

  RowMakeup(const KeptRow& row, const std::vector<std::size_t>& columns) {
    for (const std::size_t column : columns) {
      if (holds_rolls(row.at(column))) {
        ++numbers;
      } else if (!means_missing(row.at(column))) {
        ++words;
      }
    }
  }
};

bool names_a_column(const KeptRow& row) {
  return std::ranges::any_of(
      row.cells, [](const std::string& cell) { return role_by_name(cell) != ColumnRole::unknown; });
}

bool holds_date_or_number(const KeptRow& row) {
  return std::ranges::any_of(row.cells,
                             [](const std::string& cell) { return cell.find_first_of("0123456789") == 0; });
}

bool is_ruled_line(const KeptRow& row) {
  return row.cells.back().size() > 1 && row.cells.back().find_first_not_of("-=:") == std::string::npos;
}

std::size_t first_data_row(const std::vector<KeptRow>& rows, bool is_spaced) {
  const std::vector<std::size_t> columns = number_columns(rows);
  const std::size_t usual_width = rows[rows.size() * 3 / 4].cells.size();
  const auto is_header = [&](const KeptRow& row) {
    const RowMakeup makeup(row, columns);
    return makeup.numbers == 0 && makeup.words == columns.size();
  };
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const RowMakeup makeup(rows[i], columns);
    const bool header_went_before =
        i > 0 && is_header(rows[i - 1]) && rows[i - 1].cells.size() == usual_width;
    // Under a header, a row as wide that names no column is a throw, however it is spelt.
    if (header_went_before && usual_width > 1 && names_a_column(rows[i - 1]) && !names_a_column(rows[i]) &&
        !is_ruled_line(rows[i]) && (makeup.words == 0 || holds_date_or_number(rows[i]))) {
      return i;
    }
    if (makeup.numbers == 0) continue;
    // A title may hold a date or a number. A mistyped first throw must not pass for one, so only a row that
    // is unlike the others is skipped, and only if its words are split at blanks or a header follows.
    const bool is_odd = makeup.words > 0 || rows[i].cells.size() != usual_width;
    const bool has_words = !std::ranges::all_of(rows[i].cells, holds_rolls);
    const auto next = rows.begin() + static_cast<std::ptrdiff_t>(i);
    const bool header_follows =
        std::any_of(next, next + std::min<std::ptrdiff_t>(rows.end() - next, 8), is_header);
    if (!is_odd || header_went_before || !(header_follows || (is_spaced && has_words))) return i;
  }
  throw Error(no_rolls_message);
}

// "Die 1  Die 2" is two names.
KeptRow with_numbers_joined(const KeptRow& row) {
  KeptRow joined{row.line, {}};
  for (const std::string& cell : row.cells) {
    if (!joined.cells.empty() && (cell == "#" || whole_number_in(cell))) {
      joined.cells.back().append(" ").append(cell);
    } else {
      joined.cells.push_back(cell);
    }
  }
  return joined;
}

// A table of counts with its values along the top.
bool lies_sideways(const std::vector<KeptRow>& rows) {
  if (rows.empty() || rows.size() >= rows.front().cells.size() - 1) return false;
  const KeptRow& top = rows.front();
  for (std::size_t i = 2; i < top.cells.size(); ++i) {
    const auto before = any_log_number(top.cells[i - 1]);
    if (!before || (rows.size() > 1 && any_log_number(top.cells[i]) != *before + 1)) return false;
  }
  return true;
}

}  // namespace

std::vector<KeptRow> turned_rows(std::span<const KeptRow> rows) {
  std::vector<KeptRow> result(rows.front().cells.size(), {rows.back().line, {}});
  for (std::size_t i = 0; i < result.size(); ++i) {
    for (const KeptRow& row : rows) result[i].cells.emplace_back(row.at(i));
  }
  return result;
}

std::string LogColumn::label() const { return name.empty() ? fmt::format("column {}", place + 1) : name; }

LogHead::LogHead(std::vector<KeptRow> first_rows, bool is_spaced, bool is_table)
    : rows(std::move(first_rows)) {
  if (rows.empty()) throw Error("there are no rolls to audit");
  const auto move_titles = [&] {
    const auto end = rows.begin() + static_cast<std::ptrdiff_t>(first_data_row(rows, is_spaced));
    titles.insert(titles.end(), rows.begin(), end);
    rows.erase(rows.begin(), end);
  };
  move_titles();
  if (is_table && lies_sideways(rows)) {
    rows = turned_rows(rows);
    move_titles();
  } else if (rows.size() > 1 && rows.front().cells.size() >= 6 && lies_sideways(rows)) {
    throw Error({.line = rows.front().line}, "this row counts up, as the top of a table does; pass --counts");
  }
  take_header(is_spaced);
  find_asides();
  describe_columns();
  // At blanks, a title of two words over two dice looks like a header, and must not rule one of them out.
  std::vector<std::size_t> numeric;
  for (const LogColumn& column : columns) {
    if (column.is_numeric()) numeric.push_back(column.place);
  }
  if (is_spaced && numeric.size() > 1 && span_the_same(numeric)) {
    for (LogColumn& column : columns) column.role = ColumnRole::unknown;
  }
}

// The header is the last row above the data, if it reaches the numbers; at blanks it must have as many cells.
void LogHead::take_header(bool is_spaced) {
  const auto last = std::find_if_not(titles.rbegin(), titles.rend(), is_ruled_line);
  const std::vector<std::size_t> numbers = number_columns(rows);
  if (last == titles.rend() || numbers.empty()) return;
  const std::size_t width = rows.front().cells.size();
  const KeptRow candidate = is_spaced ? with_numbers_joined(*last) : *last;
  const std::size_t size = candidate.cells.size();
  if (is_spaced ? size != width : size < std::min<std::size_t>(width, 2) || size <= numbers.front()) return;
  header = candidate;
  titles.erase(std::next(last).base());
}

void LogHead::find_asides() {
  const auto is_heading = [](const KeptRow& row) { return LogAsides().kind_of(row.views()) == "heading"; };
  asides.has_headings = 3 * static_cast<std::size_t>(std::ranges::count_if(rows, is_heading)) <= rows.size();
  asides.has_statistics = holds_rolls(rows.front().at(0));
}

bool LogHead::span_the_same(const std::vector<std::size_t>& places) const {
  const auto span = [&](std::size_t place) {
    const auto [least, most] = std::ranges::minmax(columns[place].numbers, {}, &LogValue::value);
    return std::pair(least.value, most.value);
  };
  return std::ranges::all_of(places, [&](std::size_t place) { return span(place) == span(places.front()); });
}

void LogHead::describe_columns() {
  columns.clear();
  std::vector<std::int64_t> faces;
  const auto widen = [&](std::size_t width) {
    while (columns.size() < width) {
      const std::string_view name = header.at(columns.size());
      columns.push_back({columns.size(), std::string(name), role_by_name(name)});
    }
  };
  widen(header.cells.size());
  // Signs are the faces of Fate dice where both occur. Alone, "-" is a gap and "+" stands between two dice.
  const auto occurs = [&](std::string_view cell) {
    return std::ranges::any_of(rows,
                               [&](const KeptRow& row) { return std::ranges::count(row.cells, cell) > 0; });
  };
  const bool signs_are_faces = occurs("+") && (occurs("-") || occurs("0"));
  for (const KeptRow& row : rows) {
    if (!asides.kind_of(row.views()).empty()) continue;
    widen(row.cells.size());
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const auto number = any_log_number(row.cells[i], signs_are_faces);
      if (number) columns[i].numbers.push_back({*number, row.line});
      columns[i].filled += number || !means_missing(row.cells[i]);
      columns[i].packed += split_dice(row.cells[i], faces);
    }
  }
}

std::size_t LogHead::column_called(std::string_view name) const {
  std::vector<std::string> labels;
  std::vector<std::size_t> matches;
  for (const LogColumn& column : columns) {
    if (labels.size() < 30) labels.push_back(column.label());
    if (plain_name(column.label()) == plain_name(name)) matches.push_back(column.place);
  }
  if (matches.size() == 1) return matches.front();
  const std::int64_t number = whole_number_in(name).value_or(0);
  if (number >= 1 && static_cast<std::size_t>(number) <= columns.size())
    return static_cast<std::size_t>(number) - 1;
  throw Error({.line = header.line}, "{} column is called '{}'; give a number or one of: {}",
              matches.empty() ? "no" : "more than one", name, fmt::join(labels, ", "));
}

}  // namespace oddsmith::io
