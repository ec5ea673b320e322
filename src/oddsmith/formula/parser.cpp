#include "oddsmith/formula/parser.h"

#include "oddsmith/formula/syntax/parser.h"

namespace oddsmith::formula {

Expr parse_formula(std::string_view text, Vocabulary& names, const Scope& scope, Sort wanted) {
  return syntax::Parser(text, names, scope).whole_formula(wanted);
}

std::vector<Assignment> parse_effect(std::string_view text, Vocabulary& names, const Scope& scope) {
  return syntax::Parser(text, names, scope).whole_effect();
}

int parse_actor(std::string_view text, Vocabulary& names, const Scope& scope) {
  return syntax::Parser(text, names, scope).whole_actor();
}

void check_definition(int id, Vocabulary& names) {
  syntax::Parser("", names, {.target = true}).check_definition(id);
}

Sentence parse_sentence(std::string_view text, Vocabulary& names, const Scope& scope) {
  Sentence sentence;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_brace = text[i] == '{' || text[i] == '}';
    if (!is_brace || (i + 1 < text.size() && text[i + 1] == text[i])) {
      sentence.words.back() += text[i];
      i += is_brace ? 1 : 0;
      continue;
    }
    const std::size_t close = text.find('}', i);
    if (close == i || close == std::string_view::npos)
      throw FormulaError(fmt::format("this brace has no partner; to show one, write {0}{0}", text[i]), text,
                         i, 1);
    const Expr& blank =
        sentence.blanks.emplace_back(parse_formula(text.substr(i + 1, close - i - 1), names, scope));
    if (involves_chance(blank))
      throw FormulaError("a text only tells; make the draw in an effect, and show its variable", text, i,
                         close + 1 - i);
    sentence.words.emplace_back();
    i = close;
  }
  return sentence;
}

}  // namespace oddsmith::formula
