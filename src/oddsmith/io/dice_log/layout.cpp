#include "oddsmith/io/dice_log/layout.h"

#include <algorithm>
#include <set>

#include "oddsmith/base/error.h"
#include "oddsmith/io/dice_log/die.h"

namespace oddsmith::io {
namespace {

using RollsByColumn = std::vector<std::vector<LogValue>>;

RowFilter row_filter(const LogHead& head, std::string_view where) {
  const std::size_t sign = where.find('=');
  if (sign == std::string_view::npos)
    throw Error("--where takes COLUMN=VALUE, such as player=Ann, not '{}'", where);
  return {head.column_called(where.substr(0, sign)), plain_name(where.substr(sign + 1))};
}

// From a column that says "d20" in each row, or 20 under "sides". Rolls of several kinds of dice cannot be
// audited as one.
std::optional<dice::Dice> dice_named_in_rows(const LogHead& head) {
  for (const LogColumn& column : head.columns) {
    std::set<std::string> kinds;
    std::size_t cells = 0;
    const std::string prefix = column.is_numeric() && is_among(column.name, {"sides"}) ? "d" : "";
    for (const KeptRow& row : head.rows) {
      const std::string_view cell = row.at(column.place);
      if (column.is_numeric() ? prefix.empty() || !whole_number_in(cell) : !names_dice(cell)) continue;
      kinds.insert(plain_name(cell));
      ++cells;
    }
    if (10 * cells <= 9 * head.rows.size()) continue;
    if (kinds.size() == 1) return dice::parse_dice(prefix + *kinds.begin());
    throw Error("the log mixes the dice {}; pick one kind with --where '{}={}'", fmt::join(kinds, ", "),
                column.label(), *kinds.begin());
  }
  return std::nullopt;
}

RollsByColumn sampled_rolls(const LogHead& head, const ColumnChoice& choice) {
  RollsByColumn rolls;
  if (choice.is_packed) {
    std::vector<std::int64_t> faces;
    for (const KeptRow& row : head.rows) {
      for (const std::size_t column : choice.rolls) {
        if (!split_dice(row.at(column), faces)) continue;
        if (rolls.empty()) rolls.resize(faces.size());
        for (std::size_t i = 0; i < std::min(faces.size(), rolls.size()); ++i)
          rolls[i].push_back({faces[i], row.line});
      }
    }
    return rolls;
  }
  for (const std::size_t column : choice.rolls) rolls.push_back(head.columns[column].numbers);
  return rolls;
}

bool are_mostly_faces(const RollsByColumn& rolls, const dice::Dice& dice) {
  std::size_t faces = 0;
  std::size_t all = 0;
  for (const auto& column : rolls) {
    all += column.size();
    faces += std::ranges::count_if(column, [&](const LogValue& roll) {
      return roll.value >= dice.lowest_face && roll.value <= dice.highest_face();
    });
  }
  return dice.count > 1 && (10 * faces >= 9 * all || (faces + 1 == all && all > 4));
}

dice::Dice infer_dice(const LogHead& head, const LogLayout& layout, const RollsByColumn& rolls,
                      std::int64_t lowest_face) {
  const bool is_table = !layout.counts.empty();
  if (rolls.empty() && is_table) {
    return dice::plain_dice(1, head.columns[layout.counts.front()].numbers.size(), lowest_face);
  }
  const std::string& name = head.columns[layout.rolls.front()].name;
  if (layout.rolls.size() == 1 && names_dice(name)) {
    if (dice::Dice named = dice::parse_dice(plain_name(name)); named.totals() > 3)
      return named;  // "d2" is the second die.
  }
  const dice::Dice die = infer_die(rolls, lowest_face, is_table);
  const std::size_t fullest = std::ranges::max_element(rolls, {}, &std::vector<LogValue>::size)->size();
  const auto is_ragged = [&](const std::vector<LogValue>& column) {
    return 10 * column.size() < 9 * fullest && column.size() + 1 < fullest;
  };
  // People who write a long run of single rolls wrap it at ten or twenty to the line.
  const bool is_wrapped =
      head.header.cells.empty() && (rolls.size() >= 10 || (head.rows.size() == 1 && !layout.is_packed));
  const bool are_single =
      is_wrapped || rolls.size() > dice::max_columns || std::ranges::any_of(rolls, is_ragged);
  return are_single ? die : dice::plain_dice(rolls.size(), die.sides, die.lowest_face);
}

dice::Dice numbered_from_zero(const dice::Dice& dice) {
  if (dice.count == 0) throw Error("--zero-based needs plain dice such as 2d6, not {}", dice.name);
  return dice::plain_dice(dice.count, dice.sides, 0);
}

// Four columns under --dice 4d6kh3 are likelier the four dice than four totals.
void refuse_faces_of_an_expression(const LogHead& head, const LogLayout& layout) {
  const std::string name = plain_name(layout.dice.name);
  const std::string pool = fmt::format("{}d", layout.rolls.size());
  const LogColumn& first = head.columns[layout.rolls.front()];
  if (layout.dice.count != 0 || !name.starts_with(pool) ||
      !(first.name.empty() || first.role == ColumnRole::roll))
    return;
  throw Error(
      "each row has {} numbers; if they are the single dice, pass --dice {}, and if they "
      "are totals of {}, write one in each row or name the columns",
      layout.rolls.size(), name.substr(0, name.find_first_not_of("0123456789", pool.size())),
      layout.dice.name);
}

void choose_shape(const LogHead& head, const RollsByColumn& rolls, LogLayout& layout) {
  const dice::Dice& dice = layout.dice;
  const bool are_runs = layout.is_packed && dice.count == 1 && rolls.size() > 2 && layout.counts.empty();
  const bool are_faces = layout.is_packed ? !are_runs : rolls.size() > 1 && are_mostly_faces(rolls, dice);
  if (are_faces && rolls.size() != dice.count)
    throw Error("each row has {} dice, which does not fit {}; pick the dice with --column, or correct --dice",
                rolls.size(), dice.name);
  if (are_faces && (dice.count > dice::max_columns || dice.sides > dice::max_column_sides))
    throw Error("the limit for dice written one by one is 32 dice of 256 sides; give their sums instead");
  layout.has_faces = are_faces;
  if (!layout.counts.empty()) {
    if (!are_faces && rolls.size() > 1)
      throw Error("the table's values do not fit {}; correct --dice", dice.name);
    if (layout.counts.size() > 1) layout.shape = LogLayout::Shape::columns;
  } else if (layout.is_packed ? are_runs || layout.rolls.size() > 1 : !are_faces && rolls.size() > 1) {
    refuse_faces_of_an_expression(head, layout);
    const bool are_sets = !head.header.cells.empty() && layout.rolls.size() > 1;
    layout.shape = are_sets ? LogLayout::Shape::columns : LogLayout::Shape::cells;
  }
  if (layout.by && layout.shape == LogLayout::Shape::columns)
    throw Error("--by needs one set of rolls; pick it with --column");
}

}  // namespace

std::string LogLayout::description() const {
  const std::string_view unit = dice.count == 1 ? "roll" : has_faces ? "throw" : "total";
  if (!counts.empty())
    return shape == Shape::columns ? "a table of counts, a column for each set" : "a table of counts";
  if (shape == Shape::columns) return fmt::format("a column of {}s for each set", unit);
  if (is_packed && !has_faces) return "a run of rolls in each cell";
  if (shape == Shape::cells) return fmt::format("a {} in each cell", unit);
  if (has_faces) return is_packed ? "the dice of a throw in one cell" : "a column for each die";
  return fmt::format("a {} in each row", unit);
}

LogLayout find_layout(LogHead head, const LogOptions& options) {
  LogLayout layout;
  std::vector<std::size_t> labels;
  if (!options.by.empty()) labels.push_back(layout.by.emplace(head.column_called(options.by)));
  if (!options.where.empty()) {
    const RowFilter& filter = layout.filter.emplace(row_filter(head, options.where));
    labels.push_back(filter.column);
    const auto fails = [&](const KeptRow& row) { return !filter.passes(row.at(filter.column)); };
    // The wanted rows may all come later. The others then show the layout, but not the dice.
    if (!std::ranges::all_of(head.rows, fails)) {
      std::erase_if(head.rows, fails);
      head.describe_columns();
    } else if (options.dice.empty()) {
      throw Error("none of the first rows has {}; check the value, or name the dice with --dice",
                  options.where);
    } else {
      head.rows.resize(1);
    }
  }
  std::optional<dice::Dice> dice = dice_named_in_rows(head);
  if (!options.dice.empty()) dice = dice::parse_dice(options.dice);
  if (dice && options.zero_based) dice = numbered_from_zero(*dice);

  static_cast<ColumnChoice&>(layout) = choose_columns(head, options, dice, labels);
  const RollsByColumn rolls = sampled_rolls(head, layout);
  layout.dice_were_inferred = options.dice.empty();
  layout.dice = dice ? *dice : infer_dice(head, layout, rolls, options.zero_based ? 0 : 1);
  if (options.zero_based) layout.dice = numbered_from_zero(layout.dice);
  choose_shape(head, rolls, layout);
  return layout;
}

}  // namespace oddsmith::io
