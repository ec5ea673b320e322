#include "oddsmith/io/loot/loot_table.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"
#include "oddsmith/io/sheet/delimited.h"

namespace oddsmith::io {
namespace {
namespace loot {

using Cells = std::vector<std::string>;

constexpr std::size_t max_title_rows = 20;
constexpr std::size_t max_cells = 20 * max_loot_items;

bool is_numeric(std::string_view cell) {
  return cell.find_first_of("0123456789") != cell.npos &&
         cell.find_first_not_of("0123456789.,+-eE%/ ") == cell.npos;
}

// Refuses "1,500", or "1.500" where decimal commas are to be expected.
void refuse_thousands(const std::string& cell, char mark) {
  if (cell.size() < 5 || cell.find(mark) != cell.size() - 4 || cell.starts_with('0')) return;
  if (cell.find_first_not_of("0123456789", cell.size() - 3) != cell.npos) return;
  throw Error("'{}' may hold decimals or thousands; leave out a thousands mark, or add a 0 to decimals",
              cell);
}

// Takes a decimal comma.
double weight_of(std::string cell) {
  refuse_thousands(cell, ',');
  if (std::ranges::count(cell, ',') == 1 && cell.find('.') == cell.npos) std::ranges::replace(cell, ',', '.');
  const double weight = parse_number(cell);
  if (weight < 0 || std::isinf(weight))
    throw Error("the weight {} is {}", cell, weight < 0 ? "negative" : "not finite");
  return weight;
}

class Items {
 public:
  explicit Items(RepeatedNames repeats) : repeats_(repeats) {}

  void add(const std::string& name, const std::string& weight_text) {
    if (name.empty()) throw Error("the weight {} has no name", weight_text);
    if (weight_text.empty()) throw Error("'{}' has no weight", name);
    const double weight = weight_of(weight_text);
    has_percent_ |= weight_text.ends_with('%');
    has_large_number_ |= !weight_text.ends_with('%') && weight > 1;
    if (has_percent_ && has_large_number_)
      throw Error("'{}' mixes percentages with plain weights; use one kind", weight_text);
    const auto [place, is_new] = places_.try_emplace(name, table.names.size());
    if (is_new) {
      if (places_.size() > max_loot_items) throw Error("there are more than 1,000,000 items");
      table.names.push_back(name);
      table.weights.push_back(0);
    } else if (repeats_ == RepeatedNames::refuse) {
      throw Error("'{}' is listed twice", name);
    }
    table.weights[place->second] += weight;
  }

  LootTable table;

 private:
  RepeatedNames repeats_;
  std::unordered_map<std::string, std::size_t> places_;
  bool has_percent_ = false;
  bool has_large_number_ = false;
};

using Words = std::initializer_list<std::string_view>;

// A leading blank ties a word to the start of one in the header.
const Words chance_words = {"weight", "chance",   "probab", "freq", " rate",
                            "_rate",  "droprate", " odds",  "%",    "percent"};
const Words count_words = {" count", "_count", "copies", "tokens"};
const Words name_words = {"name", " item"};

// What stands where a weight went wrong. A first row that holds one is an item, not a header.
bool is_failed_number(const std::string& cell) {
  const Words failures = {"nan", "-nan", "inf", "-inf", "infinity", "n/a", "#n/a", "null"};
  return std::ranges::count(failures, lower_case(cell)) > 0 || (cell.starts_with('#') && cell.ends_with('!'));
}

// The columns whose header holds one of the words.
std::vector<std::size_t> headed(const Cells& header, Words words) {
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < header.size(); ++i) {
    const std::string text = ' ' + lower_case(header[i]);
    if (std::ranges::any_of(words, [&](auto word) { return text.find(word) != text.npos; }))
      columns.push_back(i);
  }
  return columns;
}

std::vector<std::size_t> headed_as_weights(const Cells& header) {
  const std::vector<std::size_t> chances = headed(header, chance_words);
  return chances.empty() ? headed(header, count_words) : chances;
}

std::size_t weight_column(const Cells& header, const Cells& row, const std::string& wanted) {
  if (!wanted.empty()) {
    const auto found = std::ranges::find(header, lower_case(wanted),
                                         [](const std::string& cell) { return lower_case(cell); });
    if (found == header.end()) throw Error("no column is headed '{}'", wanted);
    return found - header.begin();
  }
  std::vector<std::size_t> candidates = headed_as_weights(header);
  if (candidates.empty()) {
    const auto holds_number = [&](std::size_t i) { return is_numeric(row[i]) || is_failed_number(row[i]); };
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (holds_number(i) && (row.size() > 2 || i == 1 || !holds_number(1))) candidates.push_back(i);
    }
  }
  if (candidates.size() == 1) return candidates.front();
  Cells choices;
  for (const std::size_t i : candidates)
    choices.push_back(i < header.size() ? header[i] : fmt::format("column {}", i + 1));
  throw Error("several columns could hold the weights ({}); name one by its header with --column",
              fmt::join(choices, ", "));
}

// Text is a better name than a number, even one that is headed "item id".
std::size_t name_column(const Cells& header, const Cells& row, std::size_t weights) {
  const auto holds_text = [&](std::size_t i) {
    return i < row.size() && !row[i].empty() && !is_numeric(row[i]);
  };
  std::vector<std::size_t> named = headed(header, {"name"});
  if (named.empty()) named = headed(header, name_words);
  std::erase(named, weights);
  if (const auto text = std::ranges::find_if(named, holds_text); text != named.end()) return *text;
  if (!named.empty()) return named.front();
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (i != weights && holds_text(i)) return i;
  }
  return weights == 0 ? 1 : 0;
}

