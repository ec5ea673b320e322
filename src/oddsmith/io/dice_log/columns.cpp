#include "oddsmith/io/dice_log/columns.h"

#include <algorithm>
#include <sstream>
#include <utility>

#include "oddsmith/base/error.h"
#include "oddsmith/io/dice_log/shapes.h"

namespace oddsmith::io {
namespace {

// "red,white" is two columns, unless one has that name.
std::vector<std::string> split_names(const LogHead& head, const std::vector<std::string>& lists) {
  std::vector<std::string> names;
  for (const std::string& list : lists) {
    const bool is_one = std::ranges::count(head.header.cells, list) > 0;
    std::istringstream stream(list);
    for (std::string name; std::getline(stream, name, is_one ? '\0' : ',');) names.push_back(name);
  }
  return names;
}

class ColumnChooser {
 public:
  ColumnChooser(const LogHead& head, const std::vector<std::size_t>& labels)
      : head_(head), reasons_(head.columns.size()) {
    for (const LogColumn& column : head.columns) {
      if (std::ranges::count(labels, column.place) > 0) continue;
      reasons_[column.place] = column.filled == 0 ? "" : "not whole numbers";
      if (column.is_numeric()) left_.push_back(column.place);
    }
    drop_table_beside_log();
    // A table's list of values comes first, wherever it was written.
    std::ranges::stable_partition(left_, [&](std::size_t i) { return lists_values(head.columns[i]); });
  }

  void choose_rolls(const std::vector<std::size_t>& named, const std::optional<dice::Dice>& dice) {
    if (!named.empty()) {
      take_only(named);
    } else {
      narrow_to_rolls(dice);
      const LogColumn& first = head_.columns[left_.front()];
      if (head_.columns.size() > 1 && first.numbers.size() > 3 && counts_up(first))
        throw Error("{} only counts up, and no other column holds whole numbers; write them like 6 or 3246",
                    first.label());
    }
    choice_.rolls = left_;
    choice_.is_packed = hold_packed_dice(dice);
    const bool has_every_die = dice && dice->count > 1 && dice->count == left_.size();
    if (named.empty() && !has_every_die) refuse_if_a_label_hides_a_die();
  }

  // Names such as "count" and "frequency", or a run of faces beside numbers that no die shows.
  bool looks_like_table() const {
    const auto is_count = [&](std::size_t i) {
      return head_.columns[i].role == ColumnRole::count && !looks_like_index(head_.columns[i]);
    };
    if (left_.size() < 2) return false;
    const LogColumn& first = head_.columns[left_.front()];
    if (std::ranges::any_of(left_, is_count)) return has_no_repeats(first) || head_.rows.size() <= 400;
    return lists_values(first);
  }

  void choose_table(const std::vector<std::size_t>& named) {
    drop("not values or counts", [](const LogColumn& column) { return column.role == ColumnRole::other; });
    std::vector<std::size_t> counts;
    std::ranges::copy_if(left_, std::back_inserter(counts),
                         [&](std::size_t i) { return head_.columns[i].role == ColumnRole::count; });
    if (left_.size() > 2) {
      drop("a row number", [&](const LogColumn& column) {
        return column.place == 0 && column.name.empty() && !head_.header.cells.empty();
      });
    }
    // `sort | uniq -c` puts the counts first.
    if (left_.size() == 2 && !counts_up_or_down(head_.columns[left_[0]]) && counts.empty() &&
        head_.columns[left_[1]].numbers.size() > 3 && counts_up_or_down(head_.columns[left_[1]])) {
      std::swap(left_[0], left_[1]);
    }
    // The values are the first column, or a column for each die; the counts follow them.
    auto values_end = left_.begin() + (left_.size() > 1 ? 1 : 0);
    while (left_.end() - values_end > 1 &&
           (head_.columns[*values_end].role == ColumnRole::roll ||
            (!counts.empty() && *values_end < counts.front())) &&
           !has_no_repeats(head_.columns[left_.front()]))
      ++values_end;
    choice_.rolls.assign(left_.begin(), values_end);
    if (counts.size() == 1 && counts.front() == left_.front() && left_.size() == 2)
      choice_.rolls = {left_.back()};
    if (counts.empty()) {
      drop("a sum of counts", [&](const LogColumn& column) {
        return column.role == ColumnRole::total && column.place > left_.front();
      });
      counts.assign(left_.begin() + static_cast<std::ptrdiff_t>(choice_.rolls.size()), left_.end());
    }
    choice_.counts = named.empty() ? counts : named;
    if (choice_.counts.empty())
      throw Error("no column holds counts; write them as whole numbers, such as 3246");
    if (choice_.rolls.empty() && choice_.counts.front() > 0 && !head_.columns.front().is_numeric() &&
        head_.columns.front().packed > 0) {
      choice_.rolls = {0};
      choice_.is_packed = true;
    }
    std::vector<std::size_t> used = choice_.rolls;
    used.insert(used.end(), choice_.counts.begin(), choice_.counts.end());
    take_only(used);
  }

