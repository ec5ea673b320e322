// Reads dice expressions: terms joined by + and -, in any letter case, with blanks between the parts.
//
//   term = number ["*" number] | [count] "d" (sides | "F" | "%") [keep] ["*" number]
//   keep = ("k" | "kh" | "kl" | "dh" | "dl") [number]      keep or drop the highest or lowest; default 1
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "oddsmith/sampling/result.h"

namespace oddsmith {
namespace sampling {

inline constexpr std::int64_t max_dice = 1000;
inline constexpr std::int64_t max_dice_number = 1'000'000;

// factor × the sum of the kept dice, whose faces are numbered from 0.
struct DiceTerm {
  std::int64_t count = 1;
  std::int64_t sides = 6;
  std::int64_t kept = 1;
  bool keeps_lowest = false;
  std::int64_t factor = 1;
};

// The sum of the terms and the offset, which holds the constants and the dice's lowest faces.
struct DiceExpression {
  std::vector<DiceTerm> terms;
  std::int64_t offset = 0;
};

}  // namespace sampling

namespace detail {

class DiceReader {
 public:
  static constexpr std::size_t max_characters = 1000;

  explicit DiceReader(std::string_view text) : text_(text) {}

  sampling::Result<sampling::DiceExpression> read() {
    if (text_.size() > max_characters) return sampling::Error{"the dice are over 1,000 characters long"};
    do {
      const bool is_negative = take('-');
      if (!is_negative) take('+');
      read_term(is_negative ? -1 : 1);
    } while (!error_ && (next() == '+' || next() == '-'));
    if (next() == '!') fail("exploding dice are not supported");
    if (place_ < text_.size()) fail("expected + or -");
    if (error_) return *error_;
    return expression_;
  }

 private:
  void read_term(std::int64_t sign) {
    const auto leading = number();
    if (!take('d')) {
      if (!leading) return fail("expected a number or dice such as 2d6");
      expression_.offset += sign * *leading * multiplier();
      return;
    }
    sampling::DiceTerm term;
    term.count = leading.value_or(1);
    if (term.count < 1) return fail("there must be at least one die");
    dice_ += term.count;
    if (dice_ > sampling::max_dice) return fail("there are more than 1,000 dice");
    const bool is_fudge = take('f');
    term.sides = is_fudge ? 3 : take('%') ? 100 : number().value_or(0);
    if (term.sides < 1) return fail("expected 1 or more sides, F or %");
    read_keep(term);
    term.factor = sign * multiplier();
    expression_.offset += term.factor * term.kept * (is_fudge ? -1 : 1);
    expression_.terms.push_back(term);
  }

  void read_keep(sampling::DiceTerm& term) {
    term.kept = term.count;
    const bool drops = take('d');
    if (!drops && !take('k')) return;
    const bool lowest = take('l');
    if (!lowest && !take('h') && drops) return fail("expected dl or dh");
    const std::int64_t chosen = number().value_or(1);
    term.kept = drops ? term.count - chosen : chosen;
    term.keeps_lowest = lowest != drops;
    if (term.kept < 1 || term.kept > term.count) {
      term.kept = 0;
      fail("from 1 to " + std::to_string(term.count) + " dice must be kept");
    }
  }

  std::int64_t multiplier() {
    if (!take('*') && !take('x')) return 1;
    const std::int64_t value = number().value_or(0);
    if (value == 0 || next() == 'd')
      fail("dice can be multiplied only by a number above 0 that follows them");
    return value;
  }

  std::optional<std::int64_t> number() {
    if (!is_digit(next())) return std::nullopt;
    std::int64_t value = 0;
    for (; place_ < text_.size() && is_digit(text_[place_]); ++place_) {
      value = 10 * value + (text_[place_] - '0');
      if (value > sampling::max_dice_number) return fail("a number is over 1,000,000"), std::nullopt;
    }
    return value;
  }

  static bool is_digit(char c) { return c >= '0' && c <= '9'; }

  // The next character that is not a blank, in lower case; 0 at the end.
  char next() {
    while (place_ < text_.size() && (text_[place_] == ' ' || text_[place_] == '\t')) ++place_;
    const char c = place_ < text_.size() ? text_[place_] : '\0';
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }

  bool take(char wanted) {
    if (next() != wanted) return false;
    ++place_;
    return true;
  }

  void fail(const std::string& cause) {
    if (error_) return;
    error_ = {"dice '" + std::string(text_) + "', character " + std::to_string(place_ + 1) + ": " + cause};
  }

  std::string_view text_;
  std::size_t place_ = 0;
  std::int64_t dice_ = 0;
  sampling::DiceExpression expression_;
  std::optional<sampling::Error> error_;
};

}  // namespace detail
}  // namespace oddsmith
