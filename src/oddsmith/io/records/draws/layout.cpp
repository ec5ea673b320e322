#include "oddsmith/io/records/draws/layout.h"

#include <fmt/ranges.h>

#include <set>

#include "oddsmith/base/error.h"
#include "oddsmith/io/dice_log/columns.h"

namespace oddsmith::io::records {
namespace {

using logs::all_of, logs::any_of, logs::cell_at, logs::count_if, logs::first_of, logs::is_gap, logs::none_of;
using Rows = std::span<const KeptRow>;

constexpr std::size_t most_title_rows = 50;

// A number with any unit, or a date.
bool is_figure(std::string_view cell) {
  const bool has_words =
      count_if(cell, [](char c) { return std::isalpha(static_cast<unsigned char>(c)); }) > 2;
  return any_of(cell, is_digit) && (has_words ? logs::is_date(cell) : true);
}

bool holds_figures(Rows rows, std::size_t place) {
  const auto figures = count_if(rows, [&](const KeptRow& row) { return is_figure(cell_at(row, place)); });
  const auto filled = count_if(rows, [&](const KeptRow& row) { return !is_gap(cell_at(row, place)); });
  return 4 * figures > 3 * filled;
}

std::size_t width_of(Rows rows) {
  std::size_t width = 0;
  for (const KeptRow& row : rows) width = std::max(width, row.cells.size());
  return width;
}

// A draw has a cell like those below it, and no words where they have figures.
bool looks_like_a_draw(const KeptRow& row, Rows below, const RecordsWanted& wanted) {
  bool is_alike = false;
  for (std::size_t place = 0; place < row.cells.size(); ++place) {
    const std::string& cell = row.cells[place];
    if (is_gap(cell)) continue;
    if (holds_figures(below, place)) {
      if (!is_figure(cell)) return false;
      is_alike = true;
    }
    const auto has_it = [&](const KeptRow& other) {
      return cell_at(other, place) == cell && (row.cells.size() == 1 || other.cells != row.cells);
    };
    is_alike = is_alike || wanted.is_known(cell) || any_of(below, has_it);
  }
  return is_alike;
}

bool has_the_names(const KeptRow& row, const RecordsWanted& wanted) {
  std::vector<std::string> names = wanted.options.columns;
  names.insert(names.end(), wanted.options.by.begin(), wanted.options.by.end());
  for (const std::string& condition : wanted.options.where)
    names.push_back(condition.substr(0, condition.find('=')));
  names.push_back(wanted.shown);
  std::erase_if(names, [](const std::string& name) {
    return name.find_first_not_of("0123456789,") == std::string::npos;
  });
  const Headings headings(row.cells, 0);
  return !names.empty() && all_of(names, [&](const std::string& name) { return headings.has(name); });
}

// Whether the first has only brackets and dashes, and lacks what the next has.
bool is_row_of_units(Rows rows) {
  const auto is_unit = [](const std::string& cell) {
    return cell.empty() || cell == "-" || cell[0] == '(' || cell[0] == '[';
  };
  return rows.size() > 1 && rows[0].cells.size() > 1 && all_of(rows[0].cells, is_unit) &&
         !is_unit(rows[1].cells[0]);
}

void find_header(Rows rows, const RecordsWanted& wanted, Layout& layout) {
  const Rows top = first_of(rows, most_title_rows), some = first_of(rows, 200);
  const auto is_wide = [](const KeptRow& row) { return row.cells.size() > 1; };
  // A title may be the very word that names a column below it.
  auto named =
      logs::find_if(top, [&](const KeptRow& row) { return is_wide(row) && has_the_names(row, wanted); });
  if (named == top.end())
    named = logs::find_if(top, [&](const KeptRow& row) { return has_the_names(row, wanted); });
  if (named != top.end()) {
    layout.header_row = named - top.begin();
    layout.first_row = *layout.header_row + 1;
    if (is_row_of_units(rows.subspan(layout.first_row))) ++layout.first_row;
  } else {
    const Rows later = some.subspan(std::min(some.size() / 2, most_title_rows / 5));
    const std::size_t most = width_of(later) > 1 ? std::min(top.size(), rows.size() - 1)
                                                 : std::min<std::size_t>(3, rows.size() - 1);
    for (std::size_t& i = layout.first_row; i < most; ++i) {
      if (looks_like_a_draw(rows[i], later.subspan(std::max<std::ptrdiff_t>(0, &rows[i + 1] - later.data())),
                            wanted))
        break;
      const std::size_t least = layout.header_row ? rows[*layout.header_row].cells.size()
                                                  : std::min<std::size_t>(2, width_of(later));
      if (rows[i].cells.size() >= least || rows[i].separator == ' ') layout.header_row = i;
    }
  }
  if (layout.header_row) layout.header = rows[*layout.header_row].cells;
  layout.headings = Headings(layout.header, width_of(rows.subspan(layout.first_row)));
}

std::size_t only_column(const std::vector<std::size_t>& places, const Layout& layout,
                        std::string_view advice) {
  if (places.size() == 1) return places.front();
  throw Error("{}; the columns are {:.400}", advice,
              fmt::to_string(fmt::join(layout.headings.labels(), ", ")));
}

// Without --column: the only column that is left, or the only one with the results that are looked for.
std::size_t column_of_results(Rows rows, std::vector<std::size_t> free, const logs::Columns& columns,
                              const RecordsWanted& wanted, const Layout& layout) {
  if (free.size() > 1) {
    std::erase_if(free, [&](std::size_t place) {
      const auto known = count_if(first_of(rows, 1000),
                                  [&](const KeptRow& row) { return wanted.is_known(cell_at(row, place)); });
      return known == 0 || (columns[place].is_numeric() &&
                            (columns[place].share_of_steps(1, 1) >= 0.5 || columns[place].counts_down()));
    });
  }
  return only_column(free, layout, "pass --column to say which column holds the results");
}

bool has_each_result_once(Rows rows, const Layout& layout, const Selection& selection) {
  std::set<std::string> seen;
  return all_of(rows, [&](const KeptRow& row) {
    std::string key = name_key(cell_at(row, layout.result));
    for (std::size_t place = 0; place < row.cells.size(); ++place) {
      if (selection.uses(place) || place == layout.shown) key += "\n" + row.cells[place];
    }
    return seen.insert(key).second;
  });
}

std::optional<std::size_t> column_of_counts(Rows rows, std::vector<std::size_t> free,
                                            const logs::Columns& columns, const RecordsWanted& wanted,
                                            const Layout& layout, bool is_one_each) {
  const auto is_named_so = [&](std::size_t place) { return columns[place].role == logs::Role::count; };
  std::erase_if(free, [&](std::size_t place) {
    const logs::Column& column = columns[place];
    const bool counts_rows =
        column.values.size() > 2 && (column.share_of_steps(1, 1) >= 0.8 || column.counts_down());
    return !column.is_numeric() || (!wanted.counts && (counts_rows || column.most == 1));
  });
  if (any_of(free, is_named_so)) std::erase_if(free, std::not_fn(is_named_so));
  if (wanted.counts)
    return only_column(free, layout, "name the results and then their counts, as in --column item,count");
  if (free.size() != 1 || !wanted.may_be_counts) return std::nullopt;
  const logs::Column& column = columns[free.front()];
  if (is_named_so(column.place) && is_one_each) return column.place;
  if (is_named_so(column.place) ||
      (is_one_each && rows.size() > 1 && column.role != logs::Role::other && column.most >= 20))
    throw Error(
        "'{}' may say how many draws a row stands for; if so pass --counts, and else call it 'quantity'",
        column.label());
  return std::nullopt;
}

// "chance,shots,hits": the places of the last two.
std::optional<std::pair<std::size_t, std::size_t>> columns_of_tallies(const logs::Columns& columns) {
  const auto called = [&](std::string_view names) {
    return logs::find_if(columns, [&](const logs::Column& column) {
      return column.is_numeric() && column.most > 1 && logs::is_among(column.name, names);
    });
  };
  const auto shots = called("shots attacks attempts tries trials fired taken total count n"),
             hits = called("hits hit landed successes");
  if (shots == columns.end() || hits == columns.end()) return std::nullopt;
  return std::pair(shots->place, hits->place);
}

void find_owners(const std::vector<std::size_t>& free, const logs::Columns& columns, Layout& layout) {
  for (const std::size_t place : free) {
    const auto is_in_name = [&](std::string_view word) {
      return logs::holds_word(columns[place].name, word);
    };
    constexpr std::array<std::string_view, 8> owners = {"account", "uid",    "user", "username",
                                                        "player",  "banner", "pool", "gacha"};
    if (layout.owners.size() < 3 && any_of(owners, is_in_name) && !columns[place].holds_dates)
      layout.owners.push_back(place);
  }
}

}  // namespace

bool is_one_split_column(Rows rows, const RecordsWanted& wanted) {
  const RecordOptions& options = wanted.options;
  if (rows[0].separator != ' ' || !options.by.empty() || !options.where.empty() || !wanted.shown.empty() ||
      wanted.counts)
    return false;
  const auto is_one_name = [&](const KeptRow& row) {
    const std::string text = logs::text_of(row);
    if (!options.columns.empty()) return name_key(text) == name_key(options.columns[0]);
    return row.cells.size() > 1 && none_of(text, is_digit) && wanted.is_known(text);
  };
  const auto lone =
      count_if(rows, [](const KeptRow& row) { return row.cells.size() == 1 && !is_figure(row.cells[0]); });
  return any_of(rows, is_one_name) || 4 * lone > std::ssize(rows);
}

Layout layout_of(Rows rows, const RecordsWanted& wanted, bool is_whole) {
  Layout layout;
  find_header(rows, wanted, layout);
  rows = rows.subspan(layout.first_row);
  const Selection selection(layout.headings, wanted.options);
  const std::vector<std::size_t> chosen = layout.headings.places_of(wanted.options.columns);
  if (chosen.size() > (wanted.counts ? 2 : 1))
    throw Error("--column takes the one column that holds the results");
  if (!wanted.shown.empty()) layout.shown = layout.headings.place_of(wanted.shown);
  if (rows.empty()) throw Error("there are no draws to audit");

  logs::Columns columns = logs::describe_columns({0, layout.header}, first_of(rows, 1000));
  columns.resize(std::max(columns.size(), layout.headings.labels().size()));
  std::vector<std::size_t> free;
  layout.width = layout.header.empty() ? layout.headings.labels().size() : layout.header.size();
  for (std::size_t place = 0; place < layout.width; ++place) {
    const bool is_filled = any_of(rows, [&](const KeptRow& row) { return !cell_at(row, place).empty(); });
    if (is_filled && free.empty() && holds_figures(first_of(rows, 200), place)) layout.serial = place;
    if (is_filled) free.push_back(place);
  }
  std::erase_if(free, [&](std::size_t place) { return selection.uses(place) || place == layout.shown; });
  if (const auto tallies = columns_of_tallies(columns);
      layout.shown && tallies && (chosen.empty() || chosen.front() == tallies->second)) {
    std::tie(layout.count, layout.result) = *tallies;
    layout.counts_hits = true;
    return layout;
  }
  layout.result = chosen.empty() ? column_of_results(rows, free, columns, wanted, layout) : chosen.front();
  if (layout.result == layout.shown)
    throw Error("--column is the results and --shown their chances; they must differ");
  std::erase(free, layout.result);
  layout.count = chosen.size() == 2
                     ? chosen.back()
                     : column_of_counts(rows, free, columns, wanted, layout,
                                        is_whole && has_each_result_once(rows, layout, selection));
  if (layout.serial == layout.result || layout.count) layout.serial.reset();
  if (const auto dates = logs::find_if(columns, &logs::Column::holds_dates); dates != columns.end())
    layout.date = dates->place;
  if (wanted.has_memory) find_owners(free, columns, layout);
  return layout;
}

}  // namespace oddsmith::io::records
