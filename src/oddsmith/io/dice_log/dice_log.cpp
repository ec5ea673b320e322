#include "oddsmith/io/dice_log/dice_log.h"

#include <fmt/ranges.h>

#include <list>

#include "oddsmith/base/error.h"
#include "oddsmith/io/dice_log/fractions.h"
#include "oddsmith/io/dice_log/readings.h"
#include "oddsmith/io/dice_log/rows.h"

namespace oddsmith::io {
namespace logs {
namespace {

constexpr std::size_t widest_row = 1 << 14, sampled_rows = 4000, sampled_cells = 200'000;

// The rule: exactly one reading must account for every cell. Returns its reader, with the sample read.
Reader read_in_the_one_way(const Sample& sample) {
  std::list<Reader> fits;
  std::optional<Error> misfit;  // of the likeliest reading
  for (Reading& reading : possible_readings(sample)) {
    try {
      find_dice(sample, reading);
      Reader reader(sample, reading);
      for (const KeptRow& row : sample.rows) reader.add(row);
      const auto& totals = reader.log().throws.totals;
      const bool is_new = fits.empty() || totals != fits.back().log().throws.totals;
      if (is_new && (!totals.empty() || !reading.counts.empty())) fits.push_back(std::move(reader));
    } catch (const Error& error) {
      if (!misfit) misfit = error;
    }
  }
  if (fits.empty()) throw misfit.value_or(Error("there are no rolls of these dice to audit"));
  if (fits.size() == 1) return std::move(fits.front());
  std::vector<std::string> ways;
  for (const Reader& fit : fits) ways.push_back(fit.reading().flags() + " for " + fit.reading().layout());
  throw Error("the log can be read in more than one way; pass {}", fmt::join(ways, ", or "));
}

void choose_columns(const std::vector<std::string>& names, Sample& sample) {
  for (const std::size_t place : headings_of(sample.columns).places_of(names)) {
    if (sample.is_used_to_select(place))
      throw Error("the column '{}' is named twice", sample.columns[place].label());
    sample.chosen.push_back(sample.columns[place]);
  }
}

// A column may say "d20" in each row, or 20 under "sides". Several kinds of dice cannot be audited as one.
std::string dice_in(const Column& column, const auto& row) {
  const bool has_sides = column.is_numeric() && is_among(column.name, "sides");
  return dice_called((has_sides ? "d" : "") + std::string(cell_at(row, column.place)));
}

// People have their own words for the best and the worst roll, and no list holds them all.
void refuse_if_words_hide_a_value(const dice::Log& log, const Skipped& remarks) {
  const auto& totals = log.throws.totals;
  const auto& texts = remarks.first_texts;
  for (const std::size_t total : {log.dice.totals() - 1, std::size_t{0}}) {
    const bool is_open = total == 0 ? log.dice.is_open_below : log.dice.is_open_above;
    if (is_open || std::ranges::count(totals, total) > 0) continue;
    const double expected = log.dice.chances[total] * static_cast<double>(totals.size());
    const std::string value =
        from_parts(log.dice.lowest_total + static_cast<std::int64_t>(total), log.dice.denominator);
    // A short log may well lack a value, so there the words must hold it or be said twice.
    auto words = find_if(texts, [&](const std::string& text) {
      return holds_word(text, value) || (expected >= 0.5 && std::ranges::count(texts, text) > 1);
    });
    if (words == texts.end() && expected >= 3 && 3.0 * remarks.count >= expected) words = texts.begin();
    if (words == texts.end()) continue;
    refuse_line(
        remarks.first_lines[words - texts.begin()],
        fmt::format("no {} was rolled, so '{}' may stand for a roll; write its number", value, *words));
  }
}

// Keeps rows until there are enough to choose the reading, and from then on passes them to its reader.
class LogStream {
 public:
  explicit LogStream(const LogOptions& options) : options_(options) {
    if (options.dice.empty() && !options.dialect.empty())
      throw Error("--dialect has no effect without --dice");
    if (!options.dice.empty()) sample_.dice = dice::parse_dice(options.dice, options.dialect);
  }

  std::int64_t denominator() const { return sample_.dice ? sample_.dice->denominator : 1; }

  [[gnu::flatten]] void add(const Row& row) {
    if (!reader_ || !asides_->is_idle() || !reader_->add_if_bare(row)) sort(row);
  }

  void add_comment(const Row& row) { note_skipped(skipped_, "comment", "", row); }

  DiceLog finish() {
    reader_ ? asides_->settle(true) : start(true);
    DiceLog result = std::move(*reader_).finish();
    auto& [log, reading] = result;
    reading.skipped.insert(reading.skipped.begin(), skipped_.begin(), skipped_.end());
    for (const Skipped& skipped : reading.skipped) {
      if (log.tables.empty() && skipped.noun == "remark") refuse_if_words_hide_a_value(log, skipped);
    }
    if (left_out_ > 0) reading.skipped.push_back({"row", "that --where leaves out", left_out_});
    return result;
  }

