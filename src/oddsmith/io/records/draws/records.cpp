#include "oddsmith/io/records/draws/records.h"

#include <fmt/ranges.h>

#include <utility>

#include "oddsmith/base/error.h"
#include "oddsmith/io/dice_log/rows.h"
#include "oddsmith/io/records/draws/asides.h"
#include "oddsmith/io/records/draws/shown_chances.h"

namespace oddsmith::io {
namespace records {
namespace {

constexpr std::size_t rows_to_sample = 4000, cells_to_sample = 200'000, most_record_columns = 1000;

// "Total", "Kill count" or "Goblin kills"
bool names_the_total(std::string_view label) {
  constexpr std::array<std::string_view, 11> words = {
      "kill", "kills", "killed", "kc", "tries", "pulls", "wishes", "draws", "runs", "attempts", "opened"};
  return logs::summary_in(label) >= logs::Summary::claimed ||
         logs::any_of(words, [&](std::string_view word) { return logs::holds_word(label, word); });
}

// Keeps rows until there are enough to find the layout, and from then on reads each as it comes.
class RecordStream {
 public:
  explicit RecordStream(const RecordsWanted& wanted) : wanted_(wanted) {}

  void add(const Row& row) {
    if (row.cells.size() > most_record_columns)
      throw Error({.line = row.line}, "there are more columns than the limit of 1,000");
    if (is_split_) {
      const std::string text = logs::text_of(row);
      const std::string_view cell = text;
      return read({row.line, {&cell, 1}, row.separator});
    }
    if (selection_) return read(row);
    kept_cells_ += first_rows_.emplace_back(logs::keep(row)).cells.size();
    if (first_rows_.size() >= rows_to_sample || kept_cells_ >= cells_to_sample) start(false);
  }

  void skip(std::string_view noun, std::string_view why, const Row& row) {
    logs::note_skipped(records_.reading.skipped, noun, why, row);
  }

  Records finish() {
    if (first_rows_.empty() && !selection_) throw Error("there are no draws to audit");
    if (!selection_) start(true);
    asides_.drop_from(records_);
    const std::uint64_t left_out = selection_->rows_left_out();
    if (records_.size() == 0)
      throw Error(left_out > 0 ? fmt::format("no row has {}", fmt::join(wanted_.options.where, " and "))
                               : "there are no draws to audit");
    if (left_out > 0) records_.reading.skipped.push_back({"row", "that --where leaves out", left_out});
    if (layout_.shown) settle_scale(records_, layout_.headings.labels()[*layout_.shown]);
    records_.group_names = selection_->groups();
    selection_->refuse_merged_cells();
    if (!records_.ties.empty() && records_.ties.back() + 1 >= records_.size()) records_.ties.clear();
    std::erase_if(records_.owners,
                  [](const NumberedColumn& owner) { return owner.spellings.names().size() < 2; });
    return std::move(records_);
  }

 private:
  void start(bool is_whole) {
    is_split_ = is_one_split_column(first_rows_, wanted_);
    for (std::size_t i = 0; i < first_rows_.size() && is_split_; ++i)
      first_rows_[i].cells = {logs::text_of(first_rows_[i])};
    layout_ = layout_of(first_rows_, wanted_, is_whole);
    selection_.emplace(layout_.headings, wanted_.options);
    const std::vector<std::string>& labels = layout_.headings.labels();
    records_.results = {labels[layout_.result], layout_.result};
    for (const std::size_t place : layout_.owners) records_.owners.push_back({labels[place], place});
    records_.has_one_column = layout_.width == 1;
    LogReading& reading = records_.reading;
    reading.layout = layout_.count   ? "a table of counts"
                     : layout_.shown ? "a shot and its chance in each row"
                                     : "a draw in each row";
    for (const auto place : {std::optional(layout_.result), layout_.shown, layout_.count}) {
      if (place) reading.columns.push_back(labels[*place]);
    }
    for (std::size_t place = 0; place < layout_.width; ++place) {
      if (std::ranges::count(reading.columns, labels[place]) == 0 && !selection_->uses(place))
        reading.ignored_columns.push_back(labels[place]);
    }
    for (std::size_t i = 0; i < layout_.first_row; ++i) {
      if (i != layout_.header_row) skip("title row", "", first_rows_[i]);
    }
    const auto rows = std::span(first_rows_).subspan(layout_.first_row);
    if (!layout_.count) find_order(rows, layout_, *selection_, records_);
    for (const KeptRow& row : rows) read(row);
    first_rows_ = {};
  }

  // Cells past the header belong to the last column if blanks split it, and must not hide a result.
  std::string_view result_in(const Row& row) {
    const std::size_t width = layout_.width;
    if (row.cells.size() <= width || row.cells[width].empty()) return logs::cell_at(row, layout_.result);
    if (row.separator == ' ' && layout_.result + 1 == width)
      return joined_ = logs::text_of(row, layout_.result);
    if (layout_.result < width &&
        (row.separator == ' ' || logs::any_of(row.cells.subspan(layout_.result + 1), wanted_.is_known)))
      logs::refuse_line(row.line,
                        "this row has more cells than the header; put quotes round what belongs together");
    return logs::cell_at(row, layout_.result);
  }

  bool is_the_header(const Row& row) const {
    const std::vector<std::string>& header = layout_.header;
    return row.cells.size() == header.size() && row.cells[0].size() == header[0].size() &&
           std::ranges::equal(
               row.cells, header,
               [](auto a, auto& b) { return a.size() == b.size() && lower_case(a) == lower_case(b); }) &&
           (header.size() > 1 || !wanted_.is_known(header[0]));
  }

