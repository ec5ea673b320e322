// Names, indices and calls.
#include "oddsmith/formula/syntax/parser.h"

namespace oddsmith::formula::syntax {

Parsed Parser::named_value(const Token& name) {
  if (const Parsed* const part = bound(name)) return copy_of(*part, name);
  if (name.is("events")) return need_history(name), Parsed{{.kind = Kind::events}};
  if (const auto id = known_actor(name, false)) return {Expr::of_actor(*id)};
  if (const auto id = names_.constants.find(name.text)) return {{.kind = Kind::constant, .id = *id}};
  if (const auto id = names_.defined.find(name.text)) return defined_value(name, *id, false);
  if (names_.values.find(name.text)) return {listed_value(name)};
  if (!names_.variables.find(name.text)) {
    if (name.is("true") || name.is("false")) return {Expr::of_number(name.is("true") ? 1 : 0)};
    if (!names_.grows) fail(name, unknown_name("name", name.text, value_names()));
    if (name.text[0] >= '0' && name.text[0] <= '9') fail(name, "to multiply, write '*', as in 2 * anger");
  }
  return variable(name);
}

Parsed Parser::variable(const Token& name) {
  Parsed result{{.kind = Kind::variable, .id = names_.variables.add(name.text)}};
  if (accept("[")) {
    adopt(result, actor(false));
    if (accept(",")) adopt(result, actor(false));
    expect("]");
  }
  names_.arities.resize(names_.variables.size(), static_cast<int>(result.tree.args.size()));
  const std::size_t arity = names_.arities[result.tree.id];
  if (arity != result.tree.args.size()) {
    static constexpr std::string_view owners[] = {"the world", "an actor", "a pair"};
    static constexpr std::string_view indices[] = {"", "[self]", "[self, subject]"};
    fail(name, fmt::format("'{0}' belongs to {1}, so write it like {0}{2}", name.text, owners[arity],
                           indices[arity]));
  }
  if (arity > 0 && names_.actors.size() == 0 && !names_.grows)
    fail(name, fmt::format("'{}' belongs to actors, but the world has none", name.text));
  return result;
}

std::optional<int> Parser::known_actor(const Token& name, bool wildcard) const {
  const std::pair<int, bool> words[] = {{who::self, scope_.self},
                                        {who::subject, scope_.subject},
                                        {who::object, scope_.object},
                                        {who::target, scope_.target},
                                        {who::any, wildcard}};
  for (const auto& [id, in_scope] : words) {
    if (!name.is(actor_text(id, names_))) continue;
    if (in_scope) return id;
    if (id == who::target) fail(name, "'target' exists only in an option with 'among'");
    if (id == who::any)
      fail(name, "'any' can only stand in count(), happened() and since(), or as in any(x: knows[x])");
    fail(name, fmt::format("there is no '{}' at this point", name.text));
  }
  return names_.actors.find(name.text);
}

// A plain word costs no depth, so that an index never makes a formula too deep.
Parsed Parser::actor(bool wildcard) {
  if (next_.type != Token::Type::name) fail_expecting("an actor");
  const Token name = next_;
  const bool is_worked_out = bound(name) != nullptr || names_.variables.find(name.text) ||
                             names_.defined.find(name.text) || after_next().is("(");
  if (is_worked_out) {
    Parsed result = expression(sign_level);
    make_fit(result.tree, actor_sort, name);
    return result;
  }
  advance();
  if (const auto id = known_actor(name, wildcard)) return {Expr::of_actor(*id), 0};
  if (!names_.grows) fail(name, unknown_name("actor", name.text, actor_names()));
  return {Expr::of_actor(names_.actors.add(name.text)), 0};
}

int Parser::whole_actor() {
  const Token first = next_;
  const Expr named = actor(false).tree;
  expect_end();
  if (named.kind != Kind::actor) fail(first, "write an actor's name, or subject or object");
  return named.id;
}

int Parser::listed(Names& list, std::string_view kind, bool may_grow) {
  if (next_.type == Token::Type::symbol || next_.type == Token::Type::end)
    fail_expecting(fmt::format("a {}", kind));
  const Token name = advance();
  if (!may_grow && !list.find(name.text)) fail(name, unknown_name(kind, name.text, list.all()));
  return list.add(name.text);
}

Parsed Parser::call(const Token& name) {
  const auto function = std::ranges::find(functions(), name.text, &Function::name);
  const std::optional<int> defined = names_.defined.find(name.text);
  const bool is_plain = function != functions().end() || defined;
  if (const Group* const kind = group_called(name);
      kind != nullptr && (!is_plain || (next_.type == Token::Type::name && after_next().is(":"))))
    return group(name, *kind);
  if (!is_plain) fail_unknown_function(name);
  if (function == functions().end()) return defined_value(name, *defined, true);
  if (function->kind == Kind::draw) fail_misplaced_draw(name);
  Parsed result{{.kind = function->kind}};
  if (is_history(function->kind)) {
    result = history_call(name, *function);
  } else if (function->kind == Kind::is) {
    adopt(result, actor(false));
    expect(",");
    result.tree.id = listed(names_.tags, "tag", false);
  } else {
    for (bool more = !next_.is(")"); more; more = accept(",")) adopt(result, expression(or_level));
    if (!next_.is(")")) fail_expecting("',' or ')'");
    check_arguments(name, *function, result.tree);
  }
  if (is_random(function->kind)) result.tree.site = ++names_.draws;
  expect(")");
  return result;
}

void Parser::check_arguments(const Token& name, const Function& function, Expr& call) const {
  if (call.args.size() < function.fewest_args || call.args.size() > function.most_args)
    fail_arguments(name, function);
  if (function.most_args == 3 && call.args.size() == 2) call.args.push_back(Expr::of_number(0.5));
  if (call.kind == Kind::roll && call.args[0].number > max_dice)
    fail(name, fmt::format("over the limit of {} dice in one roll", max_dice));
}

Parsed Parser::history_call(const Token& name, const Function& function) {
  if (after_next().is(":")) fail(name, "this counts events; to count actors, write sum(x: condition)");
  Parsed result{{.kind = function.kind}};
  result.tree.id =
      !names_.verbs.find("any") && accept("any") ? who::any : listed(names_.verbs, "verb", names_.grows);
  if (accept(",")) {
    adopt(result, actor(true));
    if (!accept(",")) fail_arguments(name, function);
    adopt(result, actor(true));
  }
  result.tree.args.resize(2, Expr::of_actor(who::any));
  need_history(name);
  return result;
}

void Parser::need_history(const Token& name) const {
  if (!scope_.history) fail(name, "there is no history at this point");
}

void Parser::fail_arguments(const Token& name, const Function& function) const {
  fail(name, fmt::format("wrong number of arguments; write {}", function.form));
}

void Parser::fail_unknown_function(const Token& name) const {
  if (names_.variables.find(name.text))
    fail(name, fmt::format("'{}' is a variable; indices go in [ ]", name.text));
  std::vector<std::string> known = names_.defined.all();
  for (const Function& function : functions()) known.emplace_back(function.name);
  known.insert(known.end(), {"sum", "any", "all", "best"});
  fail(name, unknown_name("function", name.text, known));
}

std::vector<std::string> Parser::actor_names() const {
  std::vector<std::string> known = names_.actors.all();
  known.insert(known.end(), {"self", "subject", "object"});
  if (scope_.target) known.emplace_back("target");
  for (const auto& [name, part] : bound_) known.emplace_back(name);
  for (int id = 0; id < names_.variables.size(); ++id) {
    if (names_.sort_of(id) == actor_sort) known.push_back(names_.variables[id]);
  }
  return known;
}

std::vector<std::string> Parser::value_names() const {
  std::vector<std::string> known = names_.variables.all();
  for (const auto& more : {names_.constants.all(), names_.defined.all(), names_.values.all(), actor_names()})
    known.insert(known.end(), more.begin(), more.end());
  known.emplace_back("events");
  return known;
}

}  // namespace oddsmith::formula::syntax
