#include "oddsmith/io/dice_log/columns.h"

#include <fmt/ranges.h>

#include <cmath>
#include <numeric>
#include <set>

#include "oddsmith/base/error.h"

namespace oddsmith::io::logs {
namespace {

// Takes the notation that most cells are in. "-" and "0" are Fate faces only if the log has a "+" too.
void find_notation(Column& column, std::span<const std::string_view> cells, bool has_plus) {
  const auto some = first_of(cells, 200);
  const auto written = std::ssize(some) - count_if(some, is_gap);
  const auto count = [&](Notation notation) {
    return count_if(some, [=](std::string_view cell) { return is_in(notation, cell); });
  };
  if (2 * count(Notation::number) > written) column.notation = Notation::number;
  column.holds_dates = !column.notation && 2 * count_if(some, is_date) > written;
  for (const Notation notation : {Notation::packed, Notation::coins}) {
    if (!column.notation && !column.holds_dates && 2 * count(notation) > written) column.notation = notation;
  }
  if (const auto faces = has_plus ? count(Notation::fate) : 0; 10 * faces > 8 * std::ssize(some))
    column.notation = Notation::fate;
  Values values;
  for (const std::string_view cell : cells) {
    const bool is_read = column.notation && read_cell(*column.notation, cell, values);
    if (is_read) column.values.insert(column.values.end(), values.begin(), values.end());
    if (!is_read && column.is_numeric() && number_in(cell)) column.values.push_back(*number_in(cell));
    column.filled += is_read || !is_gap(cell);
  }
  if (column.notation)
    column.least = std::ranges::min(column.values), column.most = std::ranges::max(column.values);
}

using Test = std::function<bool(const Column&)>;

Test has_role(Role role) {
  return [=](const Column& column) { return column.role == role; };
}

Test is_one_of(const Columns& columns) {
  return [&](const Column& column) { return std::ranges::count(columns, column.place, &Column::place) > 0; };
}

// People tally a log in the same sheet, past an empty column. Such a table is short, and has labels.
std::size_t start_of_side_table(const Columns& columns) {
  const auto first = find_if(columns, &Column::filled), end = columns.end();
  const auto gap = std::find_if(first, end, [](const Column& c) { return c.filled == 0 && c.name.empty(); });
  const auto is_short = [&](const Column& column) { return column.filled < first->filled; };
  const auto labels = [](auto& c) { return c.role == Role::count || c.counts_up() || c.is_text(); };
  return std::all_of(gap, end, is_short) && std::any_of(gap, end, labels) ? gap->place : SIZE_MAX;
}

struct Ledger : Accounts {
  Columns left;  // not yet accounted for

  explicit Ledger(const Sample& sample) : left(sample.columns) {
    const std::size_t side_table = sample.chosen.empty() ? start_of_side_table(left) : SIZE_MAX;
    std::erase_if(left, [&](auto& c) { return !c.filled || sample.is_used_to_select(c.place); });
    set_aside("dates", &Column::holds_dates);
    set_aside("not whole numbers", &Column::is_text);
    set_aside("a table beside the log", [&](const Column& column) { return column.place > side_table; });
  }

  Columns those(const Test& is_so) const {
    Columns found;
    std::ranges::copy_if(left, std::back_inserter(found), is_so);
    return found;
  }

  // Returns whether there were any.
  bool set_aside(std::string_view reason, const Test& is_so) {
    const Columns found = those(is_so);
    for (const Column& column : found) ignored.push_back(fmt::format("{} ({})", column.label(), reason));
    return std::erase_if(left, is_one_of(found)) > 0;
  }

