#include "oddsmith/io/sheet/delimited.h"

#include <csv.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"

namespace oddsmith::io {
namespace {

constexpr std::string_view separators_by_rank = "\t;,| ";

// Lines without their endings, which may be LF, CRLF or CR.
class LineReader {
 public:
  explicit LineReader(const Input& file) : file_(file) {
    refill();
    if (unread().starts_with("\xEF\xBB\xBF")) next_ = 3;
  }

  std::optional<std::string_view> next() {
    for (std::size_t length = 0;;) {
      const std::string_view text = unread();
      while (length < text.size() && text[length] != '\n' && text[length] != '\r') ++length;
      if (length > max_row_bytes) fail(number_ + 1, "the line is longer than the limit of 16 MiB");
      // A CR may be half of a CRLF, so the byte after it must be at hand.
      if (length + 1 >= text.size() && !ended_) {
        refill();
        continue;
      }
      if (text.empty()) return std::nullopt;
      const bool is_crlf = length + 1 < text.size() && text[length] == '\r' && text[length + 1] == '\n';
      pass_line(std::min(text.size(), length + (is_crlf ? 2 : 1)));
      return text.substr(0, length);
    }
  }

  // Returns its number.
  std::uint64_t pass_line(std::size_t bytes) { return next_ += bytes, ++number_; }
  std::string_view unread() const { return {buffer_.data() + next_, buffer_.size() - next_}; }
  std::uint64_t number() const { return number_; }

  [[noreturn]] void fail(std::uint64_t line, std::string_view cause) const {
    throw Error({file_.name, line}, std::string(cause));
  }

 private:
  void refill() {
    constexpr std::size_t piece = 1 << 16;
    buffer_.erase(0, next_);
    next_ = 0;
    const std::size_t kept = buffer_.size();
    buffer_.resize(kept + piece);
    buffer_.resize(kept + file_.read(buffer_.data() + kept, piece));
    ended_ = buffer_.size() < kept + piece;
    if (const std::size_t zero = buffer_.find('\0', kept); zero != std::string::npos) {
      fail(number_ + 1 + std::count(buffer_.data(), buffer_.data() + zero, '\n'),
           "this is UTF-16 or binary, not plain text; save it as CSV in UTF-8");
    }
  }

  const Input& file_;
  std::string buffer_;
  std::size_t next_ = 0;
  std::uint64_t number_ = 0;
  bool ended_ = false;
};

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
  bool quoted = false;
  char before = 0;
  for (const char c : line) {
    if (c == '"') quoted = !quoted;
    const std::size_t rank = separators_by_rank.find(c);
    const bool padding = c == '\t' && (before == ',' || before == ';');
    if (!quoted && !padding && rank < held.size()) held[rank] = true;
    before = c;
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

// Most lines are short and have no quote or comment, and libcsv would take longer to begin one than this
// takes to end it. Hands over rows up to the first line that is not so, or not all in the buffer.
void read_plain_rows(LineReader& lines, char separator, const RowHandler& on_row) {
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
    on_row({lines.pass_line(at - line + (*at == '\r' ? 2 : 1)), filled, separator});
  }
}

// Gathers libcsv's fields, so that no exception has to cross its C code.
class CellSplitter {
 public:
  explicit CellSplitter(char separator) : separator_(separator) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser_, 1 << 16);
  }
  CellSplitter(const CellSplitter&) = delete;
  CellSplitter& operator=(const CellSplitter&) = delete;
  ~CellSplitter() { csv_free(&parser_); }

  // Returns whether the row is whole; it is not while a quote is open.
  bool add_line(std::string_view line) {
    if (std::exchange(whole_, false)) fields_.clear();
    line_.assign(line).push_back('\n');
    if (separator_ == ' ') std::ranges::replace(line_, '\t', ' ');
    if (csv_parse(&parser_, line_.data(), line_.size(), on_field, on_row, this) != line_.size()) {
      throw std::bad_alloc();
    }
    return whole_;
  }

  std::span<const std::string_view> cells() {
    cells_.assign(fields_.begin(), fields_.end());
    return tidied(cells_, separator_);
  }

 private:
  static void on_field(void* field, std::size_t size, void* self) {
    static_cast<CellSplitter*>(self)->fields_.emplace_back(
        std::string_view(static_cast<const char*>(field), size));
  }
  static void on_row(int /*ending*/, void* self) { static_cast<CellSplitter*>(self)->whole_ = true; }

  csv_parser parser_{};
  char separator_;
  bool whole_ = true;
  std::string line_;
  std::vector<std::string> fields_;
  std::vector<std::string_view> cells_;
};

char separator_of(LineReader& lines) {
  const std::string_view start = lines.unread();
  const bool declared = start.starts_with("sep=") && start.find_first_of("\r\n") == 5;
  return declared ? lines.next()->back() : likeliest_separator(start);
}

}  // namespace

bool is_comment(std::span<const std::string_view> cells) {
  const std::string_view& first = cells.front();
  if (!first.starts_with('#')) return false;
  if (first.size() == 1) return cells.size() == 1;
  constexpr std::array<std::string_view, 6> errors = {"#N/A",    "#REF!",  "#VALUE!",
                                                      "#DIV/0!", "#NAME?", "#NUM!"};
  return !std::ranges::all_of(first.substr(1), is_digit) && std::ranges::count(errors, first) == 0;
}

RowsRead read_delimited(const Input& file, const RowHandler& on_row) {
  LineReader lines(file);
  RowsRead read{.separator = separator_of(lines)};
  CellSplitter splitter(read.separator);
  for (;;) {
    read_plain_rows(lines, read.separator, on_row);
    const auto line = lines.next();
    if (!line) return read;
    const std::string_view content = trim(*line);
    // Before libcsv sees it, because a comment may hold a lone quote.
    if (content.starts_with("# ")) {
      ++read.comments;
      continue;
    }
    if (content.empty()) {
      ++read.empty_rows;
      continue;
    }
    const std::uint64_t first_line = lines.number();
    std::size_t bytes = line->size();
    for (bool whole = splitter.add_line(without_end_comment(*line)); !whole;) {
      const auto more = lines.next();
      if (more) bytes += more->size() + 1;
      if (!more || bytes > max_row_bytes) lines.fail(first_line, "a quote opens here and is never closed");
      whole = splitter.add_line(*more);
    }
    const auto cells = splitter.cells();
    if (cells.empty()) {
      ++read.empty_rows;
    } else if (is_comment(cells)) {
      ++read.comments;
    } else {
      on_row({first_line, cells, read.separator});
    }
  }
}

}  // namespace oddsmith::io
