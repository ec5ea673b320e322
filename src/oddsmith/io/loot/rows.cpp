#include "oddsmith/io/loot/rows.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"
#include "oddsmith/io/loot/loot_table.h"

namespace oddsmith::io::loot {
namespace {

constexpr std::size_t max_title_rows = 20;
constexpr std::size_t max_cells = 20 * max_loot_items;

// The rule under a Markdown table's header, or a fence round it.
bool is_rule(std::string_view cell) { return cell.find_first_not_of("-:=`") == cell.npos; }

bool is_lone(const KeptRow& row) { return std::ssize(row.cells) - std::ranges::count(row.cells, "") == 1; }

bool has_amount(const KeptRow& row) {
  return !is_lone(row) &&
         std::ranges::any_of(row.cells, [](const std::string& cell) { return amount_in(cell).has_value(); });
}

bool heads_names(const std::string& cell) { return lower_case(cell) == "item" || lower_case(cell) == "name"; }

bool is_plainly_a_header(const KeptRow& row) {
  if (is_lone(row)) return false;
  // Its other cells may be levels or years. "item,30" is an item, though.
  if (row.cells.size() > 2 && lower_case(row[0]) == "item") return true;
  return !has_amount(row) && std::ranges::any_of(row.cells, [](const std::string& cell) {
    return meaning_of_heading(cell).kind >= Meaning::Kind::quantity || heads_names(cell);
  });
}

// The body starts below the first plain header, or else at the first row with an amount. A title with a comma
// can look like a header, so one that heads no names gives way to a later one.
std::size_t start_of_body(const std::vector<KeptRow>& rows) {
  const auto end = rows.begin() + static_cast<std::ptrdiff_t>(std::min(rows.size(), max_title_rows));
  const auto header = std::find_if(rows.begin(), end, is_plainly_a_header);
  // Several rows of amounts above it are no titles.
  const bool has_header = header != end && std::count_if(rows.begin(), header, has_amount) <= 2;
  const auto first = std::find_if(has_header ? header + 1 : rows.begin(), rows.end(), has_amount);
  if (!has_header) return first - rows.begin();
  if (std::ranges::any_of(header->cells, heads_names)) return header + 1 - rows.begin();
  return std::find_if(std::reverse_iterator(first), rows.rend(), is_plainly_a_header).base() - rows.begin();
}

bool is_total_label(std::string_view cell) {
  // Most names are told by their first letter.
  if (cell.empty() || std::string_view("tTsSgG*-").find(cell.front()) == cell.npos) return false;
  const std::string label = lower_case(cell, " -:*");
  const auto labels = {"total",       "totals", "grandtotal", "totalweight",
                       "totalchance", "sum",    "summe",      "gesamt"};
  return label.starts_with("subtotal") || std::ranges::count(labels, label) > 0;
}

bool is_called(std::string_view name, std::initializer_list<std::string_view> labels) {
  return std::ranges::count(labels, lower_case(name, " :*")) > 0;
}

class BodySorter {
 public:
  BodySorter(const Rows& rows, std::size_t names, std::size_t amounts)
      : rows_(rows), names_(names), amounts_(amounts) {
    std::vector<std::string_view> cells;
    cells.reserve(rows.body.size());
    for (const KeptRow& row : rows.body) cells.push_back(row[amounts]);
    body_.items.reserve(cells.size());
    decimals_ = decimals_in(cells, rows.sheet.separator);
    has_sections_ = is_lone(rows.body.front()) && std::ranges::count_if(rows.body, is_lone) > 1;
  }

  Body sort() && {
    for (const KeptRow& row : rows_.body) {
      within({.line = row.line}, "", [&] { add(row); });
      line_above_ = row.line;
    }
    return std::move(body_);
  }

 private:
  void add(const KeptRow& row) {
    if (row.cells == rows_.header.cells) {
      if (follows(body_.notes) && is_lone(body_.notes.back()))
        throw Error("a second table starts here; give each table a file or a sheet of its own");
      return body_.notes.push_back(row);
    }
    if (amount_in(row[rows_.width()]))
      throw Error("the row has more cells than the first; is there a comma in a name or number?");
    const std::string_view name = row[names_], text = row[amounts_];
    const std::optional<Amount> amount = amount_in(text, decimals_);
    if (!amount && (is_note(row) || has_total_label(row))) return body_.notes.push_back(row);
    if (text.empty())
      throw Error("'{}' has no weight; give it one or, if it is a note, start its row with '# '", name);
    if (!amount || amount->form == Amount::Form::failed)
      throw Error("'{}' is not a number; write it like 5, 25%, 1/4 or 1 in 50", text);
    if (is_total(row, amount->value)) return body_.totals.push_back(row);
    if (name.empty()) throw Error("the weight {} has no name", text);
    body_.items.push_back({name, text, row.line, *amount});
    sums_.push_back(sums_.back() + amount->value);
  }

