#include "oddsmith/formula/maths.h"
#include "oddsmith/formula/syntax/parser.h"

namespace oddsmith::formula::syntax {

struct Parser::Operator {
  std::string_view text;
  Kind kind;
  int level;
};

const Parser::Operator* Parser::next_operator() const {
  static constexpr Operator all[] = {{"or", Kind::logical_or, or_level},
                                     {"and", Kind::logical_and, and_level},
                                     {"<", Kind::less, comparison_level},
                                     {"<=", Kind::less_equal, comparison_level},
                                     {">", Kind::greater, comparison_level},
                                     {">=", Kind::greater_equal, comparison_level},
                                     {"==", Kind::equal, comparison_level},
                                     {"!=", Kind::not_equal, comparison_level},
                                     {"+", Kind::add, sum_level},
                                     {"-", Kind::subtract, sum_level},
                                     {"*", Kind::multiply, product_level},
                                     {"/", Kind::divide, product_level}};
  const auto* op = std::ranges::find_if(all, [&](const Operator& o) { return next_.is(o.text); });
  return op == std::end(all) ? nullptr : op;
}

Expr Parser::whole_formula(Sort wanted) {
  const Token first = next_;
  Expr tree = expression(or_level).tree;
  expect_end();
  make_fit(tree, wanted, first);
  return tree;
}

void Parser::adopt(Parsed& parent, Parsed child) const {
  const Kind kind = parent.tree.kind;
  if ((kind >= Kind::logical_or && kind <= Kind::logical_not) ||
      (kind == Kind::if_else && parent.tree.args.empty()))
    check_truth(child.tree, next_);
  parent.depth = std::max(parent.depth, child.depth + 1);
  if (parent.depth > max_depth) fail_too_deep();
  parent.tree.args.push_back(std::move(child.tree));
}

Parsed Parser::applied(Kind kind, Parsed first) const {
  Parsed result{{.kind = kind}};
  adopt(result, std::move(first));
  return result;
}

Parsed Parser::applied(Kind kind, Parsed first, Parsed second) const {
  Parsed result = applied(kind, std::move(first));
  adopt(result, std::move(second));
  return result;
}

// `group`, then the next operators of one level with their operands.
Parsed Parser::extended(Parsed group, int level) {
  int count = 0;
  for (const Operator* op = next_operator(); op != nullptr && op->level == level; op = next_operator()) {
    if (++count > row_group && op->kind != Kind::divide) break;
    if (count > 1 && level == comparison_level)
      fail(next_, "comparisons do not chain; write 'a < b and b < c'");
    const Token sign = advance();
    if (op->kind == Kind::multiply && next_.is("*")) fail(next_, "for a power, write pow(x, y)");
    group = applied(op->kind, std::move(group), expression(level + 1));
    if (is_comparison(op->kind)) match_sides(group.tree.args[0], group.tree.args[1], sign);
  }
  return group;
}

Parsed Parser::row(Parsed first, int level) {
  constexpr int max_row = 50'000;
  Parsed whole = extended(std::move(first), level);
  int groups = 1;
  for (const Operator* op = next_operator(); op != nullptr && op->level == level; op = next_operator()) {
    if (++groups * row_group > max_row + row_group)
      fail(next_, fmt::format("over the limit of {} terms in a row", max_row));
    advance();
    const bool subtracts = op->kind == Kind::subtract;
    Parsed next = expression(level + 1);
    if (subtracts) next = applied(Kind::negate, std::move(next));
    whole = applied(subtracts ? Kind::add : op->kind, std::move(whole), extended(std::move(next), level));
  }
  return whole;
}

Parsed Parser::expression(int lowest) {
  if (++nesting_ > max_depth) fail_too_deep();
  Parsed left = lowest <= not_level && accept("not") ? applied(Kind::logical_not, expression(not_level))
                : accept("-")                        ? applied(Kind::negate, expression(sign_level))
                : accept("+")                        ? expression(sign_level)
                                                     : operand();
  for (const Operator* op = next_operator(); op != nullptr && op->level >= lowest; op = next_operator())
    left = row(std::move(left), op->level);
  --nesting_;
  return left;
}

Parsed Parser::operand() {
  if (is_expanding_) count_terms(1, next_);
  if (next_.type == Token::Type::number) return {Expr::of_number(advance().number)};
  if (next_.type == Token::Type::quoted_name && names_.values.size() > 0) return {listed_value(advance())};
  if (accept("(")) {
    Parsed inner = expression(or_level);
    expect(")");
    return inner;
  }
  if (next_.type != Token::Type::name || next_.is("and") || next_.is("or") || next_.is("not"))
    fail_expecting("a value");
  const Token name = advance();
  return accept("(") ? call(name) : named_value(name);
}

}  // namespace oddsmith::formula::syntax
