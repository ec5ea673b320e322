#include "oddsmith/io/dice_log/dice_log.h"

#include <algorithm>
#include <optional>

#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"
#include "oddsmith/io/dice_log/builder.h"
#include "oddsmith/io/dice_log/grid.h"
#include "oddsmith/io/dice_log/symbols.h"
#include "oddsmith/io/sheet/sheet.h"

namespace oddsmith::io {
namespace {

constexpr std::size_t widest_log_row = 1 << 14;

// Keeps rows until there are enough to tell the layout, and from then on passes them to a builder.
class LogStream {
 public:
  explicit LogStream(LogOptions options) : options_(std::move(options)) {}

  void add(const Row& row) {
    if (row.cells.size() > widest_log_row) return wrap(row);
    if (builder_ && symbols_ == LogSymbols::none) return builder_->add(row);
    keep(row);
  }

  DiceLog finish() {
    if (!builder_) start();
    DiceLog result = std::move(*builder_).finish();
    if (symbols_ == LogSymbols::coins)
      result.reading.notes.emplace_back("Heads is read as 1 and tails as 2.");
    return result;
  }

 private:
  [[gnu::noinline]] void keep(const Row& row) {
    KeptRow kept{row.line, {row.cells.begin(), row.cells.end()}};
    if (builder_) {
      spell_as_numbers(symbols_, kept);
      return builder_->add({row.line, kept.views(), row.separator});
    }
    first_rows_.push_back(std::move(kept));
    is_spaced_ = row.separator == ' ';
    kept_cells_ += row.cells.size();
    if (first_rows_.size() >= 4000 || kept_cells_ >= 200'000) start();
  }

  // A long run of rolls on one line would otherwise be described column by column.
  [[gnu::noinline]] void wrap(const Row& row) {
    if (!whole_number_in(row.cells.back()))
      throw Error({.line = row.line}, "there are more columns than the limit of 10,000");
    constexpr std::size_t width = 100;
    for (std::size_t first = 0; first < row.cells.size(); first += width)
      add({row.line, row.cells.subspan(first, std::min(width, row.cells.size() - first)), row.separator});
  }

  void start() {
    std::optional<dice::Dice> named;
    if (!options_.dice.empty()) named = dice::parse_dice(options_.dice);
    const bool is_coin_tally = (!named || named->totals() == 2) && list_coin_tally(first_rows_);
    options_.counts |= is_coin_tally;
    symbols_ = is_coin_tally ? LogSymbols::coins : symbols_in(first_rows_, named);
    if (symbols_ != LogSymbols::none) {
      for (KeptRow& row : first_rows_) spell_as_numbers(symbols_, row);
    }
    if (options_.columns.empty()) options_.counts |= unfold_grid(first_rows_, named, options_.counts);
    const LogHead head(std::move(first_rows_), is_spaced_, options_.counts);
    builder_.emplace(head, options_);
    for (const KeptRow& row : head.rows) builder_->add({row.line, row.views()});
  }

  LogOptions options_;
  LogSymbols symbols_ = LogSymbols::none;
  std::vector<KeptRow> first_rows_;
  std::size_t kept_cells_ = 0;
  bool is_spaced_ = false;
  std::optional<LogBuilder> builder_;
};

DiceLog read_log_rows(const Input& file, const LogOptions& options) {
  LogStream stream(options);
  const SheetRead read = read_sheet(file, options.sheet, [&](const Row& row) { stream.add(row); });

  DiceLog result = stream.finish();
  LogReading& reading = result.reading;
  reading.file = file.name;
  reading.format = read.format;
  if (read.comments > 0) reading.skipped.push_back({"comment", "", read.comments});
  if (read.empty_rows > 0) reading.skipped.push_back({"empty row", "", read.empty_rows});
  reading.notes.insert(reading.notes.end(), read.notes.begin(), read.notes.end());
  return result;
}

}  // namespace

DiceLog read_dice_log(const Input& file, const LogOptions& options) {
  return within({file.name}, "", [&] { return read_log_rows(file, options); });
}

}  // namespace oddsmith::io
