#include "oddsmith/formula/parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "oddsmith/formula/lexer.h"

namespace oddsmith::formula {
namespace {

// Operators bind more tightly at a higher level.
enum Level : int { or_level, and_level, not_level, comparison_level, sum_level, product_level, sign_level };

struct Operator {
  std::string_view text;
  Kind kind;
  int level;
};

constexpr Operator binary_operators[] = {{"or", Kind::logical_or, or_level},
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

// Each operator in a row makes the tree one deeper, so a long row is bracketed in groups of this many.
constexpr int row_group = 256;
constexpr int max_row = 50'000;

struct Parsed {
  Expr tree;
  int depth = 1;
};

class Parser {
 public:
  Parser(std::string_view text, Vocabulary& names, const Scope& scope)
      : text_(text), lexer_(text), next_(lexer_.next()), names_(names), scope_(scope) {}

  Expr whole_formula() { return finished(expression(or_level).tree); }
  int whole_actor() { return finished(actor(false)).id; }

  Assignment whole_assignment() {
    const Token first = next_;
    Expr variable = operand().tree;
    if (variable.kind == Kind::constant)
      fail(first, fmt::format("'{}' is a constant; only --set can change it", first.text));
    if (variable.kind != Kind::variable) fail(first, "only a variable can be assigned to");
    const Token sign = advance();
    if (!sign.is("=") && !sign.is("+=") && !sign.is("-="))
      fail(sign, "expected '=', as in 'tension = tension + 1'");
    if (sign.is("=") && next_.is("draw") && Lexer(lexer_).next().is("(")) return {variable, whole_draw()};
    Expr value = whole_formula();
    if (sign.is("=")) return {std::move(variable), std::move(value)};
    return {variable,
            {.kind = sign.is("+=") ? Kind::add : Kind::subtract, .args = {variable, std::move(value)}}};
  }

 private:
  [[noreturn]] void fail(const Token& at, std::string_view cause) const {
    throw FormulaError(cause, text_, at.offset, at.length);
  }

  [[noreturn]] void fail_expecting(std::string_view wanted) const {
    if (next_.is("=")) fail(next_, "to compare, write '=='");
    if (next_.is("AND") || next_.is("OR")) fail(next_, "write 'and' and 'or' in lower case");
    if (next_.type == Token::Type::end) fail(next_, fmt::format("expected {}, but the formula ends", wanted));
    fail(next_, fmt::format("expected {}, not '{}'", wanted, next_.text.substr(0, 40)));
  }

  [[noreturn]] void fail_too_deep() const {
    fail(next_, fmt::format("the formula is nested more than {} deep", max_depth));
  }

  [[noreturn]] void fail_misplaced_draw(const Token& at) const {
    fail(at, "draw(bag) can only be the whole right side of an effect");
  }

  Token advance() { return std::exchange(next_, lexer_.next()); }

  bool accept(std::string_view word) { return next_.is(word) && (advance(), true); }

  void expect(std::string_view word) {
    if (!accept(word)) fail_expecting(fmt::format("'{}'", word));
  }

  Expr finished(Expr tree) const {
    if (next_.type != Token::Type::end) fail_expecting("an operator or the end");
    return tree;
  }

  void adopt(Parsed& parent, Parsed child) const {
    parent.depth = std::max(parent.depth, child.depth + 1);
    if (parent.depth > max_depth) fail_too_deep();
    parent.tree.args.push_back(std::move(child.tree));
  }

  Parsed applied(Kind kind, Parsed first) const {
    Parsed result{{.kind = kind}};
    adopt(result, std::move(first));
    return result;
  }

  Parsed applied(Kind kind, Parsed first, Parsed second) const {
    Parsed result = applied(kind, std::move(first));
    adopt(result, std::move(second));
    return result;
  }

  const Operator* next_operator() const {
    const auto* op =
        std::ranges::find_if(binary_operators, [&](const Operator& o) { return next_.is(o.text); });
    return op == std::end(binary_operators) ? nullptr : op;
  }

  // `group`, then the next operators of one level with their operands.
  Parsed extended(Parsed group, int level) {
    int count = 0;
    for (const Operator* op = next_operator(); op != nullptr && op->level == level; op = next_operator()) {
      if (++count > row_group && op->kind != Kind::divide) break;
      if (count > 1 && level == comparison_level)
        fail(next_, "comparisons do not chain; write 'a < b and b < c'");
      advance();
      if (op->kind == Kind::multiply && next_.is("*")) fail(next_, "for a power, write pow(x, y)");
      group = applied(op->kind, std::move(group), expression(level + 1));
    }
    return group;
  }

  Parsed row(Parsed first, int level) {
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

  Parsed expression(int lowest) {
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

  Parsed operand() {
    if (next_.type == Token::Type::number) return {Expr::of_number(advance().number)};
    if (accept("(")) {
      Parsed inner = expression(or_level);
      expect(")");
      return inner;
    }
    if (next_.type != Token::Type::name || next_.is("and") || next_.is("or") || next_.is("not")) {
      fail_expecting("a value");
    }
    const Token name = advance();
    return accept("(") ? call(name) : Parsed{named_value(name)};
  }

  Expr named_value(const Token& name) {
    if (name.is("events")) return needing_history(name, {.kind = Kind::events});
    if (const auto id = known_actor(name, false)) return Expr::of_actor(*id);
    if (const auto id = names_.constants.find(name.text)) return {.kind = Kind::constant, .id = *id};
    if (!names_.variables.find(name.text)) {
      if (name.is("true") || name.is("false")) return Expr::of_number(name.is("true") ? 1 : 0);
      if (!names_.grows) fail(name, unknown_name("name", name.text, value_names()));
      if (name.text[0] >= '0' && name.text[0] <= '9') fail(name, "to multiply, write '*', as in 2 * anger");
    }
    return variable(name);
  }

  Expr variable(const Token& name) {
    Expr result{.kind = Kind::variable, .id = names_.variables.add(name.text)};
    if (accept("[")) {
      result.args.push_back(actor(false));
      if (accept(",")) result.args.push_back(actor(false));
      expect("]");
    }
    names_.arities.resize(names_.variables.size(), static_cast<int>(result.args.size()));
    const std::size_t arity = names_.arities[result.id];
    if (arity != result.args.size()) {
      static constexpr std::string_view owners[] = {"the world", "an actor", "a pair"};
      static constexpr std::string_view indices[] = {"", "[self]", "[self, subject]"};
      fail(name, fmt::format("'{0}' belongs to {1}, so write it like {0}{2}", name.text, owners[arity],
                             indices[arity]));
    }
    if (arity > 0 && names_.actors.size() == 0 && !names_.grows) {
      fail(name, fmt::format("'{}' belongs to actors, but the world has none", name.text));
    }
    return result;
  }

  std::optional<int> known_actor(const Token& name, bool wildcard) const {
    const std::pair<int, bool> words[] = {{who::self, scope_.self},
                                          {who::subject, scope_.subject},
                                          {who::object, scope_.object},
                                          {who::target, scope_.target},
                                          {who::any, wildcard}};
    for (const auto& [id, in_scope] : words) {
      if (!name.is(actor_text(id, names_))) continue;
      if (in_scope) return id;
      if (id == who::target) fail(name, "'target' exists only in an option with 'among'");
      if (id == who::any) fail(name, "'any' can only stand in count(), happened() and since()");
      fail(name, fmt::format("there is no '{}' at this point", name.text));
    }
    return names_.actors.find(name.text);
  }

  Expr actor(bool wildcard) {
    if (next_.type != Token::Type::name) fail_expecting("an actor");
    const Token name = advance();
    if (const auto id = known_actor(name, wildcard)) return Expr::of_actor(*id);
    if (names_.grows && !names_.variables.find(name.text))
      return Expr::of_actor(names_.actors.add(name.text));
    fail(name, unknown_name("actor", name.text, actor_names()));
  }

  int listed(Names& list, std::string_view kind, bool may_grow) {
    if (next_.type == Token::Type::symbol || next_.type == Token::Type::end)
      fail_expecting(fmt::format("a {}", kind));
    const Token name = advance();
    if (!may_grow && !list.find(name.text)) fail(name, unknown_name(kind, name.text, list.all()));
    return list.add(name.text);
  }

  Parsed call(const Token& name) {
    const auto function = std::ranges::find(functions(), name.text, &Function::name);
    if (function == functions().end()) fail_unknown_function(name);
    if (function->kind == Kind::draw) fail_misplaced_draw(name);
    Parsed result{{.kind = function->kind}};
    if (is_history(function->kind)) {
      result.tree = needing_history(name, history_call(name, *function));
    } else if (function->kind == Kind::is) {
      result.tree.args.push_back(actor(false));
      expect(",");
      result.tree.id = listed(names_.tags, "tag", false);
    } else {
      for (bool more = !next_.is(")"); more; more = accept(",")) adopt(result, expression(or_level));
      if (!next_.is(")")) fail_expecting("',' or ')'");
      check_arguments(name, *function, result.tree);
    }
    expect(")");
    return result;
  }

  void check_arguments(const Token& name, const Function& function, Expr& call) const {
    if (call.args.size() < function.fewest_args || call.args.size() > function.most_args) {
      fail_arguments(name, function);
    }
    if (function.most_args == 3 && call.args.size() == 2) call.args.push_back(Expr::of_number(0.5));
    if (call.kind == Kind::roll && call.args[0].number > max_dice) {
      fail(name, fmt::format("over the limit of {} dice in one roll", max_dice));
    }
  }

  Expr history_call(const Token& name, const Function& function) {
    Expr result{.kind = function.kind, .args = {Expr::of_actor(who::any), Expr::of_actor(who::any)}};
    result.id =
        !names_.verbs.find("any") && accept("any") ? who::any : listed(names_.verbs, "verb", names_.grows);
    if (accept(",")) {
      result.args[0] = actor(true);
      if (!accept(",")) fail_arguments(name, function);
      result.args[1] = actor(true);
    }
    return result;
  }

  Expr whole_draw() {
    const Token name = advance();
    expect("(");
    const int bag = listed(names_.bags, "bag", false);
    expect(")");
    if (next_.type != Token::Type::end) fail_misplaced_draw(name);
    return {.kind = Kind::draw, .id = bag};
  }

  Expr needing_history(const Token& name, Expr tree) const {
    if (!scope_.history) fail(name, "there is no history at this point");
    return tree;
  }

  [[noreturn]] void fail_arguments(const Token& name, const Function& function) const {
    fail(name, fmt::format("wrong number of arguments; write {}", function.form));
  }

  [[noreturn]] void fail_unknown_function(const Token& name) const {
    if (names_.variables.find(name.text))
      fail(name, fmt::format("'{}' is a variable; indices go in [ ]", name.text));
    std::vector<std::string> known;
    for (const Function& function : functions()) known.emplace_back(function.name);
    fail(name, unknown_name("function", name.text, known));
  }

  std::vector<std::string> actor_names() const {
    std::vector<std::string> known = names_.actors.all();
    known.insert(known.end(), {"self", "subject", "object"});
    if (scope_.target) known.emplace_back("target");
    return known;
  }

  std::vector<std::string> value_names() const {
    std::vector<std::string> known = names_.variables.all();
    for (const auto& more : {names_.constants.all(), actor_names()})
      known.insert(known.end(), more.begin(), more.end());
    known.emplace_back("events");
    return known;
  }

  std::string_view text_;
  Lexer lexer_;
  Token next_;
  Vocabulary& names_;
  Scope scope_;
  int nesting_ = 0;
};

}  // namespace

Expr parse_formula(std::string_view text, Vocabulary& names, const Scope& scope) {
  return Parser(text, names, scope).whole_formula();
}

Assignment parse_assignment(std::string_view text, Vocabulary& names, const Scope& scope) {
  return Parser(text, names, scope).whole_assignment();
}

int parse_actor(std::string_view text, Vocabulary& names, const Scope& scope) {
  return Parser(text, names, scope).whole_actor();
}

}  // namespace oddsmith::formula