  // The same, for a reason that holds only while there is a better column.
  bool prefer_others(std::string_view reason, const Test& is_so) {
    return !all_of(left, is_so) && set_aside(reason, is_so);
  }
};

bool span_alike(const Column& a, const Column& b) {
  return 7 * std::max(std::abs(a.least - b.least), std::abs(a.most - b.most)) <= b.most;
}

// A row number, or a turn that starts again with each game.
bool is_index(const Column& column) {
  return (column.counts_up() && (column.place == 0 || column.values.size() > 5)) ||
         (column.values.size() > 12 && column.share_of_steps(1, 1) >= 0.8);
}

// A session's number is sorted. A formula that was saved as 0 is constant, but unlike a stuck die is no face.
bool is_sorted_or_blank(const Column& column) {
  if (column.values.size() <= 12) return false;
  if (column.least == column.most) return column.most == 0 || column.most > 256;
  return column.share_of_steps(0, INFINITY) == 1 || column.share_of_steps(-INFINITY, 0) == 1;
}

// A spreadsheet counts days from 1900, and a log's dates lie within ten years or so.
bool holds_day_numbers(const Column& column) {
  return column.least > 30'000 && column.most < 60'000 && column.most - column.least < 4000;
}

// Whether, in nine rows of ten, `rule` gives this column from the others. People make slips in adding.
bool follows(const Sample& sample, const Column& column, const Columns& all, const auto& rule) {
  int slips = 0, rows = 0;
  for (auto row = sample.rows.begin(); row != sample.rows.end() && rows < 200 && slips <= 20; ++row) {
    std::vector<double> others;
    for (const Column& other : all) {
      const auto number = other.place == column.place ? std::nullopt : count_in(cell_at(*row, other.place));
      if (number) others.push_back(static_cast<double>(*number));
    }
    const auto number = count_in(cell_at(*row, column.place));
    if (number && !others.empty()) ++rows, slips += static_cast<double>(*number) != rule(others);
  }
  return column.is_numeric() && rows > 0 && 10 * slips <= rows;
}

void set_aside_derived_columns(const Sample& sample, Ledger& ledger) {
  const Columns& left = ledger.left;
  if (left.size() > dice::max_columns + 1 || (sample.dice && sample.dice->count == left.size())) return;
  const auto sum = [](const auto& dice) { return std::reduce(dice.begin(), dice.end()); };
  ledger.set_aside("a copy of another column", [&](const Column& c) {
    const auto is_source = [&](auto& other) {
      return other.place < c.place && follows(sample, c, {other}, sum);
    };
    const auto source = c.filled >= 10 ? find_if(left, is_source) : left.end();
    if (source == left.end()) return false;
    if (c.name.empty() || !is_numbered(c.name)) return true;
    // Numbered dice that always match may be rigged, or may be one die written twice.
    if (left.size() == 2 && c.values == source->values && c.least < c.most)
      throw Error(
          "{0} and {1} are equal; pass --column '{0}' if {1} is a copy, or else name all the dice with "
          "--dice and --column",
          source->label(), c.label());
    return false;
  });
  for (const Column& column : left) {
    if (left.size() > 2 && follows(sample, column, left, sum)) ledger.sum = column.place;
  }
  ledger.is_one_throw =
      ledger.set_aside("the sum of the dice", [&](auto& c) { return c.place == ledger.sum; });
  ledger.is_one_throw |= ledger.prefer_others("the die that was kept", [&](const Column& column) {
    const auto is = [&](const auto& rule) { return follows(sample, column, left, rule); };
    return left.size() == 3 && column.filled >= 10 && (is(std::ranges::max) || is(std::ranges::min));
  });
}

// Dice packed as "6-5" look like a score, and H and T like two players, so numbers come first.
void keep_one_notation(const Sample& sample, Ledger& ledger) {
  const auto prefer = [&](std::optional<Notation> notation) {
    ledger.prefer_others("unlike the rolls", [=](const Column& c) { return c.notation != notation; });
  };
  const dice::Dice dice = sample.dice.value_or(dice::Dice{});
  if (const Columns named = ledger.those(has_role(Role::roll)); !named.empty()) prefer(named[0].notation);
  if (dice.sides == 2) prefer(Notation::coins);
  // One or two columns of signs may just stand between numbers.
  const auto varies = [](const Column& c) { return c.notation == Notation::fate && c.least < c.most; };
  if (dice.lowest_face == -1 || ledger.those(varies).size() > 2) prefer(Notation::fate);
  for (const Notation notation : {Notation::number, Notation::packed, Notation::fate}) prefer(notation);
}

// The one column that lists a table's values, or a column for each die.
Columns values_of_table(const Ledger& ledger) {
  Columns others = ledger.those(std::not_fn(is_one_of(ledger.counts)));
  if (others.empty() || ledger.left.size() == 1) return {};
  if (const Columns listed = ledger.those(lists_values); !listed.empty()) return {listed.front()};
  const Column first = others.front();
  // `sort | uniq -c` puts the counts first.
  if (ledger.left.size() == 2 && !first.counts_up() && others.back().filled > 3 && others.back().counts_up())
    return {others.back()};
  if (!first.has_repeats() || !first.is_numeric()) return {first};
  std::erase_if(others, [&](const Column& c) {
    return ledger.counts.empty() ? c.role != Role::roll && c.place != first.place
                                 : c.place > ledger.counts[0].place;
  });
  return others;
}

}  // namespace

std::string Column::label() const { return name.empty() ? fmt::format("column {}", place + 1) : name; }

double Column::share_of_steps(double low, double high) const {
  double count = 0;
  for (std::size_t i = 1; i < values.size(); ++i) {
    const double step = static_cast<double>(values[i]) - static_cast<double>(values[i - 1]);
    count += step >= low && step <= high;
  }
  return count == 0 ? 0 : count / static_cast<double>(values.size() - 1);
}

bool Column::has_repeats() const { return std::set(values.begin(), values.end()).size() < values.size(); }

Columns describe_columns(const KeptRow& header, std::span<const KeptRow> rows, std::size_t first_row) {
  std::vector<std::vector<std::string_view>> cells(header.cells.size());
  bool has_plus = false;
  for (const KeptRow& row : rows) {
    cells.resize(std::max(cells.size(), row.cells.size()));
    for (std::size_t i = 0; const std::string_view cell : row.cells) {
      if (!cell.empty() && &row >= &rows[first_row]) cells[i].push_back(cell);
      has_plus = has_plus || (cell.find('+') != cell.npos && !number_in(cell) && is_in(Notation::fate, cell));
      ++i;
    }
  }
  Columns columns;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    columns.push_back({i, std::string(cell_at(header, i)), role_of(cell_at(header, i))});
    find_notation(columns.back(), cells[i], has_plus);
  }
  return columns;
}

