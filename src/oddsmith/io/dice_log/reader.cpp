// Reads rows under one reading.
#include <fmt/ranges.h>

#include <numeric>

#include "oddsmith/base/error.h"
#include "oddsmith/dice/open_ends.h"
#include "oddsmith/io/dice_log/fractions.h"
#include "oddsmith/io/dice_log/readings.h"
#include "oddsmith/io/dice_log/rows.h"

namespace oddsmith::io::logs {
namespace {

// The usual roll, of one or two digits, without the cost of read_cell; -1 for any other cell.
int plain_roll_in(std::string_view cell) {
  if (cell.empty() || cell.size() > 2 || !is_digit(cell.front()) || !is_digit(cell.back())) return -1;
  return cell.size() == 1 ? cell[0] - '0' : 10 * (cell[0] - '0') + cell[1] - '0';
}

bool is_missing(const Row& row, const Column& column) {
  const std::string_view cell = cell_at(row, column.place);
  return is_gap(cell) && !(column.notation == Notation::fate && cell == "-");
}

[[noreturn, gnu::noinline]] void refuse(const Row& row, std::string_view form, const auto&... parts) {
  throw Error({.line = row.line}, fmt::format(fmt::runtime(form), parts...));
}

// With fractional dice every number of a row is counted in parts, even in a name such as "Ann / 2".
std::string as_written(std::string_view group, std::int64_t denominator) {
  const std::size_t end = group.find(" / ");
  const auto parts = denominator > 1 ? count_in(group.substr(0, end)) : std::nullopt;
  const std::string first = parts ? from_parts(*parts, denominator) : std::string(group.substr(0, end));
  return end == std::string_view::npos ? first
                                       : first + " / " + as_written(group.substr(end + 3), denominator);
}

}  // namespace

Reader::Reader(const Sample& sample, Reading reading)
    : sample_(sample), reading_(std::move(reading)), groups_(sample.by) {
  const Columns& rolls = reading_.rolls;
  dice::Log& log = result_.log;
  const dice::Dice& dice = log.dice = reading_.dice;
  log.has_faces = reading_.has_faces();
  if (reading_.unit != Unit::value && dice.count == 0)
    throw Error("the log shows each die, so pass --dice {}, or write a total of {} in each row",
                dice.name.substr(0, dice.name.find_first_not_of("0123456789d")), dice.name);
  if (reading_.unit == Unit::row && rolls.size() != dice.count)
    throw Error("each row has {} dice, which does not fit {}; pick the dice with --column, or correct --dice",
                rolls.size(), dice.name);
  if (log.has_faces && (dice.count > dice::max_columns || dice.sides > dice::max_column_sides))
    throw Error("the limit for dice written one by one is 32 dice of 256 sides; give their sums instead");
  if (!sample.by.empty() && reading_.compares_columns)
    throw Error("--by needs one set; pick it with --column");
  for (const Column& column : reading_.counts.empty() ? rolls : reading_.counts) {
    if (reading_.compares_columns) log.groups.push_back(column.label());
  }
  if (log.groups.size() > dice::max_groups) throw Error("there are more columns than the limit of 10,000");
  if (rolls.empty() || !reading_.counts.empty()) return;

  for (std::size_t i = 0; i <= sample.columns.size() && sample.chosen.empty(); ++i) {
    const Column& column = i < sample.columns.size() ? sample.columns[i] : Column{};
    if (column.name.empty() ? i == rolls.back().place + 1 && 10 * column.filled < sample.rows.size() + 10
                            : column.filled == 0 && column.role == rolls[0].role)
      unexplained_.push_back(i);
  }
  if ((rolls.size() > 1 && reading_.unit != Unit::row) || rolls.size() > sizeof(std::uint64_t) ||
      !rolls[0].is_numeric() || reading_.is_in_tens || std::ranges::count(dice.chances, 0) > 0)
    return;
  for (const Column& column : rolls) plain_.places.push_back(column.place);
  plain_.fewest_cells = std::ranges::max(plain_.places) + 1;
  plain_.most_cells = unexplained_.empty() ? SIZE_MAX : unexplained_.front();
  plain_.values = log.has_faces ? dice.sides : dice.totals();
  plain_.lowest = log.has_faces ? dice.lowest_face : dice.lowest_total;
}

void Reader::store(const Row& row, std::size_t total, std::size_t column) {
  dice::Throws& throws = result_.log.throws;
  throws.totals.push_back(static_cast<std::uint16_t>(total));
  if (!sample_.by.empty() || reading_.compares_columns) throws.groups.push_back(group_of(row, column));
  if (4 * throws.size() + throws.faces.size() > max_log_bytes)
    refuse(row, "the log is past the limit of 1 GiB of throws; audit it in parts, or as a table of counts");
  if (reading_.sum) check_sum(row);
}

// The usual row has a digit or two for each die. Any other goes the long way.
[[gnu::flatten]] bool Reader::add_if_plain(const Row& row) {
  if (row.cells.size() < plain_.fewest_cells || row.cells.size() > plain_.most_cells) return false;
  // The faces wait in a register, since a store would hold back the next cell's loads on many machines.
  std::uint64_t faces = 0, total = 0;
  for (const std::size_t column : plain_.places) {
    const int roll = plain_roll_in(row.cells[column]);
    const auto place = static_cast<std::size_t>(roll - plain_.lowest);
    if (roll < 0 || place >= plain_.values) return false;
    faces = faces << 8 | place;
    total += place;
  }
  for (std::size_t left = result_.log.has_faces ? plain_.places.size() : 0; left-- > 0;)
    result_.log.throws.faces.push_back(faces >> 8 * left);
  store(row, total, 0);
  return true;
}

void Reader::add(const Row& row) {
  if (add_if_plain(row)) return;
  Columns& rolls = reading_.rolls;
  if (reading_.unit == Unit::announcement) return add_announcements(row);
  // A wrapped run of rolls may have longer lines than those that were sampled.
  const bool is_run = rolls.size() > 1 && reading_.unit != Unit::row && !reading_.compares_columns;
  for (std::size_t& i : unexplained_) {
    while (is_run && i < row.cells.size()) rolls.push_back({.place = i++, .notation = rolls[0].notation});
    if (i < row.cells.size() && count_in(row.cells[i]))
      refuse(row, "this row has more numbers than the others; correct it, or pick the rolls with --column");
  }
  if (skip_if_no_throw(row)) return;
  if (!reading_.counts.empty()) return add_counts(row);
  values_.clear();
  const std::size_t width = is_run && !unexplained_.empty() ? row.cells.size() : SIZE_MAX;
  for (std::size_t i = 0; i < rolls.size() && rolls[i].place < width; ++i) {
    const std::string_view cell = cell_at(row, rolls[i].place);
    if (reading_.unit == Unit::row) {
      read_values(row, rolls[i]);
    } else if (const int roll = plain_roll_in(cell); roll >= 0 && rolls[i].is_numeric()) {
      store(row, checked_total(row, roll), i);
    } else if (!is_missing(row, rolls[i])) {
      read_values(row, rolls[i]);
      store_values(row, i);
    } else if (!cell.empty()) {
      note_skipped(result_.reading.skipped, "cell", "with a gap", row);
    }
  }
  if (reading_.unit == Unit::row) store_values(row, 0);
}

void Reader::add_announcements(const Row& row) {
  const dice::Dice& dice = reading_.dice;
  const std::size_t throws_before = result_.log.throws.size();
  for (const Announcement& each : sample_.announced_in(row)) {
    if (each.sides != dice.sides || (dice.count > 1 && each.count != dice.count)) continue;
    if (each.faces.size() != each.count) refuse_line(row.line, "a die is missing from the brackets; add it");
    values_ = each.faces;
    store_values(row, 0);
  }
  if (result_.log.throws.size() == throws_before)
    note_skipped(result_.reading.skipped, "row", "without these dice", row);
}

void Reader::add_counts(const Row& row) {
  dice::Log& log = result_.log;
  const Columns& rolls = reading_.rolls;
  const auto open = rolls.empty() ? std::nullopt : open_end_in(cell_at(row, rolls[0].place));
  values_.clear();
  for (const Column& column : rolls) open ? values_.push_back(*open) : read_values(row, column);
  if (rolls.empty()) values_ = {log.dice.lowest_total + static_cast<std::int64_t>(table_rows_++)};
  const auto total = reading_.unit == Unit::value ? checked_total(row, values_[0]) : total_of_faces(row);
  if (open) open_end_ = total;
  highest_listed_ = std::max(highest_listed_, total);
  if (open_end_ && *open_end_ < highest_listed_)
    refuse(row, "only the highest value of a table can mean 'or more'");
  for (std::size_t i = 0; i < reading_.counts.size(); ++i) {
    const std::string_view cell = cell_at(row, reading_.counts[i].place);
    const std::int64_t parts = cell.empty() ? 0 : count_in(cell).value_or(-1),
                       count = parts / log.dice.denominator;
    if (parts < 0 || parts % log.dice.denominator != 0)
      refuse(row, "'{:.40}' is not a count; write it as a whole number, such as 3246", cell);
    if (cell.empty()) note_skipped(result_.reading.skipped, "empty count", "(read as 0)", row);
    counted_ += count;
    if (counted_ > max_counted_throws)
      refuse(row, "the counts add up to more than the limit of 10^12 throws");
    const std::size_t group = group_of(row, i);
    if (group >= log.tables.size()) log.tables.resize(group + 1, dice::Tally(log.dice, log.has_faces));
    log.has_faces ? log.tables[group].add_faces(faces_, log.dice.sides, count)
                  : log.tables[group].add_total(total, count);
  }
}

// A repeated header, or a row with a gap for its roll. Such a row may hold the roll in another column.
bool Reader::skip_if_no_throw(const Row& row) {
  const Columns& rolls = reading_.rolls;
  if (rolls.empty() || plain_roll_in(cell_at(row, rolls[0].place)) >= 0) return false;
  const auto is_named = [&](const Column& c) {
    return !c.name.empty() && cell_at(row, c.place).size() == c.name.size() &&
           plain_name(row.cells[c.place]) == plain_name(c.name);
  };

  if (all_of(rolls, is_named)) return note_skipped(result_.reading.skipped, "repeated header", "", row), true;
  if (!all_of(rolls, [&](const Column& column) { return is_missing(row, column); })) return false;
  std::uint64_t count = 0;
  for (const Column& column : reading_.counts) count += count_in(cell_at(row, column.place)).value_or(0);
  count /= reading_.dice.denominator;
  // Counts without a value are the table's sum, or else their value is missing.
  if (count > 0 && count != counted_) return false;
  if (count > 0) return note_skipped(result_.reading.skipped, "summary row", "", row), true;
  const auto words = find_if(row.cells, speaks_of_a_roll);
  if (words == row.cells.end()) {
    // What the throws have too, such as a name or the time on their left, says nothing of this row.
    const auto remark = find_if(sample_.columns, [&](const Column& c) {
      const std::string_view cell = cell_at(row, c.place);
      const auto has_it = [&](auto& other) {
        return cell_at(other, c.place) == cell && !is_missing(other, rolls[0]);
      };
      return c.is_text() && !c.holds_dates && !is_gap(cell) &&
             (c.place > rolls[0].place || 2 * c.filled < sample_.rows.size()) &&
             none_of(first_of(sample_.rows, 100), has_it);
    });
    if (remark == sample_.columns.end()) {
      note_skipped(result_.reading.skipped, "row", "without a roll", row);
    } else {
      const Row text{row.line, row.cells.subspan(remark->place), row.separator};
      note_skipped(result_.reading.skipped, "remark", "", text);
    }
    return true;
  }
  const std::size_t place = words - row.cells.begin();
  const std::string label = Column{place, std::string(cell_at(sample_.header, place))}.label();
  if (!spoken_roll_in(*words) || rolls.size() > 1 || reading_.dice.count != 1 || !reading_.counts.empty())
    refuse_line(row.line, fmt::format("'{:.40}' under {} may be the roll; write its number", *words, label));
  store(row, checked_total(row, *spoken_roll_in(*words)), 0);
  note(fmt::format("Rolls such as 'nat 20' are also read from {}.", label));
  return true;
}

[[gnu::noinline]] void Reader::check_sum(const Row& row) {
  if (!log().has_faces || wrong_sums_.size() == 5) return;
  const std::int64_t sum = log().throws.totals.back() + log().dice.lowest_face * std::ssize(reading_.rolls);
  const std::string_view cell = cell_at(row, *reading_.sum);
  if (plain_roll_in(cell) != sum && count_in(cell).value_or(sum) != sum) wrong_sums_.push_back(row.line);
}

void Reader::read_values(const Row& row, const Column& column) {
  const std::string_view cell = cell_at(row, column.place);
  if (!read_cell(column.notation.value_or(Notation::number), cell, cell_)) {
    if (is_gap(cell)) refuse_line(row.line, "a die is missing from this throw; fill it in");
    refuse_line(row.line, fmt::format("'{:.40}' is not a roll; correct it", cell));
  }
  for (const std::int64_t value : cell_) values_.push_back(value);
}

void Reader::store_values(const Row& row, std::size_t column) {
  if (result_.log.has_faces || reading_.unit == Unit::cell) {
    store(row, total_of_faces(row), column);
    for (const std::uint8_t face : faces_) result_.log.throws.faces.push_back(face);
  } else {
    for (const std::int64_t value : values_) store(row, checked_total(row, value), column);
  }
  values_.clear();
}

std::size_t Reader::total_of_faces(const Row& row) {
  const dice::Dice& dice = reading_.dice;
  if (values_.size() != dice.count) refuse(row, "{} dice are no throw of {}", values_.size(), dice.name);
  faces_.clear();
  for (const std::int64_t value : values_) {
    if (value < dice.lowest_face || value > dice.highest_face())
      refuse(row, "{} is not a face of {}, which has {} sides", value, dice.name, dice.sides);
    faces_.push_back(static_cast<std::uint8_t>(value - dice.lowest_face));
  }
  return std::accumulate(faces_.begin(), faces_.end(), std::size_t{0});
}

std::size_t Reader::checked_total(const Row& row, std::int64_t value) const {
  const dice::Dice& dice = reading_.dice;
  if (reading_.is_in_tens && value % 10 != 0) refuse(row, "{} is not a face of a die of tens", value);
  const auto place = static_cast<std::size_t>((reading_.is_in_tens ? value / 10 : value) - dice.lowest_total);
  if (place < dice.totals() && dice.chances[place] > 0) return place;
  const auto& likely = dice.likely_totals;
  if (std::ranges::binary_search(likely, value)) return value < dice.lowest_total ? 0 : dice.totals() - 1;
  const auto shown = [&](std::int64_t parts) { return from_parts(parts, dice.denominator); };
  if ((dice.is_open_below && value < likely.front()) || (dice.is_open_above && value > likely.back()))
    refuse(row, "{} comes less than once in 10^12 throws of {}, if at all; correct it or --dice",
           shown(value), dice.name);
  if (place < dice.totals() || dice.is_open_below || dice.is_open_above)
    refuse(row, "{} cannot be rolled with {}; correct it or --dice, or pick with --column", shown(value),
           dice.name);
  const bool is_zero = value == 0 && dice.lowest_total == 1 && dice.denominator == 1;
  refuse(row, "{} cannot be rolled with {}, which gives {} to {}; correct it or --dice, or {}", shown(value),
         dice.name, shown(dice.lowest_total), shown(dice.highest_total()),
         is_zero ? "pass --zero-based" : "pick with --column");
}

[[gnu::noinline]] std::size_t Reader::group_of(const Row& row, std::size_t column) {
  if (sample_.by.empty()) return column;
  const std::size_t group = groups_.group_of(row);
  auto& names = result_.log.groups;
  if (group == names.size()) names.push_back(as_written(groups_.groups().back(), log().dice.denominator));
  if (names.size() > dice::max_groups) refuse(row, "--by finds more groups than the limit of 10,000");
  return group;
}

void Reader::note(const std::string& sentence) {
  if (std::ranges::count(result_.reading.notes, sentence) == 0) result_.reading.notes.push_back(sentence);
}

DiceLog Reader::finish() && {
  const Columns& rolls = reading_.rolls;
  LogReading& said = result_.reading;
  said.layout = reading_.layout();
  said.ignored_columns = reading_.ignored;
  for (const Columns* columns : {&reading_.rolls, &reading_.counts}) {
    for (const Column& column : *columns) said.columns.push_back(column.label());
  }
  if (table_rows_ > 0 && table_rows_ != reading_.dice.totals())
    throw Error("{} counts do not match the values of {}; add a column of values", table_rows_,
                log().dice.name);
  const dice::Dice& dice = log().dice;
  const auto highest = [&] { return from_parts(dice.highest_total(), dice.denominator); };
  if (!dice.reading.empty()) note(dice.reading);
  if (dice::pool_open_end(result_.log, highest_listed_, open_end_.has_value()))
    note(fmt::format("The table ends at {0}, which is read as {0} or more.", highest()));
  dice::pool_rare_ends(result_.log);
  if (dice.is_open_above) note(fmt::format("Totals above {0} are rare, and are counted as {0}.", highest()));
  if (dice.is_open_below)
    note(fmt::format("Totals below {0} are rare, and are counted as {0}.",
                     from_parts(dice.lowest_total, dice.denominator)));
  for (const std::string& group : dice::drop_empty_groups(result_.log)) note(group + " has no throws.");
  if (!sample_.by.empty() && log().groups.empty())
    note("--by finds one group, so there is nothing to compare.");
  if (dice::tally_if_sorted(result_.log)) note("The throws are in order of size, so only counts are tested.");
  if (!rolls.empty() && rolls[0].notation == Notation::coins) note("Heads is read as 1 and tails as 2.");
  if (reading_.is_in_tens) note("The die shows tens, so 10 is read as 1, 20 as 2, and so on.");
  if (!wrong_sums_.empty())
    note(fmt::format("The sum beside the dice is wrong, first on line {}.", fmt::join(wrong_sums_, ", ")));
  return std::move(result_);
}

}  // namespace oddsmith::io::logs
