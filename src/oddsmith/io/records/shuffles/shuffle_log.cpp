#include "oddsmith/io/records/shuffles/shuffle_log.h"

#include <fmt/ranges.h>

#include <cmath>
#include <set>

#include "oddsmith/base/error.h"
#include "oddsmith/io/dice_log/columns.h"
#include "oddsmith/io/dice_log/rows.h"
#include "oddsmith/io/records/shuffles/shuffle_rows.h"
#include "oddsmith/promises/shuffles/tally.h"
#include "oddsmith/random/splitmix64.h"
#include "oddsmith/random/uniform.h"
#include "oddsmith/stats/tails.h"

namespace oddsmith::io {
namespace decks {
namespace {

using logs::KeptRow;

constexpr std::size_t widest_row = 2000, most_titles = 50;
constexpr std::size_t most_first_rows = 200, fewest_first_rows = 40, most_first_bytes = 100'000;

// With "2-11" written out.
std::vector<std::string> without_ranges(const std::vector<std::string>& names) {
  std::vector<std::string> all;
  for (const std::string& name : names) {
    const std::size_t dash = std::min(name.find('-'), name.size());
    const auto first = logs::count_in(name.substr(0, dash)), last = logs::count_in(name.substr(dash));
    const bool is_range = first && last && *first < -*last && -*last <= std::int64_t{widest_row};
    if (!is_range) all.push_back(name);
    for (std::int64_t i = first.value_or(0); is_range && i <= -*last; ++i) all.push_back(std::to_string(i));
  }
  return all;
}

// Whether equal first cards lie together, and so on down the deck, far more than chance allows.
bool are_sorted(const promises::shuffles::Order& cards, std::size_t size) {
  using Prefix = std::vector<promises::shuffles::Card>;
  std::set<Prefix> ended;
  std::size_t kept = 0;  // cards that are as in the row above
  for (auto row = cards.begin(); row + size < cards.end(); row += size) {
    const auto next = row + size;
    const auto same = std::mismatch(row, next, next).first - row;
    kept += same;
    for (auto length = same + 1; length <= std::min<std::ptrdiff_t>(size, 4); ++length) {
      ended.emplace(row, row + length);
      if (ended.contains({next, next + length})) return false;
    }
  }
  return ended.size() > 3 && kept >= 20 && 2 * kept * size >= cards.size();
}

// Keeps rows until there are enough to find the layout, and from then on reads them as they come.
class ShuffleStream {
 public:
  explicit ShuffleStream(RecordOptions options) : options_(std::move(options)) {
    options_.columns = without_ranges(options_.columns);
    // Flags that only number their columns need no header.
    select(Headings({}, widest_row));
    unknown_column_.reset();
  }

  void add(const Row& row) {
    if (row.cells.size() > widest_row)
      throw Error({.line = row.line}, "a row has more cards than the limit of 1,000");
    if (!selection_) return look_for_header(row);
    if (selection_->leaves_out(row)) return;
    if (rows_) return take(row);
    first_rows_.push_back(logs::keep(row));
    for (const std::string_view cell : row.cells) first_bytes_ += cell.size() + 1;
    if (first_rows_.size() >= (first_bytes_ > most_first_bytes ? fewest_first_rows : most_first_rows))
      start();
  }

  void add_comment(const Row& row) { logs::note_skipped(reading_.skipped, "comment", "", row); }

  ShuffleLog finish() {
    if (!selection_) throw unknown_column_.value_or(Error("there are no shuffles to audit"));
    const std::uint64_t left_out = selection_->rows_left_out();
    if (left_out > 0 && first_rows_.size() <= header_rows_ && !rows_)
      throw Error("no row has {}", fmt::to_string(fmt::join(options_.where, " and ")));
    if (!rows_) start();
    if (shuffles_ == 0) throw Error("there are no shuffles to audit");
    if (left_out > 0) reading_.skipped.push_back({"row", "that --where leaves out", left_out});
    for (std::size_t i = 0; i < selection_->groups().size(); ++i)
      log_.groups[i].name = selection_->groups()[i];
    selection_->refuse_merged_cells();
    if (!counts_ && !unexplained_amounts_.empty()) refuse_if_a_tally(unexplained_amounts_);
    if (counts_ || is_sorted_) mix_rows();
    return {std::move(log_), std::move(reading_)};
  }

 private:
  void select(const Headings& headings) {
    try {
      chosen_ = headings.places_of(options_.columns);
      selection_.emplace(headings, options_);
    } catch (const Error& error) {
      // The widest row is the likeliest header.
      if (!unknown_column_ || headings.labels().size() > widest_tried_) {
        unknown_column_ = error;
        widest_tried_ = headings.labels().size();
      }
    }
  }