Headings headings_of(const Columns& columns) {
  std::vector<std::string> names;
  for (const Column& column : columns) names.push_back(column.name);
  return {names, 0};
}

std::string labels_of(const Columns& columns, std::string_view between) {
  std::vector<std::string> labels;
  for (const Column& column : columns) labels.push_back(column.label());
  return fmt::format("{:.400}", fmt::to_string(fmt::join(labels, between)));
}

bool lists_values(const Column& column) {
  return (column.role == Role::total || is_among(column.name, "face faces side value result outcome")) &&
         (column.counts_up() || column.counts_down());
}

Accounts accounts_as_log(const Sample& sample) {
  Ledger ledger(sample);
  const Columns& left = ledger.left;
  if (!sample.chosen.empty()) {
    ledger.set_aside("not chosen", std::not_fn(is_one_of(sample.chosen)));
    ledger.rolls = sample.chosen;
    return ledger;
  }
  // "Player" beside "Computer" holds rolls, and beside "Roll" it holds seats.
  const Columns own = ledger.those(has_role(Role::own));
  ledger.set_aside("not rolls, by its name", [&](const Column& c) {
    const bool is_rival = is_among(c.name, "player user game") && own.size() == 1 && span_alike(c, own[0]);
    return (c.role == Role::other && !is_rival) || c.role == Role::count;
  });
  ledger.set_aside("dates", holds_day_numbers);
  ledger.set_aside("an index", [&](auto& c) { return is_index(c) && (left.size() > 1 || c.filled > 3); });
  ledger.prefer_others("ids or times", [](const Column& column) { return column.least > 1'000'000; });
  const bool has_others = !all_of(left, is_sorted_or_blank);
  ledger.set_aside("sorted, or always the same", [&](const Column& c) {
    return is_sorted_or_blank(c) && (has_others || (c.has_other_name() && !sample.dice));
  });
  // Against the fullest, since a sheet may have its rows numbered far past its last roll.
  const Column fullest = left.empty() ? Column{} : std::ranges::max(left, {}, &Column::filled);
  ledger.set_aside("nearly empty", [&](const Column& column) {
    const bool is_set = !column.name.empty() && column.most <= fullest.most;
    return column.filled == 1 ? fullest.filled > 3 : !is_set && 10 * column.filled < fullest.filled;
  });
  keep_one_notation(sample, ledger);
  ledger.prefer_others("not the dice, by its name", has_role(Role::result));
  set_aside_derived_columns(sample, ledger);
  const std::size_t dice = sample.dice ? sample.dice->count : 1;
  if (dice != 1 && left.size() != dice && left.size() != dice + 1)
    ledger.prefer_others("not the total", std::not_fn(has_role(Role::total)));
  ledger.prefer_others("a total, by its name", has_role(Role::total));
  const Columns named = ledger.those(has_role(Role::roll));
  ledger.set_aside("others are named as rolls", [&](const Column& c) {
    if (named.empty() || (dice > 1 && left.size() == dice)) return false;
    // Beside a column that is just called the roll, any other is what became of it.
    if (is_among(named[0].name, "roll rolled natural") && !is_numbered(c.name))
      return c.name != named[0].name;
    return c.role != Role::roll && (!span_alike(c, named[0]) || 2 * c.filled < named[0].filled);
  });
  ledger.rolls = left;
  return ledger;
}

Accounts accounts_as_table(const Sample& sample) {
  Ledger ledger(sample);
  Columns& left = ledger.left;
  ledger.prefer_others("not values or counts", has_role(Role::other));
  ledger.set_aside("a row number", [&](const Column& c) {
    return c.place == 0 && c.name.empty() && left.size() > 2 && !left[1].name.empty() && left[1].counts_up();
  });
  ledger.set_aside("dates", [](const Column& c) {
    return c.role == Role::own && c.filled > 3 && holds_day_numbers(c) && c.share_of_steps(0, 31) == 1;
  });
  ledger.counts =
      ledger.those([](auto& c) { return c.role == Role::count && (c.filled < 5 || !is_index(c)); });
  ledger.rolls = values_of_table(ledger);
  std::erase_if(left, is_one_of(ledger.rolls));
  ledger.prefer_others("a sum of counts", has_role(Role::total));
  if (ledger.counts.empty())
    ledger.counts = ledger.those([](auto& c) { return c.is_numeric() && !lists_values(c); });
  if (!sample.chosen.empty()) ledger.counts = sample.chosen;
  ledger.set_aside("not chosen", std::not_fn(is_one_of(ledger.counts)));
  return ledger;
}

}  // namespace oddsmith::io::logs
