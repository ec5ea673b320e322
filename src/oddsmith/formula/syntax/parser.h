// The parser's insides. Definitions and groups are written out here, so the rest knows only plain trees.
#pragma once

#include <optional>
#include <utility>

#include "oddsmith/formula/lexer.h"
#include "oddsmith/formula/parser.h"

namespace oddsmith::formula::syntax {

// Operators bind more tightly at a higher level.
enum Level : int { or_level, and_level, not_level, comparison_level, sum_level, product_level, sign_level };

// Each operator in a row makes the tree one deeper, so a long row is bracketed in groups of this many.
inline constexpr int row_group = 256;

struct Parsed {
  Expr tree;
  int depth = 1;
};

class Parser {
 public:
  Parser(std::string_view text, Vocabulary& names, const Scope& scope)
      : text_(text), lexer_(text), next_(lexer_.next()), names_(names), scope_(scope) {}

  Expr whole_formula(Sort wanted);
  std::vector<Assignment> whole_effect();
  int whole_actor();
  void check_definition(int id);

 private:
  struct Operator;
  struct Group;

  // tokens.cpp
  [[noreturn]] void fail(const Token& at, std::string_view cause) const;
  [[noreturn]] void fail_expecting(std::string_view wanted) const;
  [[noreturn]] void fail_too_deep() const;
  Token advance() { return std::exchange(next_, lexer_.next()); }
  Token after_next() const { return Lexer(lexer_).next(); }
  bool accept(std::string_view word) { return next_.is(word) && (advance(), true); }
  void expect(std::string_view word);
  void expect_end() const;

  // operators.cpp
  void adopt(Parsed& parent, Parsed child) const;
  Parsed applied(Kind kind, Parsed first) const;
  Parsed applied(Kind kind, Parsed first, Parsed second) const;
  const Operator* next_operator() const;
  Parsed extended(Parsed group, int level);
  Parsed row(Parsed first, int level);
  Parsed expression(int lowest);
  Parsed operand();

  // terms.cpp
  Parsed named_value(const Token& name);
  Parsed variable(const Token& name);
  std::optional<int> known_actor(const Token& name, bool wildcard) const;
  Parsed actor(bool wildcard);
  int listed(Names& list, std::string_view kind, bool may_grow);
  Parsed call(const Token& name);
  void check_arguments(const Token& name, const Function& function, Expr& call) const;
  Parsed history_call(const Token& name, const Function& function);
  void need_history(const Token& name) const;
  [[noreturn]] void fail_arguments(const Token& name, const Function& function) const;
  [[noreturn]] void fail_unknown_function(const Token& name) const;
  std::vector<std::string> actor_names() const;
  std::vector<std::string> value_names() const;

  // sorts.cpp
  Expr listed_value(const Token& name) const;
  void settle(Expr& tree, Sort sort, const Token& at) const;
  void match_sides(Expr& left, Expr& right, const Token& at) const;
  void check_truth(const Expr& condition, const Token& at) const;
  void make_fit(Expr& value, Sort wanted, const Token& at) const;
  std::string sort_text(Sort sort) const;

  // expansions.cpp
  const Parsed* bound(const Token& name) const;
  void count_terms(std::size_t count, const Token& at) const;
  Parsed copy_of(const Parsed& part, const Token& at) const;
  Parsed defined_value(const Token& name, int id, bool has_brackets);
  Parsed body_of(const Token& name, int id, std::vector<Parsed> arguments);
  Token member_name();
  template <class Read>
  auto for_each_actor(const Token& member, const Read& read) -> std::vector<decltype(read())>;
  static const Group* group_called(const Token& name);
  Parsed group(const Token& name, const Group& kind);
  std::vector<Assignment> effect_on_one();
  std::vector<Assignment> effect_on_each();

  // effects.cpp
  bool starts_effect_on_each() const;
  Assignment assignment();
  Expr whole_draw();
  [[noreturn]] void fail_misplaced_draw(const Token& at) const;

  std::string_view text_;
  Lexer lexer_;
  Token next_;
  Vocabulary& names_;
  Scope scope_;
  int nesting_ = 0;
  std::vector<std::pair<std::string_view, Parsed>> bound_;  // parameters and members, innermost last
  std::vector<int> within_;                                 // the definitions being read, outermost first
  bool is_expanding_ = false;
  bool has_stand_ins_ = false;  // for a definition's parameters, whose sorts are not known yet
};

}  // namespace oddsmith::formula::syntax