  void look_for_header(const Row& row) {
    select(Headings(first_rows_.emplace_back(logs::keep(row)).cells, 0));
    header_rows_ = first_rows_.size();
    if (!selection_ && header_rows_ > most_titles) throw Error(*unknown_column_);
  }

  std::vector<std::size_t> candidate_columns() const {
    std::size_t width = 0;
    for (const KeptRow& row : first_rows_) width = std::max(width, row.cells.size());
    std::vector<std::size_t> columns;
    for (std::size_t place = 0; place < widest_row; ++place) {
      const bool is_chosen = std::ranges::count(chosen_, place) > 0, is_used = selection_->uses(place);
      if (is_chosen && is_used) throw Error("column {} is named twice", place + 1);
      if (place >= width && width > 0 && (is_chosen || is_used))
        throw Error("there is no column {}; the rows have {}", place + 1, width);
      // One more than the first rows have, to show a card to spare.
      if (place <= width && !is_used) columns.push_back(place);
    }
    return chosen_.empty() ? columns : chosen_;
  }

  // Places numbered 1, 2, 3 look like a shuffle that moved nothing.
  bool is_numbered_header(std::size_t row) {
    if (row + 1 == header_rows_) return true;
    if (row < header_rows_ || header_rows_ > 0 || !std::ranges::is_sorted(rows_->order())) return false;
    const std::vector<std::string>&own = first_rows_[row].cells, &next = first_rows_[row + 1].cells;
    if (row > 0 && first_rows_[row - 1].cells.size() >= own.size()) return false;
    // A larger deck seldom comes out sorted by chance.
    if (rows_->deck().names.size() >= 7) return true;
    const Layout& layout = rows_->layout();
    if (layout.cut.style != Cut::Style::cells || layout.cut.drops_label) return false;
    for (std::size_t i = 0; i < std::min(own.size(), next.size()); ++i) {
      if (i >= layout.cut.columns[layout.first] && i <= layout.cut.columns[layout.end() - 1]) continue;
      const bool is_label = logs::role_of(own[i]) == logs::Role::other && own[i] != next[i];
      if (logs::none_of(own[i], is_digit) && (is_label || logs::any_of(next[i], is_digit))) return true;
    }
    reading_.notes.push_back(fmt::format(
        "Line {} is in sorted order, and was read as a shuffle. If it is a header, start it with #.",
        first_rows_[row].line));
    return false;
  }

  void start() {
    rows_.emplace(find_layout(first_rows_, candidate_columns(), !chosen_.empty()));
    log_.deck = rows_->deck();
    std::size_t first = rows_->layout().first_row;
    const bool is_header = rows_->read(first_rows_[first]) && is_numbered_header(first);
    if (is_header)
      logs::note_skipped(reading_.skipped, "row", "in sorted order, as a header", first_rows_[first]);
    for (std::size_t i = 0; i < first; ++i) {
      rows_->read(first_rows_[i]);
      rows_->skip_or_refuse(first_rows_[i], true, reading_.skipped);
    }
    first += is_header;
    describe(first);
    for (std::size_t i = first; i < first_rows_.size(); ++i) take(first_rows_[i]);
    is_sorted_ =
        !counts_ && are_sorted(log_.groups.empty() ? promises::shuffles::Order() : log_.groups[0].cards,
                               rows_->order().size());
    // A log may open with the deck as it was before any shuffle.
    if (rows_->read(first_rows_[first]) && !log_.deck.has_copies())
      log_.deck.other_starts.push_back({"the first row's order", rows_->order()});
    first_rows_.clear();
  }

  // The places of the columns whose numbers could count their rows, since they do not number them.
  std::vector<std::size_t> columns_of_amounts(std::size_t first) const {
    std::vector<std::size_t> places;
    for (const logs::Column& column : logs::describe_columns({}, first_rows_, first)) {
      if (column.is_numeric() && column.share_of_steps(1, 1) < 0.8 && !column.counts_down())
        places.push_back(column.place);
    }
    return places;
  }

  // A list of most of the orders, each once, is seldom a log of shuffles.
  void refuse_if_a_tally(const std::string& label) const {
    const double orders = std::exp(stats::log_factorial(static_cast<double>(log_.deck.size())));
    if (static_cast<double>(shuffles_) > 0.6 * orders && static_cast<double>(shuffles_) < orders + 0.5 &&
        promises::shuffles::repeats_in(log_.groups, log_.deck.size()).pairs == 0)
      throw Error(
          "each order comes once, so '{:.40}' may count it; if so write 'count' just above its numbers, and "
          "else delete it",
          label);
  }

