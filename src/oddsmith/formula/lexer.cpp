#include "oddsmith/formula/lexer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <functional>
#include <utility>

#include "oddsmith/base/from_chars.h"

namespace oddsmith::formula {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

// Longest first. The signs after the plain ones arrive with formulas pasted from a book or a word processor.
constexpr Spelling symbols[] = {
    {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"+=", "+="}, {"-=", "-="}, {"<", "<"},
    {">", ">"},   {"=", "="},   {"+", "+"},   {"-", "-"},   {"*", "*"},   {"/", "/"},   {"(", "("},
    {")", ")"},   {"[", "["},   {"]", "]"},   {",", ","},   {":", ":"},   {"−", "-"},   {"–", "-"},
    {"×", "*"},   {"÷", "/"},   {"≤", "<="},  {"≥", ">="},  {"≠", "!="}};

constexpr Spelling advice[] = {{"&", "write 'and'"},
                               {"|", "write 'or'"},
                               {"!", "write 'not'"},
                               {"^", "write pow(x, y)"},
                               {"%", "write a share as a number, such as 0.25"},
                               {"?", "write if(condition, a, b)"}};

constexpr std::string_view blanks[] = {" ", "\t", "\r", "\n", "\u00a0"};

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

std::size_t character_length(std::string_view text) {
  return std::find_if_not(text.begin() + 1, text.end(), continues_character) - text.begin();
}

// Beyond ASCII, everything is a letter but the blocks of punctuation and signs.
bool starts_with_letter_or_digit(std::string_view text) {
  const auto first = static_cast<unsigned char>(text.front());
  if (first < 0x80) return std::isalnum(first) != 0 || first == '_';
  const std::string_view character = text.substr(0, character_length(text));
  return character > "\u00bf" && character != "×" && character != "÷" &&
         (character < "\u2000" || character > "\u2bff") && (character < "\u3000" || character > "\u3003");
}

std::size_t name_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() && starts_with_letter_or_digit(text.substr(length))) {
    length += character_length(text.substr(length));
  }
  return length;
}

std::string marked_place(std::string_view formula, std::size_t offset, std::size_t length) {
  constexpr std::size_t reach = 60;
  std::size_t begin = offset > reach ? offset - reach : 0;
  std::size_t end = std::min(formula.size(), offset + reach);
  while (begin < offset && continues_character(formula[begin])) ++begin;
  while (end < formula.size() && continues_character(formula[end])) ++end;
  const auto characters = [&](std::size_t from, std::size_t to) {
    return std::ranges::count_if(formula.substr(from, to - from), std::not_fn(continues_character));
  };
  std::string shown(formula.substr(begin, end - begin));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, ' ');
  const std::string_view lead = begin > 0 ? "..." : "";
  return fmt::format(
      "    {}{}{}\n    {}{}", lead, shown, end < formula.size() ? "..." : "",
      std::string(lead.size() + characters(begin, offset), ' '),
      std::string(std::max<std::ptrdiff_t>(1, characters(offset, std::min(end, offset + length))), '^'));
}

}  // namespace

FormulaError::FormulaError(std::string_view cause, std::string_view text, std::size_t at, std::size_t size)
    : DetailedError(std::string(cause), marked_place(text, at, size)),
      formula(text),
      offset(at),
      length(size) {}

Token Lexer::take(Token::Type type, std::size_t length, std::string_view text) {
  const Token token{.type = type, .text = text, .offset = offset_, .length = length};
  offset_ += length;
  return token;
}

Token Lexer::number_or_name(std::string_view rest) {
  const std::size_t letters = name_length(rest);
  double value = 0;
  const auto [end, error] = from_chars(rest.data(), rest.data() + rest.size(), value);
  const std::size_t digits = end - rest.data();
  const bool starts_like_number = rest[0] == '.' || (rest[0] >= '0' && rest[0] <= '9');
  if (!starts_like_number || letters > digits)
    return take(Token::Type::name, letters, rest.substr(0, letters));
  if (digits == 0)
    throw FormulaError("unexpected '.'; an actor's variable is written temper[self]", text_, offset_, 1);
  if (error != std::errc{} || std::isinf(static_cast<float>(value))) {
    throw FormulaError("this number does not fit a 32-bit float", text_, offset_, digits);
  }
  Token token = take(Token::Type::number, digits, rest.substr(0, digits));
  token.number = value;
  return token;
}

Token Lexer::next() {
  std::string_view rest = text_.substr(offset_);
  const auto is_next = [&rest](std::string_view text) { return rest.starts_with(text); };
  for (const std::string_view* blank = nullptr;
       (blank = std::ranges::find_if(blanks, is_next)) != std::end(blanks);) {
    rest.remove_prefix(blank->size());
  }
  offset_ = text_.size() - rest.size();
  if (rest.empty()) return take(Token::Type::end, 0, "");
  if (rest[0] == '.' || starts_with_letter_or_digit(rest)) return number_or_name(rest);
  if (rest[0] == '\'' || rest[0] == '"') {
    const std::size_t close = rest.find(rest[0], 1);
    if (close == std::string_view::npos) throw FormulaError("this quote is never closed", text_, offset_, 1);
    return take(Token::Type::quoted_name, close + 1, rest.substr(1, close - 1));
  }
  if (const auto* symbol = std::ranges::find_if(symbols, is_next, &Spelling::first);
      symbol != std::end(symbols)) {
    return take(Token::Type::symbol, symbol->first.size(), symbol->second);
  }
  std::string cause = fmt::format("unexpected '{}'", rest.substr(0, character_length(rest)));
  if (const auto* hint = std::ranges::find_if(advice, is_next, &Spelling::first); hint != std::end(advice)) {
    cause += fmt::format("; {}", hint->second);
  }
  throw FormulaError(cause, text_, offset_, 1);
}

bool is_name(std::string_view text) {
  if (text.empty() || name_length(text) != text.size()) return false;
  return !is_number(text);
}

bool is_number(std::string_view text) {
  double ignored = 0;
  return !text.empty() && text[0] <= '9' &&
         from_chars(text.data(), text.data() + text.size(), ignored).ptr == text.data() + text.size();
}

bool is_keyword(std::string_view name) {
  static constexpr std::array keywords = {"and",    "or",     "not", "self",  "subject",
                                          "object", "target", "any", "events"};
  return std::ranges::find(keywords, name) != keywords.end();
}

}  // namespace oddsmith::formula
