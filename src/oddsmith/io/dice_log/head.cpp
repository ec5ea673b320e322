// The titles and the header.
#include <set>

#include "oddsmith/io/dice_log/columns.h"
#include "oddsmith/io/dice_log/rows.h"

namespace oddsmith::io::logs {
namespace {

constexpr std::size_t most_titles = 50;

// Blanks split "Die 1  Die 2" into four cells, but it is two names.
bool are_one_name(const std::string&, const std::string& right) { return right == "#" || count_in(right); }

std::size_t known_names(const KeptRow& row) {
  const std::set<std::string_view> names(row.cells.begin(), row.cells.end());
  return count_if(names, [](std::string_view name) { return role_of(name) != Role::own; });
}

// What the log's throws look like. Titles are at the top, so the later rows show it.
struct UsualRow {
  std::vector<KeptRow> rows;
  Columns columns;  // those that hold values
  std::size_t width = 0;

  explicit UsualRow(std::span<const KeptRow> all) {
    const auto has_value = [](std::string_view cell) {
      return any_of(cell, is_digit) || is_in(Notation::fate, cell) || is_in(Notation::coins, cell);
    };
    for (const KeptRow& row : first_of(all, 2 * most_titles)) {
      if (any_of(row.cells, has_value)) rows.push_back(row);
    }
    if (!rows.empty()) width = rows[(3 * rows.size() - 1) / 4].cells.size();
    columns = describe_columns({}, rows, rows.size() / 2);
    std::erase_if(columns, [](const Column& column) { return !column.notation; });
  }

  std::size_t values_in(const KeptRow& row) const {
    return count_if(columns, [&](const Column& c) { return is_in(*c.notation, cell_at(row, c.place)); });
  }

  // A mistyped throw must not pass for a title, so a title starts as no throw does.
  bool may_be_title(const KeptRow& row) const {
    const std::string& first = row.cells.front();
    if (!announcements_in(text_of(row)).empty()) return false;
    if (first.starts_with('"') && holds_number(first.substr(1))) return false;
    if (speaks_of_a_roll(text_of(row)) && known_names(row) == 0) return false;
    const bool is_sentence =
        row.separator == ' ' && row.cells.size() != width && !number_in(row.cells.back());
    if (row.cells.size() == 1 || first.empty() || number_in(first)) return values_in(row) == 0 || is_sentence;
    const auto starts_alike = [&](const KeptRow& other) {
      return other.line != row.line && other.cells.front() == first && values_in(other) > 0;
    };
    return !(row.cells.size() == width && is_date(first)) && none_of(rows, starts_alike);
  }

  // Under a header, one word where a roll belongs is no title. A unit has brackets.
  bool may_be_a_slip(const KeptRow& row) const {
    return may_be_header(row) && text_of(row).find_first_of(" ([") == std::string::npos;
  }

  bool may_be_header(const KeptRow& names) const {
    const std::size_t size = names.cells.size();
    const auto is_named = [&](const Column& column) {
      return !is_gap(cell_at(names, column.place)) && names.cells[column.place].find_first_not_of("-=:`") < 3;
    };
    return values_in(names) == 0 && (columns.empty() || any_of(columns, is_named)) &&
           (names.separator == ' ' ? size == width : size >= std::min<std::size_t>(width, 2));
  }
};

}  // namespace

Head split_head(std::vector<KeptRow> rows) {
  const UsualRow usual(rows);
  Head head;
  std::size_t header = SIZE_MAX, body = 0;
  bool was_throw = false;
  for (std::size_t i = 0; i < std::min(rows.size(), most_titles) && usual.may_be_title(rows[i]); ++i) {
    const KeptRow names = rejoined(rows[i], are_one_name);
    const std::size_t known = known_names(head.header), values = usual.values_in(rows[i]);
    // A row of units does not displace a header that names its columns.
    const bool is_settled = known > known_names(names) && known >= std::min<std::size_t>(usual.width, 2);
    // "Rolls,120" looks like a throw, and only a header below it shows that it is none.
    const bool follows_throw = was_throw && known_names(names) <= known;
    was_throw = values == usual.columns.size() && values > 0 && rows[i].cells.size() == usual.width;
    const bool is_spaced_title = names.separator == ' ' && values < usual.columns.size() && header > i;
    if (usual.may_be_header(names) && !is_settled && !follows_throw) {
      head.header = names;
      body = (header = i) + 1;
    } else if (is_settled && (any_of(text_of(names), is_digit) || usual.may_be_a_slip(rows[i]))) {
      break;
    } else if (i == body && (values == 0 || is_spaced_title)) {
      ++body;
    }
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (i != header) (i < body ? head.titles : head.rows).push_back(std::move(rows[i]));
  }
  return head;
}

}  // namespace oddsmith::io::logs
