#include "oddsmith/io/dice_log/readings.h"

#include <fmt/ranges.h>

#include <cmath>
#include <utility>

#include "oddsmith/base/error.h"

namespace oddsmith::io::logs {
namespace {

// People who write a long run of single rolls wrap it at ten or more to the line.
constexpr std::size_t shortest_run = 10;

// Nine in ten or all but one, so that a slip is reported as a slip.
bool nearly_all_values(const Columns& columns, const auto& is_so) {
  std::size_t some = 0, all = 0;
  for (const Column& column : columns) {
    some += count_if(column.values, is_so);
    all += column.values.size();
  }
  return 10 * some >= 9 * all || (some + 1 == all && all > 4);
}

// "65" is two dice, and "31415" a run of rolls, if they cannot be totals.
void split_digits(const Sample& sample, Columns& columns) {
  const dice::Dice dice = sample.dice.value_or(dice::plain_dice(2, 6));
  const auto has_a_digit_a_die = [&](std::int64_t value) {
    const std::string digits = std::to_string(value);
    return (dice.count == 1 || digits.size() == dice.count || digits.size() >= shortest_run) &&
           std::ranges::min(digits) >= '1' && std::ranges::max(digits) - '0' <= dice.highest_face();
  };
  const Column& first = columns.front();
  const std::int64_t largest_total = dice.count == 1 ? 110 : sample.dice ? dice.highest_total() : 20;
  if (!first.is_numeric() || dice.sides > 9 || first.most <= largest_total) return;
  if (!nearly_all_values(columns, has_a_digit_a_die) || (!sample.dice && first.filled * columns.size() < 10))
    return;
  for (Column& column : columns) {
    column.notation = Notation::packed;
    for (const std::int64_t number : std::exchange(column.values, {})) {
      for (const char digit : std::to_string(number)) column.values.push_back(digit - '0');
    }
  }
}

// Several columns hold one value a row. They are the dice of one throw, or else each value is a throw.
std::vector<Reading> across_columns(const Sample& sample, const Reading& apart) {
  Reading together = apart;
  together.unit = Unit::row;
  together.compares_columns = false;
  const Columns& columns = apart.rolls;
  const bool are_numbered =
      all_of(columns, is_numbered, &Column::name) ||
      std::ranges::count(columns, columns[0].name, &Column::name) == std::ssize(columns);
  const auto [least, most] = std::ranges::minmax(columns, {}, &Column::filled);
  const auto show = [&](std::int64_t low, std::int64_t high) {
    return nearly_all_values(columns, [=](std::int64_t value) { return value >= low && value <= high; });
  };
  if (const auto& dice = sample.dice) {
    // Four columns under --dice 4d6kh3 are likelier the four dice than four totals.
    const bool is_pool =
        dice->count == 0 && are_numbered && dice->name.starts_with(fmt::format("{}d", columns.size()));
    if (is_pool || (dice->count > 1 && show(dice->lowest_face, dice->highest_face()))) return {together};
  } else if (apart.is_one_throw || columns[0].notation == Notation::fate) {
    return {together};
  } else if (10 * least.filled >= 9 * most.filled || least.filled + 1 >= most.filled) {
    const bool is_run =
        sample.header.cells.empty() && (columns.size() >= shortest_run || sample.rows.size() == 1);
    if (are_numbered) return {is_run || columns.size() > dice::max_columns ? apart : together};
    if (columns.size() == 2 && all_of(columns, names_a_colour, &Column::name)) return {together};
    // A set has a name of its own, but two or three d6 are so usual a throw that any names may head them.
    if (columns.size() > 3 || !show(1, 6) || !columns[0].is_numeric()) return {apart};
    const bool is_throw = std::ranges::count(columns, Role::roll, &Column::role) > 0 ||
                          any_of(columns, names_a_colour, &Column::name);
    if (is_throw || !sample.chosen.empty() || sample.header.separator == ' ') return {together};
    return {together, apart};
  }
  return {apart};
}

std::vector<Reading> as_log(const Sample& sample, Reading reading) {
  if (reading.rolls.empty()) return {};
  split_digits(sample, reading.rolls);
  reading.compares_columns = reading.rolls.size() > 1 && !sample.header.cells.empty();
  const Column& first = reading.rolls.front();
  const double width = first.width();
  if (width <= 1) return reading.rolls.size() > 1 ? across_columns(sample, reading) : std::vector{reading};
  const bool is_ragged = std::abs(width - std::round(width)) > 0.1 + 1.0 / first.filled;
  const bool are_pairs = width == 2 && first.notation == Notation::packed;
  if (sample.dice ? sample.dice->count != 1 || are_pairs : width < shortest_run && !is_ragged)
    reading.unit = Unit::cell;
  return {reading};
}

Reading as_table(Reading table) {
  if (table.counts.empty()) throw Error("no column holds counts; write them as whole numbers, such as 3246");
  table.compares_columns = table.counts.size() > 1;
  if (!table.rolls.empty() && table.rolls[0].width() > 1) table.unit = Unit::cell;
  if (table.rolls.size() > 1) table.unit = Unit::row;
  return table;
}

bool is_a_table(const Sample& sample, const Reading& table) {
  if (table.rolls.empty() || table.counts.empty()) return false;
  if (std::ranges::count(sample.chosen, Role::roll, &Column::role) > 0) return false;
  const Column &values = table.rolls.front(), &counts = table.counts.front();
  if (values.notation == Notation::coins && values.values.size() == 2) return !values.has_repeats();
  if (counts.role == Role::count && (!values.has_repeats() || values.filled <= 400)) return true;
  if (lists_values(values)) return true;
  // A short run 1, 2, 3 ... may number the rows or list the faces. Even if no log fits, that may be a slip.
  if ((values.counts_up() || values.counts_down()) && values.filled <= 20 && values.place < counts.place &&
      sample.chosen.empty() && (counts.role != Role::roll || plain_name(counts.name) == "rolls"))
    throw Error("{} may list faces or number rows; pass --counts, or pick the rolls with --column",
                values.label());
  return false;
}

// In "Ann: 6, 5" the comma leaves a die in the label, and "(17)" may be a roll or an accountant's -17.
void refuse_dice_in_text(const Sample& sample) {
  for (const Column& text : sample.columns) {
    Column hidden;
    for (const KeptRow& row : first_of(sample.rows, text.notation ? 0 : 100)) {
      const std::string_view cell = cell_at(row, text.place);
      const std::size_t mark = cell.starts_with('(') ? 0 : cell.rfind(": ");
      if (const auto number = count_in(trim(cell.substr(mark + 1))); number && mark != cell.npos)
        hidden.values.push_back(*number);
    }
    if (2 * hidden.values.size() > first_of(sample.rows, 100).size() && hidden.share_of_steps(-99, -2) > 0.2)
      throw Error("{} may end in a die; give that its own cell, or pick the rolls with --column",
                  text.label());
  }
}

}  // namespace

bool is_a_chat(const Sample& sample) {
  const auto rows = first_of(sample.rows, 200);
  const auto announces = [&](const KeptRow& row) { return !sample.announced_in(row).empty(); };
  return none_of(sample.chosen, &Column::is_numeric) && 10 * count_if(rows, announces) >= std::ssize(rows);
}

std::vector<Reading> possible_readings(const Sample& sample) {
  const Reading table{accounts_as_table(sample)};
  if (sample.is_table) return {as_table(table)};
  const Reading log{accounts_as_log(sample)};
  std::vector<Reading> readings = as_log(sample, log);
  if (is_a_chat(sample)) {
    // Other numbers in a bot's lines are modifiers, totals or scraps of its lists, unless a header says not.
    if (!sample.chosen.empty() || std::ranges::count(log.rolls, Role::roll, &Column::role) == 0)
      readings.clear();
    readings.emplace(readings.begin())->unit = Unit::announcement;
    return readings;
  }
  if (sample.header.cells.empty() && sample.chosen.empty()) refuse_dice_in_text(sample);
  if (is_a_table(sample, table)) return {as_table(table)};
  if (!readings.empty()) return readings;
  // A short log may have too few rolls to outvote its slips.
  const auto has_number = [](const KeptRow& row) { return holds_number(cell_at(row, 0)); };
  if (sample.columns.size() == 1 && sample.columns[0].is_text() && any_of(sample.rows, has_number)) {
    const KeptRow& slip =
        *find_if(sample.rows, [&](auto& row) { return !has_number(row) && !is_gap(cell_at(row, 0)); });
    refuse_line(slip.line, fmt::format("'{:.40}' is not a roll; correct it", text_of(slip)));
  }
  const std::string only = log.ignored.empty() ? "" : fmt::format(", only {}", fmt::join(log.ignored, ", "));
  throw Error("there are no rolls to audit{:.300}; write each in a cell, like 17, 6-5, +-0+ or heads", only);
}

std::string Reading::layout() const {
  const std::string_view noun = dice.count == 1 ? "roll" : has_faces() ? "throw" : "total";
  if (unit == Unit::announcement) return "the faces in brackets after the name of the dice";
  if (!counts.empty()) return compares_columns ? "a column of counts for each set" : "a table of counts";
  if (unit == Unit::row) return "a column for each die";
  if (compares_columns) return fmt::format("a column of {}s for each set", noun);
  if (rolls.size() > 1) return fmt::format("a {} in each cell", noun);
  if (unit == Unit::cell) return "the dice of a throw in one cell";
  return fmt::format("a {} in each row", rolls[0].width() > 1 ? "run of rolls" : noun);
}

std::string Reading::flags() const {
  if (unit == Unit::announcement) return "--column with the column that names the dice";
  const std::string name = dice.name.substr(0, dice.name.find(" numbered"));
  return fmt::format("--dice {} --column '{}'", name, labels_of(rolls, ","));
}

}  // namespace oddsmith::io::logs