  // A short run 1, 2, 3 ... beside one other column may number the rows or list the faces.
  void refuse_if_it_may_be_a_table() const {
    const std::size_t rows = head_.rows.size();
    if (left_.size() < 2 || rows > 20) return;
    const LogColumn& first = head_.columns[left_[0]];
    const LogColumn& second = head_.columns[left_[1]];
    if (!counts_up_or_down(first) || first.role == ColumnRole::other ||
        (second.role == ColumnRole::roll && plain_name(second.name) != "rolls")) {
      return;
    }
    throw Error(
        "the first column may number the rows or list the faces; pass --counts for a table of "
        "counts, or pick the rolls with --column");
  }

  ColumnChoice choice() {
    for (const LogColumn& column : head_.columns) {
      if (reasons_[column.place].empty() || std::ranges::count(left_, column.place) > 0) continue;
      choice_.ignored.push_back(fmt::format("{} ({})", column.label(), reasons_[column.place]));
    }
    return choice_;
  }

 private:
  // Never drops the last columns.
  template <class Predicate>
  void drop(std::string_view reason, Predicate is_unwanted) {
    std::vector<std::size_t> kept;
    for (const std::size_t i : left_) {
      if (is_unwanted(head_.columns[i])) {
        reasons_[i] = reason;
      } else {
        kept.push_back(i);
      }
    }
    if (!kept.empty()) left_ = std::move(kept);
  }

  // People tally a log in the same sheet, past an empty column.
  void drop_table_beside_log() {
    if (left_.empty()) return;
    const auto gap =
        std::find_if(head_.columns.begin() + static_cast<std::ptrdiff_t>(left_.front()), head_.columns.end(),
                     [](const LogColumn& column) { return column.filled == 0; });
    const auto is_short_count = [&](const LogColumn& column) {
      return column.role == ColumnRole::count && column.filled < head_.columns[left_.front()].filled;
    };
    if (std::none_of(gap, head_.columns.end(), is_short_count)) return;
    drop("a table beside the log", [&](const LogColumn& column) { return column.place > gap->place; });
  }

  void take_only(const std::vector<std::size_t>& wanted) {
    for (const std::size_t i : left_) reasons_[i] = "not chosen";
    left_ = wanted;
  }

  bool is_sum_of_others(const LogColumn& column) const {
    const auto adds_up = [&](const KeptRow& row) {
      double balance = 0;
      for (const std::size_t i : left_) {
        balance +=
            static_cast<double>(whole_number_in(row.at(i), true).value_or(0)) * (i == column.place ? -1 : 1);
      }
      return balance == 0;
    };
    return left_.size() > 2 && left_.size() <= dice::max_columns + 1 &&
           10 * static_cast<std::size_t>(std::ranges::count_if(head_.rows, adds_up)) >= 9 * head_.rows.size();
  }

