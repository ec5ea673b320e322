#include "oddsmith/ink/compile/scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>

#include "oddsmith/base/numbers.h"

namespace oddsmith::ink::compile {
namespace {

// Their line breaks stay. To ink, /**/ is no comment.
std::string without_comments(std::string_view text) {
  std::string kept;
  kept.reserve(text.size());
  for (std::size_t slash = text.find('/'); slash != text.npos; slash = text.find('/')) {
    kept += text.substr(0, slash);
    text.remove_prefix(slash);
    std::size_t length = 1;
    if (text.starts_with("//")) {
      length = text.find('\n');
    } else if (text.starts_with("/*") && !text.starts_with("/**/")) {
      length = std::min(text.find("*/", 2), text.size()) + 2;
      kept.append(std::ranges::count(text.substr(0, length), '\n'), '\n');
    } else {
      kept += '/';
    }
    text.remove_prefix(std::min(length, text.size()));
  }
  return kept.append(text);
}

// The scripts that ink allows in names.
bool is_in_names(boost::locale::utf::code_point code) {
  constexpr std::array<std::pair<char32_t, char32_t>, 17> ranges = {{{'a', 'z'},
                                                                     {'A', 'Z'},
                                                                     {'_', '_'},
                                                                     {'0', '9'},
                                                                     {0x80, 0x24f},
                                                                     {0x370, 0x373},
                                                                     {0x376, 0x377},
                                                                     {0x386, 0x386},
                                                                     {0x388, 0x481},
                                                                     {0x48a, 0x4ff},
                                                                     {0x531, 0x556},
                                                                     {0x561, 0x587},
                                                                     {0x58f, 0x6ff},
                                                                     {0x3041, 0x3096},
                                                                     {0x30a0, 0x30fc},
                                                                     {0x4e00, 0x9fff},
                                                                     {0xac00, 0xd7af}}};
  return std::ranges::any_of(ranges,
                             [code](auto range) { return code >= range.first && code <= range.second; });
}

}  // namespace

Scanner::Scanner(std::string_view text, std::uint32_t first_spot)
    : text_(without_comments(text)), first_spot_(first_spot) {
  for (std::size_t end = text_.find('\n'); end != text_.npos; end = text_.find('\n', end + 1))
    line_ends_.push_back(end);
}

std::uint32_t Scanner::spot() const {
  return first_spot_ + (std::ranges::lower_bound(line_ends_, position) - line_ends_.begin());
}

bool Scanner::take(std::string_view word) {
  if (!at(word)) return false;
  position += word.size();
  return true;
}

std::string_view Scanner::take_run_of(std::string_view characters) {
  const std::string_view run = rest().substr(0, rest().find_first_not_of(characters));
  position += run.size();
  return run;
}

bool Scanner::take_spaces() {
  const std::size_t start = position;
  while (text_[position] == ' ' || text_[position] == '\t') ++position;
  return position > start;
}

bool Scanner::take_newline() {
  const std::size_t start = position;
  take_spaces();
  if (take("\n")) return true;
  position = start;
  return false;
}

bool Scanner::take_blank_lines() {
  const std::size_t start = position;
  while (take_newline()) {
  }
  return position > start;
}

bool Scanner::take_dash() { return !at("->") && take("-"); }

std::string_view Scanner::take_identifier() {
  const std::string_view text = rest();
  std::string_view name;
  for (auto next = text.begin(); is_in_names(boost::locale::utf::utf_traits<char>::decode(next, text.end()));)
    name = {text.begin(), next};
  if (std::ranges::all_of(name, is_digit)) return {};
  position += name.size();
  return name;
}

bool Scanner::take_keyword(std::string_view word) {
  const std::size_t start = position;
  if (at(word) && take_identifier() == word) return true;
  position = start;
  return false;
}

void Scanner::fail(std::string message) const { throw SyntaxError{spot(), std::move(message)}; }

void Scanner::fail_expecting(std::string_view what) const {
  const std::string_view seen = trim(rest_of_line());
  if (seen.empty()) fail(fmt::format("expected {} before the end of the line", what));
  fail(fmt::format("expected {}, but saw '{:.60}'", what, seen));
}

void Scanner::expect(std::string_view word, std::string_view what) {
  take_spaces();
  if (!take(word)) fail_expecting(fmt::format("'{}' {}", word, what));
}

std::string Scanner::expect_identifier(std::string_view what) {
  take_spaces();
  const std::string_view name = take_identifier();
  if (name.empty()) fail_expecting(what);
  take_spaces();
  return std::string(name);
}

void Scanner::expect_end_of_line() {
  take_spaces();
  if (!take("\n") && !rest().empty()) fail_expecting("the end of the line");
}

}  // namespace oddsmith::ink::compile
