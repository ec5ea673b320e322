#include "oddsmith/formula/syntax/parser.h"

namespace oddsmith::formula::syntax {

// No name ever follows a variable, so a variable may still be called `for`.
bool Parser::starts_effect_on_each() const {
  return next_.is("for") && after_next().type == Token::Type::name;
}

std::vector<Assignment> Parser::whole_effect() {
  if (starts_effect_on_each()) return effect_on_each();
  std::vector<Assignment> one;
  one.push_back(assignment());
  return one;
}

Assignment Parser::assignment() {
  const Token first = next_;
  Assignment result = {operand().tree};
  Expr& variable = result.variable;
  if (variable.kind == Kind::constant)
    fail(first, fmt::format("'{}' is a constant; only --set can change it", first.text));
  if (variable.kind != Kind::variable) fail(first, "only a variable can be assigned to");
  for (Expr& index : variable.args) {
    if (index.kind == Kind::actor) continue;
    const int stand_in = who::picked - static_cast<int>(result.whom.size());
    result.whom.push_back(std::exchange(index, Expr::of_actor(stand_in)));
  }

  const Token sign = advance();
  if (!sign.is("=") && !sign.is("+=") && !sign.is("-="))
    fail(sign, "expected '=', as in 'tension = tension + 1'");
  const Sort sort = names_.sort_of(variable.id);
  const Token start = next_;
  if (sign.is("=") && next_.is("draw") && after_next().is("(")) {
    result.value = whole_draw();
  } else if (sign.is("=")) {
    result.value = whole_formula(sort);
  } else {
    result.value = {.kind = sign.is("+=") ? Kind::add : Kind::subtract,
                    .args = {variable, whole_formula(amount_sort)}};
  }
  make_fit(result.value, sort, start);
  return result;
}

Expr Parser::whole_draw() {
  const Token name = advance();
  expect("(");
  const int bag = listed(names_.bags, "bag", false);
  expect(")");
  if (next_.type != Token::Type::end) fail_misplaced_draw(name);
  return {.kind = Kind::draw, .id = bag, .site = ++names_.draws};
}

void Parser::fail_misplaced_draw(const Token& at) const {
  fail(at, "draw(bag) can only be the whole right side of an effect");
}

}  // namespace oddsmith::formula::syntax