  // With advantage or disadvantage, a third column repeats the higher or the lower of two dice.
  bool is_kept_die(const LogColumn& column) const {
    if (left_.size() != 3 || column.place != left_.back()) return false;
    std::size_t higher = 0;
    std::size_t lower = 0;
    for (const KeptRow& row : head_.rows) {
      const auto kept = whole_number_in(row.at(column.place));
      const auto first = whole_number_in(row.at(left_[0]));
      const auto second = whole_number_in(row.at(left_[1]));
      if (!kept) continue;
      if (kept != first && kept != second) return false;
      higher += kept > std::min(first, second);
      lower += kept < std::max(first, second);
    }
    return higher + lower >= 10 && higher * lower == 0;
  }

  void narrow_to_rolls(const std::optional<dice::Dice>& dice) {
    const auto is_no_roll = [](const LogColumn& column) {
      return column.role == ColumnRole::other || column.role == ColumnRole::count;
    };
    const auto is_no_help = [&](std::size_t i) {
      return is_no_roll(head_.columns[i]) || looks_like_index(head_.columns[i]);
    };
    if (std::ranges::all_of(left_, is_no_help)) {
      // Dice packed as "6-5" look like dates, so they count only when nothing else does.
      std::vector<std::size_t> packed;
      for (const LogColumn& column : head_.columns) {
        if (is_packed_text(column) && !is_no_roll(column)) packed.push_back(column.place);
      }
      if (!packed.empty()) {
        take_only(packed);
        return narrow_packed(dice);
      }
    }
    if (left_.empty()) throw Error(no_rolls_message);
    drop("not rolls, by its name", is_no_roll);
    drop("an index or a date", looks_like_index);
    drop("always the same", is_constant_and_no_face);
    // Against the fullest of the rest, since a sheet may have its rows numbered far past its last roll.
    std::size_t fullest = 0;
    for (const std::size_t i : left_) fullest = std::max(fullest, head_.columns[i].filled);
    drop("nearly empty", [&](const LogColumn& column) {
      return 10 * column.filled < fullest || (column.filled == 1 && fullest > 3);
    });
    const auto sum =
        std::ranges::find_if(left_, [&](std::size_t i) { return is_sum_of_others(head_.columns[i]); });
    if (sum != left_.end()) choice_.sum = *sum;
    drop("the sum of the dice", [&](const LogColumn& column) { return column.place == choice_.sum; });
    if (!dice || dice->count != 3)
      drop("the die that was kept", [&](const LogColumn& column) { return is_kept_die(column); });
    const auto is_total = [&](std::size_t i) { return head_.columns[i].role == ColumnRole::total; };
    if (dice && dice->count != 1 && left_.size() != dice->count && left_.size() != dice->count + 1 &&
        std::ranges::any_of(left_, is_total)) {
      drop("not the total", [](const LogColumn& column) { return column.role != ColumnRole::total; });
    }
    drop("a total, by its name", [](const LogColumn& column) { return column.role == ColumnRole::total; });
    if ((!dice || dice->count != left_.size()) && !head_.span_the_same(left_)) drop_all_but_named_rolls();
  }

  // A score or a date beside the dice is written as they are, but its numbers lie elsewhere.
  void narrow_packed(const std::optional<dice::Dice>& dice) {
    drop_all_but_named_rolls();
    if (dice && dice->count > 0) {
      return drop("not faces of the dice", [&](const LogColumn& column) {
        return often_outside(packed_faces(head_, column), dice->lowest_face, dice->highest_face());
      });
    }
    const LogColumn& first = head_.columns[left_.front()];
    const std::vector<std::int64_t> ours = packed_faces(head_, first);
    for (const std::size_t i : left_) {
      if (!span_differently(ours, packed_faces(head_, head_.columns[i]))) continue;
      throw Error(
          "{} and {} hold different numbers, so one may be a score or a date; pick the "
          "rolls with --column, or name the dice with --dice",
          first.label(), head_.columns[i].label());
    }
  }

