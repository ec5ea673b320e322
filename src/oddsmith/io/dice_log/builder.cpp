#include "oddsmith/io/dice_log/builder.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "oddsmith/base/error.h"

namespace oddsmith::io {
namespace {

constexpr std::size_t lines_listed = 5;

std::string_view cell_at(const Row& row, std::size_t column) {
  return column < row.cells.size() ? row.cells[column] : "";
}

// The usual roll, of one or two digits, without the cost of whole_number_in; -1 for any other cell.
int plain_roll_in(std::string_view cell) {
  if (cell.size() == 1) return is_digit(cell[0]) ? cell[0] - '0' : -1;
  return cell.size() == 2 && is_digit(cell[0]) && is_digit(cell[1]) ? 10 * (cell[0] - '0') + cell[1] - '0'
                                                                    : -1;
}

[[noreturn, gnu::noinline]] void refuse_long_log(std::uint64_t line) {
  throw Error({.line = line},
              "the log is past the limit of 1 GiB of throws; audit it in parts, or as a table of counts");
}

}  // namespace

LogBuilder::LogBuilder(const LogHead& head, const LogOptions& options)
    : layout_(find_layout(head, options)),
      header_(head.header),
      asides_(head.asides),
      has_fate_faces_(layout_.dice.lowest_face == -1 && (layout_.has_faces || layout_.dice.count == 1)) {
  auto& [log, reading] = result_;
  log.dice = layout_.dice;
  log.has_faces = layout_.has_faces;
  reading.layout = layout_.description();
  reading.dice_were_inferred = layout_.dice_were_inferred;
  reading.ignored_columns = layout_.ignored;
  for (const auto* columns : {&layout_.rolls, &layout_.counts}) {
    for (const std::size_t i : *columns) reading.columns.push_back(head.columns[i].label());
  }
  if (layout_.shape == LogLayout::Shape::columns) {
    for (const std::size_t i : layout_.counts.empty() ? layout_.rolls : layout_.counts)
      log.groups.push_back(head.columns[i].label());
    if (log.groups.size() > dice::max_groups) throw Error("there are more columns than the limit of 10,000");
  }
  for (const KeptRow& title : head.titles) skip("title row", "", title.line);
  if (layout_.counts.empty() && options.columns.empty()) {
    const std::size_t next = layout_.rolls.back() + 1;
    if (header_.at(next).empty() &&
        (next >= head.columns.size() || 10 * head.columns[next].filled < head.rows.size() + 10))
      unused_column_ = next;
  }
  const dice::Dice& dice = layout_.dice;
  if (layout_.shape == LogLayout::Shape::rows && layout_.counts.empty() && !layout_.filter &&
      !layout_.is_packed && !layout_.sum && layout_.rolls.size() <= sizeof(std::uint64_t) &&
      std::ranges::count(dice.chances, 0) == 0) {
    plain_ = {std::ranges::max(layout_.rolls) + 1, unused_column_.value_or(SIZE_MAX),
              layout_.has_faces ? dice.lowest_face : dice.lowest_total,
              layout_.has_faces ? dice.sides : dice.totals()};
  }
}

void LogBuilder::store(const Row& row, std::size_t total, std::size_t group) {
  dice::Throws& throws = result_.log.throws;
  throws.totals.push_back(static_cast<std::uint16_t>(total));
  if (!result_.log.groups.empty()) throws.groups.push_back(static_cast<std::uint16_t>(group));
  if (4 * throws.size() + throws.faces.size() > max_log_bytes) refuse_long_log(row.line);
}

// The usual row has a digit or two for each die, and nothing to check. Any other goes the long way.
[[gnu::flatten]] void LogBuilder::add(const Row& row) {
  if (row.cells.size() < plain_.fewest_cells || row.cells.size() > plain_.most_cells ||
      !LogAsides::is_surely_none(row.cells))
    return add_any(row);
  // The faces wait in a register, since a store would hold back the next cell's loads on many machines.
  std::uint64_t faces = 0;
  std::size_t total = 0;
  for (const std::size_t column : layout_.rolls) {
    const int roll = plain_roll_in(row.cells[column]);
    const auto place = static_cast<std::size_t>(roll - plain_.lowest);
    if (roll < 0 || place >= plain_.values) return add_any(row);
    faces = faces << 8 | place;
    total += place;
  }
  for (std::size_t left = layout_.has_faces ? layout_.rolls.size() : 0; left-- > 0;)
    result_.log.throws.faces.push_back(faces >> 8 * left);
  store(row, total, layout_.by ? group_of(row) : 0);
}

[[gnu::noinline]] void LogBuilder::add_any(const Row& row) {
  if (layout_.filter && !layout_.filter->passes(cell_at(row, layout_.filter->column)))
    return skip("row", "that --where leaves out", row.line);
  if (const std::string_view aside = asides_.kind_of(row.cells); !aside.empty())
    return skip(aside, "", row.line);
  if (!layout_.counts.empty()) return add_counts(row);
  if (layout_.shape == LogLayout::Shape::rows) return add_throw(row);
  add_each_cell(row);
}

void LogBuilder::add_throw(const Row& row) {
  const auto total = total_in(row);
  if (!total) return;
  if (unused_column_ && *unused_column_ < row.cells.size() && whole_number_in(row.cells[*unused_column_]))
    throw Error({.line = row.line},
                "this row has more numbers than the others; correct it, or pick the dice with --column");
  if (layout_.sum && layout_.has_faces) check_written_sum(row, *total);
  for (const std::uint8_t face : faces_) result_.log.throws.faces.push_back(face);
  store(row, *total, layout_.by ? group_of(row) : 0);
}

void LogBuilder::add_each_cell(const Row& row) {
  // A wrapped run of rolls may have longer lines than those that were sampled.
  if (layout_.shape == LogLayout::Shape::cells && unused_column_) {
    while (*unused_column_ < row.cells.size()) layout_.rolls.push_back((*unused_column_)++);
  }
  for (std::size_t i = 0;
       i < layout_.rolls.size() && layout_.rolls[i] < row.cells.size() + header_.cells.size(); ++i) {
    const std::string_view cell = cell_at(row, layout_.rolls[i]);
    if (layout_.is_packed && split_dice(cell, values_)) {
      add_packed_cell(row, layout_.by ? group_of(row) : i);
    } else if (const int roll = plain_roll_in(cell); roll >= 0 && !layout_.has_faces) {
      store(row, checked_total(row, roll), layout_.by ? group_of(row) : i);
    } else if (const auto value = whole_number_in(cell, has_fate_faces_); value && !layout_.has_faces) {
      store(row, checked_total(row, *value), layout_.by ? group_of(row) : i);
    } else if (!means_missing(cell)) {
      return skip_or_refuse(row, cell);
    } else if (!cell.empty()) {
      skip("cell", "without a roll", row.line);
    }
  }
}

void LogBuilder::add_packed_cell(const Row& row, std::size_t group) {
  if (!layout_.has_faces) {
    for (const std::int64_t value : values_) store(row, checked_total(row, value), group);
    return;
  }
  const std::size_t total = total_of_values(row);
  for (const std::uint8_t face : faces_) result_.log.throws.faces.push_back(face);
  store(row, total, group);
}

void LogBuilder::add_counts(const Row& row) {
  const dice::Dice& dice = layout_.dice;
  std::optional<std::size_t> total;
  if (layout_.rolls.empty()) {
    total = checked_total(row, dice.lowest_total + static_cast<std::int64_t>(table_rows_++));
  } else if (const auto open = open_end_in(cell_at(row, layout_.rolls.front())); open && !layout_.has_faces) {
    total = open_end_ = checked_total(row, *open);
  } else if (total = total_in(row); !total) {
    return;
  }
  highest_listed_ = std::max(highest_listed_, *total);
  if (open_end_ && *open_end_ < highest_listed_)
    throw Error({.line = row.line}, "only the highest value of a table can mean 'or more'");
  for (std::size_t i = 0; i < layout_.counts.size(); ++i) {
    const std::string_view cell = cell_at(row, layout_.counts[i]);
    const std::int64_t count = cell.empty() ? 0 : count_in(cell).value_or(-1);
    if (count < 0)
      throw Error({.line = row.line}, "'{:.40}' is not a count; write it as a whole number, such as 3246",
                  cell);
    if (cell.empty()) skip("empty count", "(read as 0)", row.line);
    counted_ += static_cast<std::uint64_t>(count);
    if (counted_ > max_counted_throws)
      throw Error({.line = row.line}, "the counts add up to more than the limit of 10^12 throws");

    auto& tables = result_.log.tables;
    const std::size_t group = layout_.by ? group_of(row) : i;
    if (group >= tables.size()) tables.resize(group + 1, dice::Tally(dice, layout_.has_faces));
    if (layout_.has_faces) {
      tables[group].add_faces(faces_, dice.sides, static_cast<std::uint64_t>(count));
    } else {
      tables[group].add_total(*total, static_cast<std::uint64_t>(count));
    }
  }
}

std::optional<std::size_t> LogBuilder::total_in(const Row& row) {
  values_.clear();
  for (const std::size_t column : layout_.rolls) {
    const std::string_view cell = cell_at(row, column);
    if (layout_.is_packed && split_dice(cell, values_)) break;
    if (const std::int64_t roll = plain_roll_in(cell); roll >= 0 && !layout_.is_packed) {
      values_.push_back(roll);
      continue;
    }
    const auto value = layout_.is_packed ? std::nullopt : whole_number_in(cell, has_fate_faces_);
    if (!value) return skip_or_refuse(row, cell), std::nullopt;
    values_.push_back(*value);
  }
  return total_of_values(row);
}

std::size_t LogBuilder::total_of_values(const Row& row) {
  const dice::Dice& dice = layout_.dice;
  if (!layout_.has_faces) return checked_total(row, values_.front());
  if (values_.size() != dice.count)
    throw Error({.line = row.line}, "{} dice are no throw of {}", values_.size(), dice.name);
  faces_.clear();
  for (const std::int64_t value : values_) {
    if (value < dice.lowest_face || value > dice.highest_face())
      throw Error({.line = row.line}, "{} is not a face of {}, whose faces are {} to {}", value, dice.name,
                  dice.lowest_face, dice.highest_face());
    faces_.push_back(static_cast<std::uint8_t>(value - dice.lowest_face));
  }
  return std::accumulate(faces_.begin(), faces_.end(), std::size_t{0});
}

std::size_t LogBuilder::checked_total(const Row& row, std::int64_t value) const {
  const dice::Dice& dice = layout_.dice;
  if (value < dice.lowest_total || value > dice.highest_total() ||
      dice.chances[value - dice.lowest_total] == 0) {
    std::string advice;
    if (value == 0 && dice.count == 1 && dice.lowest_total == 1) {
      advice = "; if the faces start at 0, pass --zero-based";
    } else if (layout_.counts.empty() && layout_.shape == LogLayout::Shape::columns) {
      advice = fmt::format("; if not all of {:.200} are rolls, pick with --column",
                           fmt::format("{}", fmt::join(result_.reading.columns, ", ")));
    }
    throw Error({.line = row.line}, "{} cannot be rolled with {}, which gives {} to {}{}", value, dice.name,
                dice.lowest_total, dice.highest_total(), advice);
  }
  return static_cast<std::size_t>(value - dice.lowest_total);
}

void LogBuilder::check_written_sum(const Row& row, std::size_t total) {
  const auto written = whole_number_in(cell_at(row, *layout_.sum));
  const std::int64_t sum = static_cast<std::int64_t>(total) +
                           layout_.dice.lowest_face * static_cast<std::int64_t>(layout_.dice.count);
  if (written && *written != sum && wrong_sums_.size() < lines_listed) wrong_sums_.push_back(row.line);
}

[[gnu::noinline]] std::size_t LogBuilder::group_of(const Row& row) {
  const std::string_view name = cell_at(row, *layout_.by);
  if (const auto known = group_by_spelling_.find(name); known != group_by_spelling_.end())
    return known->second;
  auto& groups = result_.log.groups;
  const auto [plain, is_new] = group_by_spelling_.try_emplace(plain_name(name), groups.size());
  if (is_new) groups.emplace_back(name.empty() ? "(no name)" : name);
  if (groups.size() > dice::max_groups)
    throw Error({.line = row.line}, "--by finds more groups than the limit of 10,000");
  return group_by_spelling_[std::string(name)] = plain->second;
}

void LogBuilder::skip_or_refuse(const Row& row, std::string_view cell) {
  const auto is_missing = [&](std::size_t column) { return means_missing(cell_at(row, column)); };
  const auto is_heading = [&](std::size_t column) {
    return plain_name(cell_at(row, column)) == plain_name(header_.at(column));
  };
  if (std::ranges::all_of(layout_.rolls, is_missing)) return skip("row", "without a roll", row.line);
  if (std::ranges::all_of(layout_.rolls, is_heading)) return skip("repeated header", "", row.line);
  if (means_missing(cell))
    throw Error({.line = row.line},
                "a die is missing from this throw; fill it in, or start the line with # to skip it");
  throw Error({.line = row.line}, "'{:.40}' is not a roll; correct it, or start the line with # to skip it",
              cell);
}

void LogBuilder::skip(std::string_view noun, std::string_view why, std::uint64_t line) {
  auto& all = result_.reading.skipped;
  auto kind =
      std::ranges::find_if(all, [&](const Skipped& held) { return held.noun == noun && held.why == why; });
  if (kind == all.end()) kind = all.insert(kind, {std::string(noun), std::string(why)});
  if (++kind->count <= lines_listed) kind->first_lines.push_back(line);
}

void LogBuilder::note_sorted_rolls() {
  const auto& totals = result_.log.throws.totals;
  if (totals.size() >= 20 && totals.front() != totals.back() &&
      (std::ranges::is_sorted(totals) || std::ranges::is_sorted(totals, std::greater()))) {
    result_.reading.notes.emplace_back(
        "The throws are in order of size. If they were sorted afterwards, the tests of order will wrongly "
        "accuse them: audit them as they were thrown, or as a table of counts.");
  }
}

void LogBuilder::drop_empty_groups() {
  dice::Log& log = result_.log;
  std::vector<bool> has_throws(log.groups.size());
  for (const std::uint16_t group : log.throws.groups) has_throws[group] = true;
  for (std::size_t i = 0; i < std::min(log.tables.size(), has_throws.size()); ++i)
    has_throws[i] = log.tables[i].throws > 0;
  std::vector<std::string> kept;
  std::vector<std::uint16_t> renumbered;
  for (std::size_t i = 0; i < log.groups.size(); ++i) {
    renumbered.push_back(static_cast<std::uint16_t>(kept.size()));
    if (has_throws[i]) {
      kept.push_back(log.groups[i]);
    } else {
      result_.reading.notes.push_back(fmt::format("{} has no throws.", log.groups[i]));
    }
  }
  for (std::uint16_t& group : log.throws.groups) group = renumbered[group];
  std::erase_if(log.tables, [](const dice::Tally& table) { return table.throws == 0; });
  if (kept.size() == 1) {
    result_.reading.notes.push_back(
        fmt::format("All the throws are those of {}, so there is nothing to compare.", kept.front()));
    kept.clear();
    log.throws.groups = {};
  }
  log.groups = std::move(kept);
}

// Published tables often end with "10 or more" and leave the words out.
void LogBuilder::pool_open_end() {
  dice::Dice& dice = result_.log.dice;
  const std::size_t kept = highest_listed_ + 1;
  if (result_.log.tables.empty() || layout_.has_faces || kept == dice.totals() || kept < 2) return;
  const double unlisted =
      std::accumulate(dice.chances.begin() + static_cast<std::ptrdiff_t>(kept), dice.chances.end(), 0.0);
  if (!open_end_ && (unlisted > 1e-4 || unlisted * static_cast<double>(counted_) > 5)) return;
  dice.chances.resize(kept);
  dice.chances.back() += unlisted;
  dice.count = dice.sides = 0;
  for (dice::Tally& table : result_.log.tables) table.totals.resize(kept);
  result_.reading.notes.push_back(
      fmt::format("The table ends at {0}, which is read as {0} or more.", dice.highest_total()));
}

DiceLog LogBuilder::finish() && {
  drop_empty_groups();
  if (result_.log.throws.size() == 0 && result_.log.tables.empty())
    throw Error("there are no rolls to audit");
  if (layout_.rolls.empty() && table_rows_ != layout_.dice.totals())
    throw Error("{} counts do not match the {} values of {}; add a column of values", table_rows_,
                layout_.dice.totals(), layout_.dice.name);
  pool_open_end();
  note_sorted_rolls();
  if (!wrong_sums_.empty()) {
    result_.reading.notes.push_back(fmt::format(
        "The dice do not add up to the sum beside them, first on line {}.", fmt::join(wrong_sums_, ", ")));
  }
  return std::move(result_);
}

}  // namespace oddsmith::io
