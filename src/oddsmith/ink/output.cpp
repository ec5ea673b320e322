#include "oddsmith/ink/output.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "oddsmith/ink/limits.h"
#include "oddsmith/ink/value.h"

namespace oddsmith::ink {

std::string tidied(std::string_view text) {
  std::string tidy;
  bool owes_space = false;
  for (const char c : text) {
    if (c == ' ' || c == '\t') {
      owes_space = !tidy.empty() && tidy.back() != '\n';
      continue;
    }
    if (owes_space && c != '\n') tidy += ' ';
    owes_space = false;
    tidy += c;
  }
  return tidy;
}

// Line breaks at either end of a text become pieces of their own, which glue can remove.
void Output::write(std::string_view text) {
  if (level_.bytes > max_string_bytes) return;
  level_.bytes += text.size();
  constexpr std::string_view blanks = " \t\n";
  const std::string_view head = text.substr(0, text.find_first_not_of(blanks));
  if (const std::size_t first = head.find('\n'); first != head.npos) {
    if (first > 0) add(head.substr(0, first));
    add("\n");
    text.remove_prefix(head.rfind('\n') + 1);
    if (text.empty()) return;
  }
  const std::size_t tail = text.find('\n', text.find_last_not_of(blanks) + 1);
  add(text.substr(0, tail));
  if (tail == text.npos) return;
  add("\n");
  if (!text.ends_with('\n')) add(text.substr(text.rfind('\n') + 1));
}

void Output::add(std::string_view text) {
  const bool is_blank = text.find_first_not_of(" \t") == text.npos;
  const Kind kind = text == "\n" ? Kind::newline : is_blank ? Kind::space : Kind::words;
  const bool starts_function =
      function_starts_.size() > level_.first_function && function_starts_.back() != has_spoken;
  if (kind == Kind::newline && (starts_function || level_.glues > 0 || !needs_newline())) return;
  if (kind == Kind::words) {
    if (level_.glues > 0) remove_glue();
    for (auto start = function_starts_.rbegin();
         starts_function && start != function_starts_.rend() && *start != has_spoken; ++start) {
      *start = has_spoken;
    }
  }
  // A loop may write nothing but space, and each line break looks back through it.
  const std::size_t first_own = std::max(level_.first_piece, starts_function ? function_starts_.back() : 0);
  if (kind == Kind::space && pieces_.size() > first_own && pieces_.back().kind == Kind::space) {
    pieces_.back().text += text;
  } else {
    pieces_.push_back({kind, std::string(text)});
  }
}

bool Output::needs_newline() const {
  bool has_text = false;
  for (std::size_t i = pieces_.size(); i-- > level_.first_piece;) {
    if (pieces_[i].kind == Kind::newline) return false;
    if (pieces_[i].kind == Kind::words || pieces_[i].is_command()) return true;
    has_text = has_text || pieces_[i].is_text();
  }
  return has_text;
}

void Output::remove_glue() {
  const auto first = pieces_.begin() + static_cast<std::ptrdiff_t>(level_.first_piece);
  auto from = pieces_.end();
  for (std::size_t left = level_.glues; left > 0 && from != first && !from[-1].is_command(); --from)
    left -= static_cast<std::size_t>(from[-1].kind == Kind::glue);
  const auto kept_end =
      std::remove_if(from, pieces_.end(), [](const Piece& piece) { return piece.kind == Kind::glue; });
  level_.glues -= pieces_.end() - kept_end;
  pieces_.erase(kept_end, pieces_.end());
}

void Output::remove_text_from(std::size_t first) {
  pieces_.erase(std::remove_if(pieces_.begin() + static_cast<std::ptrdiff_t>(first), pieces_.end(),
                               [](const Piece& piece) { return piece.is_text(); }),
                pieces_.end());
}

void Output::glue() {
  std::size_t first_newline = pieces_.size();
  for (std::size_t i = pieces_.size(); i-- > level_.first_piece;) {
    if (pieces_[i].kind == Kind::glue && i + 1 == pieces_.size()) return;
    if (pieces_[i].kind == Kind::words || pieces_[i].kind == Kind::glue || pieces_[i].is_command()) break;
    if (pieces_[i].kind == Kind::newline) first_newline = i;
  }
  remove_text_from(first_newline);
  pieces_.push_back({Kind::glue});
  ++level_.glues;
}

void Output::end_tag() {
  if (outer_levels_.empty()) return pieces_.push_back({Kind::tag_end});
  // A tag is no part of a string.
  for (bool is_start = false; !is_start && pieces_.size() > level_.first_piece; pieces_.pop_back()) {
    is_start = pieces_.back().kind == Kind::tag_start;
    level_.glues -= static_cast<std::size_t>(pieces_.back().kind == Kind::glue);
  }
}

void Output::leave_function() {
  if (function_starts_.size() <= level_.first_function) return;
  const std::size_t start =
      function_starts_.back() == has_spoken ? level_.first_piece : function_starts_.back();
  function_starts_.pop_back();
  std::size_t first_blank = pieces_.size();
  while (first_blank > start && pieces_[first_blank - 1].kind != Kind::words) --first_blank;
  remove_text_from(first_blank);
}

void Output::begin_string() {
  outer_levels_.push_back(level_);
  level_ = {pieces_.size(), function_starts_.size()};
}

std::string Output::end_string() {
  if (outer_levels_.empty()) throw Fault("a divert led into the middle of a string");
  std::string text;
  for (std::size_t i = level_.first_piece; i < pieces_.size(); ++i) {
    if (pieces_[i].is_text()) text += pieces_[i].text;
  }
  pieces_.resize(level_.first_piece, {Kind::glue});
  function_starts_.resize(level_.first_function);
  level_ = outer_levels_.back();
  outer_levels_.pop_back();
  return text;
}

std::vector<Line> Output::take_lines() {
  std::vector<Line> lines(1);
  bool is_in_tag = false;
  for (const Piece& piece : pieces_) {
    Line& line = lines.back();
    if (piece.kind == Kind::tag_start || piece.kind == Kind::whole_tag) line.tags.push_back(piece.text);
    if (piece.is_command()) is_in_tag = piece.kind == Kind::tag_start;
    if (!piece.is_text()) continue;
    (is_in_tag ? line.tags.back() : line.text) += piece.text;
    if (piece.kind == Kind::newline && !is_in_tag) lines.emplace_back();
  }
  for (Line& line : lines) {
    line.text = tidied(line.text);
    for (std::string& tag : line.tags) tag = tidied(tag);
    std::erase(line.tags, "");
  }
  if (lines.back().text.empty() && lines.back().tags.empty()) lines.pop_back();
  clear();
  return lines;
}

void Output::clear() {
  pieces_.clear();
  level_ = {};
  outer_levels_.clear();
  function_starts_.clear();
}

std::string Output::key() const {
  std::string key;
  for (const Piece& piece : pieces_)
    key += fmt::format("{}:{}:{}", static_cast<int>(piece.kind), piece.text.size(), piece.text);
  for (const Level& level : outer_levels_)
    key += fmt::format("({},{}", level.first_piece, level.first_function);
  return key + fmt::format("({},{};{}", level_.first_piece, level_.first_function,
                           fmt::join(function_starts_, ","));
}

}  // namespace oddsmith::ink