  void read(const Row& row) {
    if (is_the_header(row)) return skip("repeated header", "", row);
    if (selection_->leaves_out(row)) return;
    const std::string_view result = result_in(row);
    const Asides::Look look = asides_.look_of(row, result);
    if (layout_.shown &&
        !read_shown(row, look != Asides::Look::draw && wanted_.is_known(result) ? Asides::Look::draw : look))
      return;
    if (layout_.count && !read_count(row, result))
      return records_.shown.resize(layout_.shown ? records_.size() : 0);
    if (look != Asides::Look::draw && !layout_.count) asides_.suspect(row, look, records_);
    if (!layout_.counts_hits) return store(row, result);
    const std::uint64_t shots = records_.counts.back();
    const std::int64_t hits = result.empty() ? 0 : logs::count_in(result).value_or(-1);
    if (hits < 0 || std::cmp_greater(hits, shots))
      logs::refuse_line(
          row.line, fmt::format("'{:.40}' is no count of hits among {} shots; correct it", result, shots));
    records_.counts.back() = hits;
    store(row, "hit");
    records_.counts.push_back(shots - hits);
    records_.shown.push_back(records_.shown.back());
    store(row, "miss");
  }

  void store(const Row& row, std::string_view result) {
    if (layout_.date && wanted_.has_memory) {
      const std::string_view date = logs::cell_at(row, *layout_.date);
      records_.ties.push_back(records_.ties.empty() ? 0 : records_.ties.back() + (date != last_date_));
      last_date_ = date;
    }
    records_.results.cells.push_back(records_.results.spellings.number_of(result));
    records_.lines.push_back(static_cast<std::uint32_t>(row.line));
    if (selection_->has_groups()) records_.groups.push_back(selection_->group_of(row));
    for (NumberedColumn& owner : records_.owners)
      owner.cells.push_back(owner.spellings.number_of(logs::cell_at(row, owner.place)));
    if (records_.size() > max_records)
      throw Error({.line = row.line}, "the log is past the limit of 50,000,000 rows; audit it in parts");
    if (records_.results.spellings.names().size() > max_record_names)
      throw Error({.line = row.line}, "'{}' has more different results than the limit of 2,000,000",
                  records_.results.label);
  }

  // Returns whether the row has a chance.
  bool read_shown(const Row& row, Asides::Look look) {
    const std::string_view cell = logs::cell_at(row, *layout_.shown);
    if (look == Asides::Look::summary) return skip("summary row", "", row), false;
    if (logs::is_gap(cell) || (look == Asides::Look::note && !logs::any_of(cell, is_digit)))
      return skip("row", "without a chance", row), false;
    try {
      records_.shown.push_back(shown_in(cell));
    } catch (const Error& error) {
      logs::refuse_line(row.line, error.message() + "; correct it");
    }
    return true;
  }

  // Returns whether the row counts a result.
  bool read_count(const Row& row, std::string_view result) {
    const std::string_view cell = logs::cell_at(row, *layout_.count);
    const auto count = logs::count_in(cell);
    if (cell.empty() && !wanted_.is_known(result)) return skip("note", "", row), false;
    if (!cell.empty() && count.value_or(-1) < 0)
      logs::refuse_line(
          row.line, fmt::format("'{:.40}' is not a count; write it as a whole number, such as 3246", cell));
    if (cell.empty()) skip("empty count", "(read as 0)", row);
    counted_ += count.value_or(0);
    if (counted_ > max_counted_throws)
      throw Error({.line = row.line}, "the counts add up to more than the limit of 10^12");
    const bool is_grand =
        selection_->has_groups() && result.empty() && logs::any_of(row.cells, names_the_total);
    if (wanted_.is_known(result) || !(is_grand || names_the_total(result)))
      return records_.counts.push_back(count.value_or(0)), true;
    skip("summary row", "", row);
    if (is_grand) return false;
    const std::size_t group = selection_->group_of(row);
    records_.totals.resize(std::max(records_.totals.size(), group + 1));
    records_.totals[group] = std::max<std::uint64_t>(records_.totals[group], *count);
    return false;
  }

  const RecordsWanted& wanted_;
  std::vector<KeptRow> first_rows_;
  std::uint64_t kept_cells_ = 0, counted_ = 0;
  bool is_split_ = false;
  std::string last_date_;
  Layout layout_;
  std::optional<Selection> selection_;
  Records records_;
  std::string joined_;
  Asides asides_{layout_, wanted_};
};

}  // namespace
}  // namespace records

void Records::drop_rows(const std::function<bool(std::size_t)>& is_dropped) {
  std::vector<bool> dropped(size());
  for (std::size_t row = 0; row < size(); ++row) dropped[row] = is_dropped(row);
  const auto thin = [&](auto& column) {
    std::size_t kept = 0;
    for (std::size_t row = 0; row < column.size(); ++row) {
      if (!dropped[row]) column[kept++] = column[row];
    }
    column.resize(kept);
  };
  thin(results.cells), thin(lines), thin(groups), thin(shown), thin(counts), thin(ties);
  for (NumberedColumn& owner : owners) thin(owner.cells);
}

void Records::skip(std::size_t row, std::string_view noun, std::string_view why) {
  const std::string& result = results.spellings.names()[results.cells[row]];
  const std::string_view text = result.empty() ? std::string_view("empty") : result;
  logs::note_skipped(reading.skipped, noun, why, {lines[row], {&text, 1}});
}

Records read_records(const Input& file, const RecordsWanted& wanted) {
  records::RecordStream stream(wanted);
  const SheetRead sheet = read_sheet(
      file, wanted.options.sheet, [&](const Row& row) { stream.add(row); },
      [&](const Row& row) { stream.skip("comment", "", row); });
  Records read = stream.finish();
  read.empty_rows = sheet.empty_rows;
  logs::describe_file(read.reading, file, sheet);
  return read;
}

}  // namespace oddsmith::io
