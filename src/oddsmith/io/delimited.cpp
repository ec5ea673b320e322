#include "oddsmith/io/delimited.h"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <optional>
#include <stdexcept>
#include <vector>

#include "oddsmith/io/files.h"
#include "oddsmith/io/numbers.h"

namespace oddsmith::io {
namespace {

constexpr std::string_view separators_by_rank = "\t;,| ";

bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }

// Lines without their endings, which may be LF, CRLF or CR.
class LineReader {
 public:
  explicit LineReader(const std::string& path) : file_(path) {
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
      next_ += std::min(text.size(), length + (is_crlf ? 2 : 1));
      ++number_;
      return text.substr(0, length);
    }
  }

  std::string_view unread() const { return {buffer_.data() + next_, buffer_.size() - next_}; }
  std::uint64_t number() const { return number_; }

  [[noreturn]] void fail(std::uint64_t line, std::string_view cause) const {
    throw std::invalid_argument(fmt::format("{}:{}: {}", file_.name(), line, cause));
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

  InputFile file_;
  std::string buffer_;
  std::size_t next_ = 0;
  std::uint64_t number_ = 0;
  bool ended_ = false;
};

std::string_view without_end_comment(std::string_view line) {
  const std::size_t mark = line.find(" # ");
  if (mark == std::string_view::npos) return line;
  const std::string_view before = trim(line.substr(0, mark));
  const bool is_one =
      !before.empty() && is_ascii_digit(before.back()) && std::ranges::count(before, '"') % 2 == 0;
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
  held.back() =
      held.back() && std::ranges::count(held, true) == 1 && std::ranges::any_of(line, is_ascii_digit);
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
    if (whole_) {
      text_.clear();
      ends_.clear();
    }
    whole_ = false;
    line_.resize(line.size() + 1);
    *std::ranges::copy(line, line_.begin()).out = '\n';
    if (separator_ == ' ') std::ranges::replace(line_, '\t', ' ');
    if (csv_parse(&parser_, line_.data(), line_.size(), on_field, on_row, this) != line_.size()) {
      throw std::bad_alloc();
    }
    return whole_;
  }

  std::span<const std::string_view> cells() {
    cells_.clear();
    std::size_t begin = 0;
    for (const std::size_t end : ends_) {
      std::string_view cell(text_.data() + begin, end - begin);
      if (!cell.empty() && (cell.front() <= ' ' || cell.back() <= ' ')) cell = trim(cell);
      if (!cell.empty() || separator_ != ' ') cells_.emplace_back(cell.data(), cell.size());
      begin = end;
    }
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    return cells_;
  }

 private:
  static void on_field(void* field, std::size_t size, void* self) {
    auto& splitter = *static_cast<CellSplitter*>(self);
    // Byte by byte, because cells are too short to repay a call.
    for (const char c : std::string_view(static_cast<const char*>(field), size)) splitter.text_.push_back(c);
    splitter.ends_.push_back(splitter.text_.size());
  }
  static void on_row(int /*ending*/, void* self) { static_cast<CellSplitter*>(self)->whole_ = true; }

  csv_parser parser_{};
  char separator_;
  bool whole_ = true;
  std::vector<char> line_;
  std::vector<char> text_;
  std::vector<std::size_t> ends_;
  std::vector<std::string_view> cells_;
};

// A long log of dice repeats a few short lines, each of which need be split only once.
class KnownLines {
 public:
  // 0 if the line is not known.
  std::uint16_t id_of(std::string_view line) const {
    if (line.empty() || line.size() > sizeof(Key)) return 0;
    const Key key(line);
    return slots_[key.slot()].key == key ? key.slot() : 0;
  }

  std::span<const std::string_view> cells(std::uint16_t id) const { return slots_[id].cells; }

  // The first line to reach a slot keeps it, so a file whose lines all differ soon stops paying for copies.
  void remember(std::string_view line, std::span<const std::string_view> cells) {
    if (line.size() > sizeof(Key)) return;
    const Key key(line);
    Slot& slot = slots_[key.slot()];
    if (!slot.cells.empty()) return;
    Kept& kept = kept_.emplace_back();
    kept.texts.assign(cells.begin(), cells.end());
    kept.cells.assign(kept.texts.begin(), kept.texts.end());
    slot = {key, kept.cells};
  }

 private:
  // The bytes of a line, none of which is 0.
  struct Key {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    explicit Key(std::string_view line) {
      for (const unsigned char c : line) {
        high = high << 8 | low >> 56;
        low = low << 8 | c;
      }
    }
    bool operator==(const Key&) const = default;
    std::uint16_t slot() const {
      static_assert(line_ids == 1 + (1 << 12));
      return static_cast<std::uint16_t>(1 + ((low + 33 * high) * 0x9E3779B97F4A7C15 >> (64 - 12)));
    }
  };
  struct Slot {
    Key key{""};
    std::span<const std::string_view> cells;
  };
  struct Kept {
    std::vector<std::string> texts;
    std::vector<std::string_view> cells;
  };

  std::vector<Slot> slots_ = std::vector<Slot>(line_ids);
  std::deque<Kept> kept_;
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
  return !std::ranges::all_of(first.substr(1), is_ascii_digit) && std::ranges::count(errors, first) == 0;
}

RowsRead read_delimited(const std::string& path, const RowHandler& on_row) {
  LineReader lines(path);
  RowsRead read{.separator = separator_of(lines)};
  CellSplitter splitter(read.separator);
  KnownLines known;
  while (const auto line = lines.next()) {
    if (const std::uint16_t id = known.id_of(*line); id != 0) {
      on_row({lines.number(), known.cells(id), read.separator, id});
      continue;
    }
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
      if (lines.number() == first_line) known.remember(*line, cells);
      on_row({first_line, cells, read.separator});
    }
  }
  return read;
}

}  // namespace oddsmith::io
