#include "oddsmith/formula/syntax/parser.h"

namespace oddsmith::formula::syntax {

void Parser::fail(const Token& at, std::string_view cause) const {
  const std::size_t own = has_stand_ins_ ? 1 : 0;
  if (within_.size() <= own) throw FormulaError(cause, text_, at.offset, at.length);
  throw FormulaError(fmt::format("in the definition of '{}': {}", names_.defined[within_.back()], cause),
                     text_, at.offset, at.length);
}

void Parser::fail_expecting(std::string_view wanted) const {
  if (next_.is("=")) fail(next_, "to compare, write '=='");
  if (next_.is("AND") || next_.is("OR")) fail(next_, "write 'and' and 'or' in lower case");
  if (next_.type == Token::Type::end) fail(next_, fmt::format("expected {}, but the formula ends", wanted));
  fail(next_, fmt::format("expected {}, not '{}'", wanted, next_.text.substr(0, 40)));
}

void Parser::fail_too_deep() const {
  fail(next_, fmt::format("the formula is nested more than {} deep", max_depth));
}

void Parser::expect(std::string_view word) {
  if (!accept(word)) fail_expecting(fmt::format("'{}'", word));
}

void Parser::expect_end() const {
  if (next_.type != Token::Type::end) fail_expecting("an operator or the end");
}

}  // namespace oddsmith::formula::syntax