  void describe(std::size_t first) {
    const KeptRow above = first > 0 ? first_rows_[first - 1] : KeptRow();
    const std::size_t width = first_rows_[first].cells.size();
    const Layout& layout = rows_->layout();
    const bool are_cells = layout.cut.style == Cut::Style::cells;
    const auto used = are_cells ? std::span(layout.cut.columns).subspan(layout.first, layout.cards.size())
                                : std::span(layout.cut.columns);
    const std::size_t needed = std::ranges::max(used) + 1;
    const Headings headings(logs::first_of(above.cells, above.cells.size() >= needed ? widest_row : 0),
                            std::max(width, needed));
    // Most logs have nothing but their cards.
    const auto amounts =
        headings.labels().size() > used.size() ? columns_of_amounts(first) : std::vector<std::size_t>();
    reading_.layout = are_cells ? "a card in each cell" : "each order in one cell";
    for (std::size_t place = 0; place < headings.labels().size(); ++place) {
      if (selection_->uses(place)) continue;
      const std::string& label = headings.labels()[place];
      if (std::ranges::count(used, place) == 0 && std::ranges::count(amounts, place) > 0) {
        const logs::Role role = logs::role_of(label);
        if (role == logs::Role::count || logs::is_among(label, "n total")) counts_ = place;
        if (role != logs::Role::other) unexplained_amounts_ = label;
      }
      (std::ranges::count(used, place) > 0 || counts_ == place ? reading_.columns : reading_.ignored_columns)
          .push_back(label);
    }
    if (std::vector<std::string>& named = reading_.columns;
        named.size() > 6 && named.back() == fmt::format("column {}", needed) &&
        needed - used.front() == used.size())
      named = {fmt::format("columns {} to {}", used.front() + 1, needed)};
  }

  void take(const Row& row) {
    if (!rows_->read(row)) return rows_->skip_or_refuse(row, false, reading_.skipped);
    const promises::shuffles::Order& order = rows_->order();
    const std::string_view cell = counts_ ? logs::cell_at(row, *counts_) : "1";
    const std::int64_t copies = counts_ ? logs::count_in(cell).value_or(-1) : 1;
    if (copies < 0) logs::refuse_line(row.line, fmt::format("'{:.40}' is not a count; correct it", cell));
    shuffles_ += std::min<std::uint64_t>(copies, max_shuffles + 1);
    if (shuffles_ > max_shuffles || shuffles_ * order.size() > max_shuffled_cards)
      throw Error({.line = row.line},
                  "the log is over the limit of 20 million shuffles or 250 million cards");
    const std::size_t group = selection_->group_of(row);
    if (group == log_.groups.size()) log_.groups.emplace_back();
    auto& cards = log_.groups[group].cards;
    for (std::int64_t i = 0; i < copies; ++i) cards.insert(cards.end(), order.begin(), order.end());
  }

  // Rows that were counted or sorted say nothing of which came after which, and must not seem to.
  void mix_rows() {
    const auto size = std::ssize(rows_->order());
    SplitMix64 random(1);
    for (auto& [name, cards] : log_.groups) {
      if (cards.empty()) throw Error("the counts of {} are all 0", name);
      for (std::int64_t left = std::ssize(cards) / size; left > 1; --left) {
        const auto last = cards.begin() + (left - 1) * size,
                   picked = cards.begin() + uniform_between(random, 0, left - 1) * size;
        if (picked != last) std::swap_ranges(last, last + size, picked);
      }
    }
    reading_.notes.push_back(
        fmt::format("The rows are {}, so their order is not tested.", counts_ ? "counted" : "sorted"));
  }

  RecordOptions options_;
  std::optional<Selection> selection_;
  std::vector<std::size_t> chosen_;
  std::optional<Error> unknown_column_;
  std::size_t widest_tried_ = 0, header_rows_ = 0, first_bytes_ = 0;
  std::vector<KeptRow> first_rows_;
  std::optional<ShuffleRows> rows_;
  std::optional<std::size_t> counts_;  // the column of a tally
  std::string unexplained_amounts_;    // the label of a column that may be one
  bool is_sorted_ = false;
  std::uint64_t shuffles_ = 0;
  promises::shuffles::Log log_;
  LogReading reading_;
};

}  // namespace
}  // namespace decks

ShuffleLog read_shuffle_log(const Input& file, const RecordOptions& options) {
  return within({file.name}, "", [&] {
    decks::ShuffleStream stream(options);
    const SheetRead sheet = read_sheet(
        file, options.sheet, [&](const Row& row) { stream.add(row); },
        [&](const Row& row) { stream.add_comment(row); });
    ShuffleLog result = stream.finish();
    logs::describe_file(result.reading, file, sheet);
    return result;
  });
}

}  // namespace oddsmith::io
