#include "oddsmith/io/sheet/delimited.h"

#include <algorithm>
#include <array>

#include "oddsmith/base/numbers.h"
#include "oddsmith/io/sheet/cell_splitter.h"
#include "oddsmith/io/sheet/line_reader.h"

namespace oddsmith::io {
namespace {

constexpr std::string_view separators_by_rank = "\t;,| ";
constexpr std::array separator_names = {"tab", "semicolon", "comma", "bar", "space"};

std::string_view without_end_comment(std::string_view line) {
  const std::size_t mark = line.find(" # ");
  if (mark == std::string_view::npos) return line;
  const std::string_view before = trim(line.substr(0, mark));
  const bool is_one = !before.empty() && is_digit(before.back()) && std::ranges::count(before, '"') % 2 == 0;
  return is_one ? line.substr(0, mark) : line;
}

// Which of separators_by_rank a line holds outside quotes.
std::array<bool, separators_by_rank.size()> separators_in(std::string_view line) {
  std::array<bool, separators_by_rank.size()> held{};
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = line[at], before = at == 0 ? ' ' : line[at - 1];
    const bool opens_quote = c == '"' && separators_by_rank.find(before) < held.size();
    if (const std::size_t close = opens_quote ? single_quote_in(line, at + 1) : at; close < line.size())
      at = close;
    const std::size_t rank = separators_by_rank.find(c);
    const bool padding = c == '\t' && (before == ',' || before == ';');
    if (!padding && rank < held.size()) held[rank] = true;
  }
  // Blanks separate only where nothing else does, and the words of a title say nothing.
  held.back() = held.back() && std::ranges::count(held, true) == 1 && std::ranges::any_of(line, is_digit);
  return held;
}

char likeliest_separator(std::string_view text) {
  std::array<double, separators_by_rank.size()> votes{};
  for (double weight = 1; !text.empty(); weight += 1e-6) {  // A tie goes against the title.
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = without_end_comment(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
    if (trim(line).starts_with('#')) continue;
    // Tabs at either end of a line are empty cells, but blanks there are nothing.
    const auto held = separators_in(line.find('\t') == std::string_view::npos ? trim(line) : line);
    for (std::size_t i = 0; i < held.size(); ++i) votes[i] += held[i] ? weight : 0;
  }
  const auto* const most = std::ranges::max_element(votes);
  return *most == 0 ? ',' : separators_by_rank[most - votes.data()];
}

// Trimmed, without the empty cells at the end, and where blanks separate them without any.
std::span<const std::string_view> tidied(std::span<std::string_view> cells, char separator) {
  std::size_t kept = 0, filled = 0;
  for (const std::string_view cell : cells) {
    cells[kept] = trim(cell);
    if (!cells[kept].empty()) filled = kept + 1;
    if (filled > kept || separator != ' ') ++kept;
  }
  return cells.first(filled);
}

// Most lines are short and have no quote or comment, so their cells need no copy. Hands over rows up to the
// first line that is not so, or not all in the buffer. `width` becomes that of the last.
void read_plain_rows(LineReader& lines, char separator, const RowHandler& on_row, std::size_t& width) {
  std::array<std::string_view, 64> cells;
  for (;;) {
    const char* const line = lines.unread().data();  // A NUL follows the buffer.
    const char* at = line;
    std::size_t count = 0;
    bool is_tidy = true;
    for (const char* begin = at;; ++at) {
      if (*at > '#' && *at != separator) continue;
      if (*at == separator || *at == '\n' || (*at == '\r' && at[1] == '\n')) {
        is_tidy &= at != begin;
        cells[count++] = {begin, at};
        if (*at != separator) break;
        if (count == cells.size()) return;
        begin = at + 1;
      } else if (*at == ' ' || *at == '!' || (*at & 0x80) != 0) {
        is_tidy = false;
      } else {
        return;
      }
    }
    const std::span all(cells.data(), count);
    const std::span<const std::string_view> filled = is_tidy ? all : tidied(all, separator);
    if (filled.empty()) return;
    width = filled.size();
    on_row({lines.pass_line(at - line + (*at == '\r' ? 2 : 1)), filled, separator});
  }
}

char separator_of(LineReader& lines) {
  const std::string_view start = lines.unread();
  const bool declared = start.starts_with("sep=") && start.find_first_of("\r\n") == 5;
  return declared ? lines.next()->back() : likeliest_separator(start);
}

std::string text_format_name(char separator) {
  const std::size_t rank = separators_by_rank.find(separator);
  return (rank < separator_names.size() ? separator_names[rank] : std::string(1, separator)) +
         "-separated text";
}

}  // namespace

SheetRead read_delimited(const Input& file, const RowHandler& on_row, const RowHandler& on_comment) {
  LineReader lines(file);
  const char separator = separator_of(lines);
  SheetRead read{text_format_name(separator), separator};
  CellSplitter splitter(lines, separator);
  for (std::size_t width = 0;;) {
    read_plain_rows(lines, separator, on_row, width);
    const auto line = lines.next();
    if (!line) return read;
    const std::string_view content = trim(*line);
    Row row{lines.number(), {&content, 1}, separator};
    // A comment is not split, because it may hold a lone quote.
    if (!content.starts_with("# ") || content.starts_with("# of "))
      row.cells = tidied(splitter.split(without_end_comment(*line), width), separator);
    if (row.cells.empty()) {
      ++read.empty_rows;
    } else if (is_comment(row.cells)) {
      ++read.comments;
      if (on_comment) on_comment(row);
    } else {
      width = row.cells.size();
      on_row(row);
    }
  }
}

}  // namespace oddsmith::io
