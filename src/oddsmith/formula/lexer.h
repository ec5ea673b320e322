// Splits a formula's text into tokens.
#pragma once

#include <string_view>

#include "oddsmith/base/detailed_error.h"

namespace oddsmith::formula {

// A mistake in a formula. The message has the cause, then the formula with the place marked.
class FormulaError : public DetailedError {
 public:
  FormulaError(std::string_view cause, std::string_view text, std::size_t at, std::size_t size);

  // For an editor to mark.
  std::string formula;
  std::size_t offset, length;
};

struct Token {
  enum class Type { number, name, quoted_name, symbol, end };

  Type type = Type::end;
  std::string_view text;  // a symbol in its plain spelling; a quoted name without the quotes
  double number = 0;
  std::size_t offset = 0;
  std::size_t length = 0;

  bool is(std::string_view word) const { return type != Type::quoted_name && text == word; }
};

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  Token next();

 private:
  Token take(Token::Type type, std::size_t length, std::string_view text);
  Token number_or_name(std::string_view rest);

  std::string_view text_;
  std::size_t offset_ = 0;
};

// Letters of any script, digits and _, and not a number.
bool is_name(std::string_view text);

bool is_number(std::string_view text);

// Words of the formula language, which cannot name a variable, a constant or an actor.
bool is_keyword(std::string_view name);

}  // namespace oddsmith::formula
