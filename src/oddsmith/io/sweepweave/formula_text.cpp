#include "oddsmith/io/sweepweave/formula_text.h"

#include <algorithm>

#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"
#include "oddsmith/formula/lexer.h"

namespace oddsmith::io::sweepweave {
namespace {

using formula::Expr;
using formula::Kind;

struct WrittenOperator {
  Kind kind;
  std::string_view sign;
  int tightness;
};

constexpr int comparing_tightness = 3;
constexpr WrittenOperator written_operators[] = {
    {Kind::logical_or, " or ", 0},    {Kind::logical_and, " and ", 1},
    {Kind::logical_not, "not ", 2},   {Kind::less, " < ", 3},
    {Kind::less_equal, " <= ", 3},    {Kind::greater, " > ", 3},
    {Kind::greater_equal, " >= ", 3}, {Kind::equal, " == ", 3},
    {Kind::not_equal, " != ", 3},     {Kind::add, " + ", 4},
    {Kind::subtract, " - ", 4},       {Kind::multiply, " * ", 5},
    {Kind::divide, " / ", 5},         {Kind::negate, "-", 6}};

std::string verb_in_formula(const std::string& verb) {
  if (formula::is_name(verb)) return verb;
  for (const char quote : {'\'', '"'}) {
    if (verb.find(quote) == std::string::npos) return quote + verb + quote;
  }
  throw Error("a formula cannot name {}, which has both kinds of quote", verb);
}

// `tightness` is the loosest operator that may stand here without brackets.
void append_formula(std::string& text, const Expr& node, const formula::Vocabulary& names, int tightness) {
  const auto* op = std::ranges::find(written_operators, node.kind, &WrittenOperator::kind);
  if (op != std::end(written_operators)) {
    if (op->tightness < tightness) text += '(';
    if (node.args.size() == 2)
      append_formula(text, node.args[0], names,
                     op->tightness + (op->tightness == comparing_tightness ? 1 : 0));
    text += op->sign;
    append_formula(text, node.args.back(), names, op->tightness + 1);
    if (op->tightness < tightness) text += ')';
  } else if (node.kind == Kind::number) {
    text += fmt::format("{}", as_typed(static_cast<float>(node.number)));
  } else if (node.kind <= Kind::events) {
    text += formula::term_text(node, names);
  } else {
    text += fmt::format("{}(",
                        std::ranges::find(formula::functions(), node.kind, &formula::Function::kind)->name);
    if (formula::is_history(node.kind)) text += verb_in_formula(names.verbs[node.id]);
    for (const Expr& arg : node.args) {
      if (&arg != node.args.data()) text += ", ";
      append_formula(text, arg, names, 0);
    }
    text += ')';
  }
}

}  // namespace

std::string formula_text(const Expr& tree, const formula::Vocabulary& names) {
  std::string text;
  append_formula(text, tree, names, 0);
  return text;
}

}  // namespace oddsmith::io::sweepweave
