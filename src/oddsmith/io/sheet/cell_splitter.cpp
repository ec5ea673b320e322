#include "oddsmith/io/sheet/cell_splitter.h"

#include <algorithm>

#include "oddsmith/base/numbers.h"

namespace oddsmith::io {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

// A program that quotes every cell but doubles no quote writes "ruler 12"".
std::string_view without_careless_quotes(std::string_view cell) {
  const bool is_wrapped = cell.size() > 2 && cell.starts_with('"') && cell.ends_with('"');
  return is_wrapped && std::ranges::count(cell, '"') % 2 == 1 ? cell.substr(1, cell.size() - 2) : cell;
}

}  // namespace

std::size_t single_quote_in(std::string_view text, std::size_t from) {
  std::size_t at = text.find('"', from);
  while (at != nowhere && at + 1 < text.size() && text[at + 1] == '"') at = text.find('"', at + 2);
  return at;
}

std::span<std::string_view> CellSplitter::split(std::string_view line, std::size_t width) {
  row_.clear();
  texts_.clear();
  ends_.clear();
  append(line);
  for (std::size_t at = 0, end = 0; at <= row_.size(); at = end + 1) {
    while (row_[at] != separator_ && (row_[at] == ' ' || row_[at] == '\t')) ++at;
    end = row_[at] == '"' ? end_of_quoted(row_, at + 1) : nowhere;
    if (row_[at] == '"' && end == nowhere && take_rest_of_cell(at + 1, width))
      end = end_of_quoted(row_, at + 1);
    if (end == nowhere) {
      end = std::min(row_.find(separator_, at), row_.size());
      texts_ += without_careless_quotes(std::string_view(row_).substr(at, end - at));
    } else {
      const std::size_t close = row_.rfind('"', end);
      for (++at; at < close; at += row_[at] == '"' ? 2 : 1) texts_ += row_[at];
    }
    ends_.push_back(texts_.size());
  }
  cells_.clear();
  for (std::size_t begin = 0; const std::size_t end : ends_) {
    cells_.emplace_back(texts_.data() + begin, end - begin);
    begin = end;
  }
  return cells_;
}

void CellSplitter::append(std::string_view line) {
  const auto start = std::ssize(row_);
  row_ += line;
  if (separator_ == ' ') std::replace(row_.begin() + start, row_.end(), '\t', ' ');
}

// Where the cell ends whose quote opened before `from`, if the closing quote is the last thing in it.
std::size_t CellSplitter::end_of_quoted(std::string_view text, std::size_t from) const {
  std::size_t at = single_quote_in(text, from);
  if (at == nowhere) return nowhere;
  for (++at; at < text.size() && text[at] != separator_ && text[at] != '\n' && text[at] != '\r'; ++at) {
    if (text[at] != ' ' && text[at] != '\t') return nowhere;
  }
  return at;
}

// Adds the lines that an open quote encloses, if it does enclose any.
bool CellSplitter::take_rest_of_cell(std::size_t from, std::size_t width) {
  if (row_.size() > max_row_bytes || single_quote_in(row_, from) != nowhere) return false;
  const std::string_view ahead = lines_.ahead();
  const std::size_t end = end_of_quoted(ahead, 0);
  if (end == nowhere) return false;
  const std::size_t last = ahead.find_last_of("\r\n", end - 1) + 1;
  const std::string_view last_line = ahead.substr(last, ahead.find_first_of("\r\n", end) - last);
  // A first line that is short of cells needs the lines below it.
  const std::string_view first_line = std::string_view(row_).substr(row_.rfind('\n') + 1);
  if (numbers_in(first_line).size() >= width && are_rows(first_line, last_line, width)) return false;
  if (are_rows(ahead.substr(0, last), last_line, width)) return false;
  while (const auto line = lines_.next()) {
    row_ += '\n';
    append(*line);
    if (single_quote_in(*line, 0) != nowhere) break;
  }
  return true;
}

// Whether `last` and one of `lines` are alike as rows are: both have a number in the same column, or both
// have no number and the table's width.
bool CellSplitter::are_rows(std::string_view lines, std::string_view last, std::size_t width) const {
  const std::vector<bool> numbers = numbers_in(last);
  if (numbers.size() == 1 && width > 1) return false;
  for (std::size_t at = 0, end = 0; at < lines.size(); at = end + 1) {
    end = std::min(lines.find_first_of("\r\n", at), lines.size());
    const std::vector<bool> others = numbers_in(lines.substr(at, end - at));
    if (width > 1 && others.size() == width && others == numbers) return true;
    for (std::size_t i = 0; i < std::min(numbers.size(), others.size()); ++i) {
      if (numbers[i] && others[i]) return true;
    }
  }
  return false;
}

// For each cell, with quotes as text, whether it starts and ends as a number does.
std::vector<bool> CellSplitter::numbers_in(std::string_view line) const {
  std::vector<bool> numbers;
  for (std::size_t at = 0, end = 0; at <= line.size(); at = end + 1) {
    end = std::min(line.find(separator_, at), line.size());
    const std::string cell = lower_case(line.substr(at, end - at), " \t\"%");
    numbers.push_back(!cell.empty() && is_digit(cell.front()) && is_digit(cell.back()));
  }
  return numbers;
}

}  // namespace oddsmith::io