// A last row that holds the sum, and is labelled so or not at all.
bool is_total(const std::string& name, const std::string& weight, const std::vector<double>& above) {
  std::string label = lower_case(name);
  if (label.ends_with(':')) label.pop_back();
  const Words labels = {"", "total", "totals", "grand total", "total weight", "sum", "summe", "gesamt"};
  if (std::ranges::count(labels, label) == 0 || !is_numeric(weight)) return false;
  const double sum = std::accumulate(above.begin(), above.end(), 0.0);
  return std::abs(weight_of(weight) - sum) <= 0.01 * sum;
}

// The rule under a Markdown table's header, or a fence round it.
bool is_rule(std::string_view cell) { return cell.find_first_not_of("-:=`") == cell.npos; }

bool has_item(const Cells& row) { return row.size() >= 2 && std::ranges::any_of(row, is_numeric); }

bool names_the_weights(const Cells& row) {
  return row.size() >= 2 && !has_item(row) && !headed_as_weights(row).empty();
}

// Items start below a header that names the weights, or else at the first row with a number.
std::size_t first_item_row(const std::vector<Cells>& rows) {
  for (std::size_t i = 0; i + 1 < std::min(rows.size(), max_title_rows); ++i) {
    if (names_the_weights(rows[i]) && !names_the_weights(rows[i + 1])) return i + 1;
  }
  const std::size_t first = std::ranges::find_if(rows, has_item) - rows.begin();
  const bool follows_failure =
      first > 0 && first < rows.size() && std::ranges::any_of(rows[first - 1], is_failed_number);
  return follows_failure ? first - 1 : first;
}

}  // namespace loot
}  // namespace

LootTable parse_loot_list(std::string_view text, RepeatedNames repeats) {
  loot::Items items(repeats);
  const bool has_weights = text.find('=') != text.npos;
  while (!text.empty()) {
    const std::string_view entry = trim(text.substr(0, text.find_first_of(",;")));
    text.remove_prefix(std::min(text.find_first_of(",;"), text.size() - 1) + 1);
    if (entry.empty()) continue;
    const std::size_t equals = entry.rfind('=');
    if (equals != entry.npos) {
      items.add(std::string(trim(entry.substr(0, equals))), std::string(trim(entry.substr(equals + 1))));
    } else if (has_weights || (repeats == RepeatedNames::refuse && loot::is_numeric(entry)) ||
               entry.find(':') != entry.npos) {
      throw Error("'{}' is not NAME=WEIGHT; write items like common=70,rare=2.5", entry);
    } else {
      items.add(std::string(entry), "1");
    }
  }
  return std::move(items.table);
}

LootTable read_loot_table(const Input& file, const std::string& column, RepeatedNames repeats) {
  std::vector<loot::Cells> rows;
  std::vector<std::uint64_t> lines;
  std::size_t cells = 0;
  const SheetRead read = read_delimited(file, [&](const Row& row) {
    if (std::ranges::all_of(row.cells, loot::is_rule)) return;
    cells += row.cells.size();
    if (cells > loot::max_cells || rows.size() > max_loot_items + loot::max_title_rows)
      throw Error(Location{file.name}, "the table is over the limit of 1,000,000 rows or 20,000,000 cells");
    rows.emplace_back(row.cells.begin(), row.cells.end());
    lines.push_back(row.line);
  });
  std::size_t row = loot::first_item_row(rows);
  if (row == rows.size()) throw Error(Location{file.name}, "no row has a name and a weight, such as sword,5");

  loot::Items items(repeats);
  const loot::Cells header = row > 0 && rows[row - 1].size() >= 2 ? rows[row - 1] : loot::Cells{};
  const bool is_plain_header =
      loot::names_the_weights(header) || !loot::headed(header, loot::name_words).empty();
  for (std::size_t above = 0; above + is_plain_header < row; ++above) {
    items.table.notes.push_back(
        fmt::format("{}:{}: taken as a title or header, not an item", file.name, lines[above]));
  }
  try {
    const std::size_t weights = loot::weight_column(header, rows[row], column);
    const std::size_t names = loot::name_column(header, rows[row], weights);
    const std::size_t width = header.empty() ? rows[row].size() : header.size();
    const bool has_decimal_commas =
        read.separator == ';' || std::any_of(rows.begin() + row, rows.end(), [&](const loot::Cells& item) {
          return weights < item.size() && item[weights].find(',') != std::string::npos;
        });
    for (; row < rows.size(); ++row) {
      loot::Cells& item = rows[row];
      if (item == header) continue;
      if (item.size() > width && loot::is_numeric(item[width]))
        throw Error("the row has more cells than the first; is there a comma in a name or number?");
      item.resize(std::max({width, names + 1, weights + 1}));
      if (row + 1 == rows.size() && loot::is_total(item[names], item[weights], items.table.weights)) break;
      if (has_decimal_commas) loot::refuse_thousands(item[weights], '.');
      items.add(item[names], item[weights]);
    }
  } catch (Error& error) {
    error.add_context({file.name, lines[row]});
    throw;
  }
  return std::move(items.table);
}

}  // namespace oddsmith::io