 private:
  [[gnu::noinline]] void sort(const Row& row) {
    if (row.cells.size() > widest_row) {
      // A long run of rolls on one line would otherwise be described column by column.
      if (!count_in(row.cells.back())) throw Error("there are more columns than the limit of 10,000");
      for (std::size_t first = 0; first < row.cells.size(); first += 100)
        add({row.line, first_of(row.cells.subspan(first), 100), row.separator});
    } else if (!reader_) {
      kept_cells_ += first_rows_.emplace_back(keep(row)).cells.size();
      if (first_rows_.size() >= sampled_rows || kept_cells_ >= sampled_cells) start(false);
    } else if (!is_left_out(row)) {
      if (dice_column_ && cell_at(row, dice_column_->place) != dice_spelling_) check_dice(row);
      asides_->is_plainly_a_throw(row) ? reader_->add(row) : asides_->add(row);
    }
  }

  bool is_left_out(const auto& row) {
    if (!sample_.where) return false;
    const std::string_view cell = cell_at(row, *sample_.where);
    return cell != wanted_ && plain_name(cell) != wanted_ && ++left_out_ > 0;
  }

  void check_dice(const Row& row) {
    const std::string kind = dice_in(*dice_column_, row);
    if (kind.empty()) return;
    if (!dice_kind_.empty() && kind != dice_kind_)
      throw Error({.line = row.line}, "the log mixes the dice {}, {}; pick one kind with --where '{}={}'",
                  dice_kind_, kind, dice_column_->label(), dice_spelling_);
    dice_kind_ = kind;
    dice_spelling_ = cell_at(row, dice_column_->place);
  }

  void find_named_dice() {
    const auto rows = first_of(sample_.rows, 50);
    for (const Column& column : sample_.columns) {
      const auto names_dice = [&](const KeptRow& row) { return !dice_in(column, row).empty(); };
      if (10 * count_if(rows, names_dice) > 9 * std::ssize(rows) && !is_a_chat(sample_))
        dice_column_ = &column;
    }
    for (std::size_t i = 0; dice_column_ && i < sample_.rows.size(); ++i) check_dice(sample_.rows[i]);
    if (!sample_.dice && !dice_kind_.empty()) sample_.dice = dice::parse_dice(dice_kind_);
  }

  void filter(Head& head) {
    const std::size_t sign = options_.where.find('=');
    if (sign == std::string::npos)
      throw Error("--where takes COLUMN=VALUE, such as player=Ann, not '{}'", options_.where);
    const Columns columns = describe_columns(head.header, std::span(head.rows).last(1));
    sample_.where = headings_of(columns).place_of(options_.where.substr(0, sign));
    wanted_ = plain_name(in_parts(nfc(options_.where.substr(sign + 1)), denominator()));
    std::erase_if(head.rows, [&](const KeptRow& row) { return is_left_out(row); });
  }

  void start(bool is_whole) {
    sample_.is_table =
        (is_whole && stand_table_upright(first_rows_, options_, sample_.dice.value_or(dice::Dice{}))) ||
        options_.counts;
    sample_.is_zero_based = options_.zero_based;
    Head head = split_head(std::move(first_rows_));
    if (!options_.where.empty() && !head.rows.empty()) filter(head);
    for (const KeptRow& title : head.titles) note_skipped(skipped_, "title row", "", title);
    if (!is_whole && left_out_ > 0 && head.rows.size() < sampled_rows / 100) {
      // The wanted rows come later, and they are the ones to sample.
      first_rows_ = std::move(head.rows);
      if (!head.header.cells.empty()) first_rows_.insert(first_rows_.begin(), head.header);
      kept_cells_ = 0;
      return;
    }
    asides_.emplace(head.rows, skipped_, [this](const Row& row) {
      reader_ ? reader_->add(row) : sample_.rows.push_back(keep(row));
    });
    for (KeptRow& row : head.rows)
      asides_->is_plainly_a_throw(row) ? sample_.rows.push_back(std::move(row)) : asides_->add(row);
    if (is_whole) asides_->settle(true);
    if (sample_.rows.empty())
      throw Error(left_out_ > 0 ? "no row has " + options_.where : "there are no rolls to audit");
    sample_.header = std::move(head.header);
    sample_.columns = describe_columns(sample_.header, sample_.rows);
    if (!options_.by.empty()) sample_.by = headings_of(sample_.columns).places_of({options_.by});
    if (is_whole && drop_footer(sample_.rows, sample_.by, skipped_))
      sample_.columns = describe_columns(sample_.header, sample_.rows);
    choose_columns(options_.columns, sample_);
    find_named_dice();
    reader_.emplace(read_in_the_one_way(sample_));
  }

  const LogOptions& options_;
  std::vector<KeptRow> first_rows_;
  std::uint64_t kept_cells_ = 0, left_out_ = 0;
  std::string wanted_;  // by --where, as plain_name gives it
  const Column* dice_column_ = nullptr;
  std::string dice_kind_, dice_spelling_;
  std::vector<Skipped> skipped_;
  Sample sample_;
  std::optional<Asides> asides_;
  std::optional<Reader> reader_;
};

}  // namespace
}  // namespace logs

DiceLog read_dice_log(const Input& file, const LogOptions& options) {
  return within({file.name}, "", [&] {
    logs::LogStream stream(options);
    RowHandler on_row = [&](const Row& row) { stream.add(row); };
    if (stream.denominator() > 1) on_row = logs::in_parts(std::move(on_row), stream.denominator());
    const SheetRead sheet =
        read_sheet(file, options.sheet, on_row, [&](const Row& row) { stream.add_comment(row); });
    DiceLog result = stream.finish();
    logs::describe_file(result.reading, file, sheet);
    result.reading.dice_were_inferred = options.dice.empty();
    return result;
  });
}

}  // namespace oddsmith::io
