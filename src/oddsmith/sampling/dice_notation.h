// Reads dice expressions, in any letter case, with blanks between the parts. A rulebook's − and × will do.
//
//   sum     = ["+" | "-"] product {("+" | "-") product}
//   product = factor {("*" | "x") factor}                        at most one factor holds dice
//   factor  = number | [count] "d" (sides | "(" sides ")" | "F" | "%") [keep] | "(" sum ")"
//   keep    = ("k" | "kh" | "kl" | "d" | "dl" | "dh") [number]   keep the highest, drop the lowest; default 1
//
// 3d6x6 and d66 mean one thing in books and another on virtual tabletops, and are refused.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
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
    DiceExpression expression = read_sum();
    if (next() == '!') fail("exploding dice are not supported");
    if (next() == 'r') fail("rerolls are not supported");
    if (place_ < text_.size()) fail("expected +, - or *");
    if (error_) return *error_;
    return expression;
  }

 private:
  using DiceExpression = sampling::DiceExpression;

  static constexpr int max_depth = 10;

  DiceExpression read_sum() {
    DiceExpression sum;
    for (int sign = take_sign().value_or(1); sign != 0 && !error_; sign = take_sign().value_or(0)) {
      DiceExpression product = read_product();
      multiply(product, sign);
      sum.terms.insert(sum.terms.end(), product.terms.begin(), product.terms.end());
      sum.offset += product.offset;
    }
    return sum;
  }

  DiceExpression read_product() {
    DiceExpression product = read_factor();
    while (!error_ && (take('*') || take('x') || take_symbol("\xC3\x97"))) {
      DiceExpression other = read_factor();
      if (product.terms.empty()) std::swap(product, other);
      if (!other.terms.empty()) fail("dice can be multiplied only by a number");
      multiply(product, other.offset);
    }
    return product;
  }

  DiceExpression read_factor() {
    if (take('(')) {
      if (++depth_ > max_depth) return fail("brackets are more than 10 deep"), DiceExpression{};
      DiceExpression inner = read_sum();
      if (!take(')')) fail("expected )");
      --depth_;
      return inner;
    }
    const auto leading = number();
    if (take('d')) return read_dice(leading.value_or(1));
    if (!leading) fail("expected a number or dice such as 2d6");
    return {{}, leading.value_or(0)};
  }

  DiceExpression read_dice(std::int64_t count) {
    sampling::DiceTerm term;
    term.count = count;
    if (count < 1) fail("there must be at least one die");
    dice_ += count;
    if (dice_ > sampling::max_dice) fail("there are more than 1,000 dice");
    const bool is_fudge = take('f');
    term.sides = is_fudge ? 3 : take('%') ? 100 : read_sides();
    if (term.sides < 1) fail("expected 1 or more sides, F or %");
    read_keep(term);
    refuse_explosion(term.sides);
    return {{term}, is_fudge ? -term.kept : term.kept};
  }

  std::int64_t read_sides() {
    const bool is_bracketed = take('(');
    const std::int64_t sides = number().value_or(0);
    if (is_bracketed && !take(')')) fail("expected )");
    const std::string digits = std::to_string(sides);
    const bool repeats_a_die = digits.size() > 1 &&
                               digits.find_first_not_of(digits[0]) == std::string::npos &&
                               (digits[0] == '4' || digits[0] == '6' || digits[0] == '8');
    if (repeats_a_die && !is_bracketed) {
      const std::string die = "d" + digits.substr(0, 1);
      std::string by_digits;
      for (std::size_t zeros = digits.size() - 1; zeros > 0; --zeros)
        by_digits += die + "*1" + std::string(zeros, '0') + "+";
      fail("d" + digits + " has two meanings. For a " + die +
           " for each digit, as in tens and units, write (" + by_digits + die +
           ") for each roll; for one die of " + digits + " sides, write d(" + digits + ")");
    }
    return sides;
  }

  // In Foundry, an x that touches the dice makes them explode on the face that follows it.
  void refuse_explosion(std::int64_t sides) {
    if (next() != 'x' || text_[place_ - 1] == ' ' || text_[place_ - 1] == '\t') return;
    const std::size_t mark = place_++;
    const bool touches = place_ < text_.size() && is_digit(text_[place_]);
    const std::int64_t face = number().value_or(0);
    const bool is_modifier = face == 0 && std::string_view("<>=o").find(next()) != std::string_view::npos;
    const bool is_bare = face == 0 && !touches && next() == '\0';
    place_ = mark;
    if (is_modifier || is_bare) fail("exploding dice are not supported");
    if (!touches || face < 1 || face > sides) return;
    const std::string shown = std::to_string(face);
    fail("x" + shown + " has two meanings. To multiply by " + shown + ", write *" + shown +
         "; exploding dice, where each " + shown + " adds a die, are not supported");
  }

  void read_keep(sampling::DiceTerm& term) {
    term.kept = term.count;
    const bool drops = take('d');
    if (!drops && !take('k')) return;
    const bool lowest = take('l') || (!take('h') && drops);
    const std::int64_t chosen = number().value_or(1);
    term.kept = drops ? term.count - chosen : chosen;
    term.keeps_lowest = lowest != drops;
    if (term.kept < 1 || term.kept > term.count) {
      fail("from 1 to " + std::to_string(term.count) + " dice must be kept");
    }
  }

  // The limits keep every total exact as a double.
  void multiply(DiceExpression& expression, std::int64_t times) {
    const auto scale = [&](std::int64_t& value, double limit, const char* fault) {
      if (std::fabs(static_cast<double>(value) * static_cast<double>(times)) > limit) return fail(fault);
      value *= times;
    };
    for (sampling::DiceTerm& term : expression.terms) {
      scale(term.factor, sampling::max_dice_number, "dice are multiplied by over 1,000,000");
    }
    scale(expression.offset, 1e12, "a product is over 1,000,000,000,000");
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

  bool take_symbol(std::string_view utf8) {
    if (next() == '\0' || text_.substr(place_, utf8.size()) != utf8) return false;
    place_ += utf8.size();
    return true;
  }

  // Books print a minus sign or an en dash.
  std::optional<int> take_sign() {
    if (take('+')) return 1;
    if (take('-') || take_symbol("\xE2\x88\x92") || take_symbol("\xE2\x80\x93")) return -1;
    return std::nullopt;
  }

  void fail(const std::string& cause) {
    if (error_) return;
    error_ = {"dice '" + std::string(text_) + "', character " + std::to_string(place_ + 1) + ": " + cause};
  }

  std::string_view text_;
  std::size_t place_ = 0;
  std::int64_t dice_ = 0;
  int depth_ = 0;
  std::optional<sampling::Error> error_;
};

}  // namespace detail
}  // namespace oddsmith
