#include "oddsmith/io/loot/columns.h"

#include <algorithm>

#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"

namespace oddsmith::io::loot {
namespace {

// A heading counts for more than the look of the cells.
int claim_to_odds(const Column& column) {
  using enum Meaning::Kind;
  const Meaning::Kind kind = column.meaning.kind;
  if (column.amounts == 0 || kind == other || kind == quantity) return 0;
  if (kind >= weights) return 3;
  if (column.holds_text()) return 0;
  return kind == counts || column.stated + column.ranges > 0 ? 2 : 1;
}

// Without a header, numbers that lead the rows and count up may be ids or faces.
bool counts_up(const Rows& rows) {
  std::size_t steps_of_one = 0;
  std::optional<Amount> before;
  for (const KeptRow& row : rows.body) {
    const auto number = amount_in(row[0]);
    if (!number) continue;
    if (number->step != 1 || (before && number->value <= before->value)) return false;
    if (before && number->value == before->value + 1) ++steps_of_one;
    before = number;
  }
  return steps_of_one > 0;
}

}  // namespace

std::vector<Column> columns_of(const Rows& rows, bool are_tokens) {
  using enum Meaning::Kind;
  constexpr std::size_t enough_rows = 1000;
  std::vector<Column> columns(rows.header.cells.size());
  for (const KeptRow& row : std::span(rows.body).first(std::min(rows.body.size(), enough_rows))) {
    columns.resize(std::max(columns.size(), row.cells.size()));
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const auto amount = amount_in(row[i]);
      columns[i].filled += row[i].empty() ? 0 : 1;
      if (!amount || amount->form == Amount::Form::failed) continue;
      ++columns[i].amounts;
      columns[i].stated += amount->is_stated() ? 1 : 0;
      columns[i].ranges += amount->form == Amount::Form::range ? 1 : 0;
    }
  }
  bool has_odds_in_words = false;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    columns[i].place = i;
    columns[i].heading = rows.header[i].empty() ? std::to_string(i + 1) : rows.header[i];
    Meaning::Kind& kind = (columns[i].meaning = meaning_of_heading(rows.header[i])).kind;
    if (are_tokens && kind == quantity) kind = counts;
    if (kind == counts && columns[i].ranges > 0) kind = quantity;
    if (rows.width() == 2 && lower_case(rows.header[i]) == "value") kind = unknown;
    if (i >= rows.width()) kind = other;
    has_odds_in_words |= kind == chances && columns[i].holds_text();
  }
  // Beside a rarity, a count may be how many drop.
  for (Column& column : columns) {
    if (has_odds_in_words && !are_tokens && lower_case(column.heading) == "count")
      column.meaning.kind = quantity;
  }
  std::erase_if(
      columns, [&](const Column& column) { return column.filled == 0 && rows.header[column.place].empty(); });
  if (rows.header.cells.empty()) {
    const bool is_pair_of_numbers =
        rows.width() == 2 && !columns[1].holds_text() && columns[0].ranges + columns[0].stated == 0;
    if (is_pair_of_numbers || counts_up(rows)) columns[0].meaning.kind = other;
  }
  return columns;
}

std::vector<Column> odds_columns(const std::vector<Column>& columns, const std::string& wanted) {
  std::vector<Column> best;
  const auto keep = [&](const auto& test) { std::ranges::copy_if(columns, std::back_inserter(best), test); };
  if (!wanted.empty()) {
    keep([&](const Column& column) { return lower_case(column.heading) == lower_case(nfc(wanted)); });
    if (best.empty()) keep([&](const Column& column) { return std::to_string(column.place + 1) == wanted; });
    if (best.empty()) throw Error("no column is headed '{}'", wanted);
    return best;
  }
  const int most = claim_to_odds(std::ranges::max(columns, {}, claim_to_odds));
  if (most > 0) {
    keep([&](const Column& column) { return claim_to_odds(column) == most; });
    return best;
  }
  const Column numbers = std::ranges::max(columns, {}, [](const Column& column) {
    return std::tuple(column.amounts, column.meaning.kind, column.place > 0);
  });
  if (numbers.holds_text()) return {numbers};  // Reading it names the first cell that is no number.
  throw Error(
      "no column holds weights or chances, and those of column '{0}' seem to be other numbers; add a column "
      "headed 'weight', or one of rolls such as 1-50, or, if they are the odds, pass --column '{0}' with "
      "--read-as weights or dice such as "
      "d6",
      numbers.heading);
}

const Column& name_column(const std::vector<Column>& columns, std::size_t odds) {
  const auto claim = [&](const Column& column) {
    const bool says_name = mentions(column.heading, {"name"}),
               says_item = says_name || mentions(column.heading, {" item"});
    const auto prizes = {"drop", "drops", "loot", "reward", "prize", "result", "outcome"};
    const bool is_prize = std::ranges::count(prizes, lower_case(column.heading)) > 0;
    const bool is_group =
        mentions(column.heading, {"rarity", "categor", " type ", " tier ", " group ", " class "});
    const bool is_text = column.holds_text();
    return std::tuple(column.place != odds, column.filled > 0, is_text && !is_group, is_text && says_item,
                      says_item && !is_group, is_text, says_name, is_prize);
  };
  return *std::ranges::max_element(columns, {}, claim);
}

}  // namespace oddsmith::io::loot