  void drop_all_but_named_rolls() {
    drop("others are named as rolls",
         [](const LogColumn& column) { return column.role != ColumnRole::roll; });
  }

  // In "Ann: 6, 5" the comma leaves the first die in the label.
  void refuse_if_a_label_hides_a_die() const {
    if (left_.front() == 0 || !head_.header.cells.empty()) return;
    const auto label = [&](const KeptRow& row) { return row.at(left_.front() - 1); };
    LogColumn hidden;
    for (const KeptRow& row : head_.rows) {
      const std::size_t colon = label(row).rfind(": ");
      if (colon == std::string_view::npos) continue;
      if (const auto number = whole_number_in(label(row).substr(colon + 2)))
        hidden.numbers.push_back({*number, row.line});
    }
    if (2 * hidden.numbers.size() <= head_.rows.size() ||
        (hidden.numbers.size() > 3 && looks_like_index(hidden)))
      return;
    throw Error({.line = head_.rows.front().line},
                "'{:.40}' ends in what may be a die; replace the colon with a comma, or pick the "
                "rolls with --column",
                label(head_.rows.front()));
  }

  // "65" is two dice only if nearly all the cells can be, and they cannot be the rolls of the named dice.
  // For a single die, "31415" is a run of rolls.
  bool hold_packed_dice(const std::optional<dice::Dice>& dice) const {
    std::vector<LogValue> numbers;
    for (const std::size_t i : left_) {
      const LogColumn& column = head_.columns[i];
      if (!column.is_numeric()) return is_packed_text(column);
      numbers.insert(numbers.end(), column.numbers.begin(), column.numbers.end());
    }
    const std::size_t count = dice ? dice->count : 2;
    const std::size_t sides = dice ? dice->sides : 6;
    const auto is_a_digit_a_die = [&](const LogValue& cell) {
      const std::string digits = std::to_string(cell.value);
      return (count == 1 || digits.size() == count) && std::ranges::all_of(digits, [&](char digit) {
               return digit >= '1' && static_cast<std::size_t>(digit - '0') <= sides;
             });
    };
    const auto is_past_sums = [&](const LogValue& cell) {
      return cell.value > (dice ? dice->highest_total() : 20);
    };
    return (dice ? count > 0 && sides < 10 : numbers.size() >= 10) &&
           10 * std::ranges::count_if(numbers, is_a_digit_a_die) >= 9 * std::ssize(numbers) &&
           (count == 1 ? numbers.front().value > 110 : std::ranges::any_of(numbers, is_past_sums));
  }

  const LogHead& head_;
  std::vector<std::string_view> reasons_;
  std::vector<std::size_t> left_;
  ColumnChoice choice_;
};

}  // namespace

ColumnChoice choose_columns(const LogHead& head, const LogOptions& options,
                            const std::optional<dice::Dice>& dice, const std::vector<std::size_t>& labels) {
  std::vector<std::size_t> named;
  for (const std::string& name : split_names(head, options.columns)) {
    const std::size_t place = head.column_called(name);
    if (std::ranges::count(named, place) + std::ranges::count(labels, place) > 0)
      throw Error("the column '{}' is named twice", name);
    named.push_back(place);
  }
  ColumnChooser chooser(head, labels);
  const auto is_named_as_rolls = [&](std::size_t i) { return head.columns[i].role == ColumnRole::roll; };
  if (options.counts || (chooser.looks_like_table() && std::ranges::none_of(named, is_named_as_rolls))) {
    chooser.choose_table(named);
  } else {
    if (named.empty()) chooser.refuse_if_it_may_be_a_table();
    chooser.choose_rolls(named, dice);
  }
  return chooser.choice();
}

}  // namespace oddsmith::io