  bool follows(const std::vector<KeptRow>& kind) const {
    return !kind.empty() && kind.back().line == line_above_;
  }

  // A name alone may be an item whose weight was forgotten, so a note must be set apart or read as one.
  bool is_note(const KeptRow& row) const {
    const std::string& text = *std::ranges::find_if_not(row.cells, &std::string::empty);
    const bool is_apart =
        follows(body_.totals) || follows(body_.notes) || (line_above_ > 0 && line_above_ + 1 < row.line);
    if (amount_in(text) || has_amount(row)) return false;
    if (!is_lone(row)) return text.ends_with(':') || (is_apart && &row == &rows_.body.back());
    return is_apart || has_sections_ || row[names_].empty() || text.find(':') != text.npos ||
           text.ends_with('.') || std::string_view("*(-=/[").find(text.front()) != text.npos ||
           std::ranges::count(text, ' ') >= (&row == &rows_.body.back() ? 3 : 5);
  }

  static bool has_total_label(const KeptRow& row) { return std::ranges::any_of(row.cells, is_total_label); }

  // A row that is labelled as a sum, or not at all, and holds that of the items since the start, a note or
  // a total. A total may also come first, and other statistics after it.
  bool is_total(const KeptRow& row, double value) const {
    const auto is_near = [&](double sum) { return std::abs(value - sum) <= 0.01 * sum; };
    const std::string_view name = row[names_];
    const std::size_t items = body_.items.size();
    if (items == 0) return is_total_label(name) || (name.empty() && has_total_label(row));
    if ((follows(body_.totals) || is_near(sums_.back() / static_cast<double>(items))) &&
        is_called(name,
                  {"average", "averageweight", "averagechance", "mean", "median", "min", "max", "count"}))
      return items > 2 || follows(body_.totals);
    for (const std::size_t first : {std::size_t{0}, first_after(body_.totals), first_after(body_.notes)}) {
      if (!is_near(sums_.back() - sums_[first])) continue;
      if (name.empty() || is_total_label(name)) return true;
      // "Total Recall" may well weigh as much as the one item above it.
      const bool may_be_item = items - first < 2 && body_.totals.empty() && body_.notes.empty();
      if (may_be_item && !lower_case(name, ":*").ends_with("total")) return false;
      return mentions(name, {"total ", "totals ", "totale ", " sum ", "summe ", "gesamt"}) ||
             is_called(name, {"all", "allitems", "overall", "Σ", "Итого", "合計", "合计"});
    }
    if (!is_total_label(name)) return false;
    throw Error("'{}' is not the sum of the rows above it; correct it or, if it is an item, rename it", name);
  }

  std::size_t first_after(const std::vector<KeptRow>& kind) const {
    if (kind.empty()) return 0;
    return std::ranges::lower_bound(body_.items, kind.back().line, {}, &Entry::line) - body_.items.begin();
  }

  const Rows& rows_;
  std::size_t names_;
  std::size_t amounts_;
  Decimals decimals_;
  bool has_sections_;
  std::uint64_t line_above_ = 0;
  Body body_;
  std::vector<double> sums_ = {0};  // of the first so many items
};

}  // namespace

Rows read_rows(const Input& file, const std::string& sheet) {
  Rows rows;
  std::size_t cells = 0;
  const auto keep = [&](std::vector<KeptRow>& kept, const Row& row) {
    cells += row.cells.size();
    if (cells > max_cells || kept.size() > max_loot_items + max_title_rows)
      throw Error("the table is over the limit of 1,000,000 rows or 20,000,000 cells");
    if (!std::ranges::all_of(row.cells, is_rule))
      kept.push_back({row.line, {row.cells.begin(), row.cells.end()}});
  };
  // "#blessed ring,3" has all that an item has.
  const auto keep_comment = [&](const Row& row) {
    const bool is_item =
        row.separator != ' ' && row.cells.size() > 1 && !row.cells.front().starts_with("# ") &&
        std::ranges::any_of(row.cells, [](std::string_view cell) { return amount_in(cell).has_value(); });
    keep(is_item ? rows.body : rows.comments, row);
  };
  rows.sheet = read_sheet(file, sheet, [&](const Row& row) { keep(rows.body, row); }, keep_comment);

  const auto start = rows.body.begin() + static_cast<std::ptrdiff_t>(start_of_body(rows.body));
  if (start == rows.body.end()) throw Error("no row has a name and a weight, such as sword,5");
  rows.titles.assign(rows.body.begin(), start);
  rows.body.erase(rows.body.begin(), start);
  if (!rows.titles.empty() && !is_lone(rows.titles.back())) {
    rows.header = std::move(rows.titles.back());
    rows.titles.pop_back();
  }
  return rows;
}

Body sort_body(const Rows& rows, std::size_t names, std::size_t amounts) {
  Body body = BodySorter(rows, names, amounts).sort();
  if (body.items.empty()) throw Error("no row has a name and a weight, such as sword,5");
  return body;
}

}  // namespace oddsmith::io::loot
