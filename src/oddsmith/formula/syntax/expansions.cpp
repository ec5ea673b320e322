// What stands for a longer formula: a definition, a group such as sum(x: ...), and an effect on each actor.
#include <fmt/ranges.h>

#include "oddsmith/formula/syntax/parser.h"

namespace oddsmith::formula::syntax {

struct Parser::Group {
  std::string_view name;
  Kind kind;
  bool is_row;  // of an operator, and not one call
};

const Parser::Group* Parser::group_called(const Token& name) {
  static constexpr Group all[] = {{"sum", Kind::add, true},         {"any", Kind::logical_or, true},
                                  {"all", Kind::logical_and, true}, {"min", Kind::min, false},
                                  {"max", Kind::max, false},        {"best", Kind::best, false}};
  const auto* found = std::ranges::find(all, name.text, &Group::name);
  return found == std::end(all) ? nullptr : found;
}

const Parsed* Parser::bound(const Token& name) const {
  const auto found =
      std::find_if(bound_.rbegin(), bound_.rend(), [&](const auto& entry) { return name.is(entry.first); });
  return found == bound_.rend() ? nullptr : &found->second;
}

void Parser::count_terms(std::size_t count, const Token& at) const {
  names_.expanded += count;
  if (names_.expanded > max_expanded)
    fail(at, fmt::format("written out, definitions and groups are over the limit of {} terms", max_expanded));
}

Parsed Parser::copy_of(const Parsed& part, const Token& at) const {
  count_terms(size_of(part.tree) - 1, at);
  return part;
}

Parsed Parser::defined_value(const Token& name, int id, bool has_brackets) {
  std::vector<Parsed> arguments;
  if (has_brackets) {
    for (bool more = !next_.is(")"); more; more = accept(",")) arguments.push_back(expression(or_level));
    if (!accept(")")) fail_expecting("',' or ')'");
  }
  const std::vector<std::string>& parameters = names_.definitions[id].parameters;
  if (arguments.size() != parameters.size()) {
    fail(name, fmt::format("wrong number of arguments; write {}{}", name.text,
                           parameters.empty() ? "" : fmt::format("({})", fmt::join(parameters, ", "))));
  }
  return body_of(name, id, std::move(arguments));
}

Parsed Parser::body_of(const Token& name, int id, std::vector<Parsed> arguments) {
  if (const auto first = std::ranges::find(within_, id); first != within_.end()) {
    std::string circle;
    for (const int link : std::span(first, within_.end())) circle += names_.defined[link] + " → ";
    fail(name, fmt::format("these definitions go in a circle: {}{}", circle, names_.defined[id]));
  }
  if (within_.size() == max_definition_depth)
    fail(name, fmt::format("over the limit of {} definitions within each other", max_definition_depth));
  const Definition& definition = names_.definitions[id];
  Parser inner(definition.text, names_, scope_);
  inner.nesting_ = nesting_;
  inner.within_ = within_;
  inner.within_.push_back(id);
  inner.is_expanding_ = true;
  inner.has_stand_ins_ = has_stand_ins_;
  for (std::size_t i = 0; i < arguments.size(); ++i)
    inner.bound_.emplace_back(definition.parameters[i], std::move(arguments[i]));
  Parsed body = inner.expression(or_level);
  inner.expect_end();
  return body;
}

void Parser::check_definition(int id) {
  has_stand_ins_ = true;
  body_of(next_, id, std::vector<Parsed>(names_.definitions[id].parameters.size()));
}

Token Parser::member_name() {
  if (next_.type != Token::Type::name) fail_expecting("a name for each actor, such as x");
  if (is_keyword(next_.text))
    fail(next_, fmt::format("'{}' has a meaning of its own; call each actor x, say", next_.text));
  if (names_.actors.size() == 0) fail(next_, "this goes over all actors, but the world has none");
  return advance();
}

// Reads what comes next once for each actor.
template <class Read>
auto Parser::for_each_actor(const Token& member, const Read& read) -> std::vector<decltype(read())> {
  const auto start = std::pair(lexer_, next_);
  const bool was_expanding = std::exchange(is_expanding_, true);
  std::vector<decltype(read())> parts;
  for (int actor = 0; actor < names_.actors.size(); ++actor) {
    std::tie(lexer_, next_) = start;
    bound_.emplace_back(member.text, Parsed{Expr::of_actor(actor), 0});
    parts.push_back(read());
    bound_.pop_back();
  }
  is_expanding_ = was_expanding;
  return parts;
}

Parsed Parser::group(const Token& name, const Group& kind) {
  if (next_.type != Token::Type::name || !after_next().is(":")) {
    if (names_.variables.find(name.text)) fail_unknown_function(name);
    if (after_next().is("if"))
      fail(after_next(), "put the condition after the ':', as in sum(x: if(knows[x], scorn[x], 0))");
    fail(name, fmt::format("{0} goes over all actors; write it like {0}(x: trust[self, x])", name.text));
  }
  const Token member = member_name();
  advance();
  std::vector<Parsed> parts = for_each_actor(member, [this] { return expression(or_level); });
  expect(")");
  if (!kind.is_row) {
    Parsed call{{.kind = kind.kind}};
    for (Parsed& part : parts) adopt(call, std::move(part));
    return call;
  }
  // Even of one actor, `any` is 0 or 1 and `sum` is an amount.
  if (parts.size() == 1) parts.push_back({Expr::of_number(kind.kind == Kind::logical_and ? 1 : 0)});
  std::optional<Parsed> whole;
  for (std::size_t i = 0; i < parts.size();) {
    Parsed some = std::move(parts[i++]);
    for (int count = 0; count < row_group && i < parts.size(); ++count)
      some = applied(kind.kind, std::move(some), std::move(parts[i++]));
    whole = whole ? applied(kind.kind, *std::move(whole), std::move(some)) : std::move(some);
  }
  return std::move(whole).value();
}

// After `for x`.
std::vector<Assignment> Parser::effect_on_one() {
  const Token first = next_;
  std::optional<Expr> condition;
  if (accept("if")) {
    condition = expression(or_level).tree;
    make_fit(*condition, truth_sort, first);
  }
  if (!accept(":")) fail_expecting("':', as in 'for x if knows[x]: scorn[x] += 0.1'");
  if (condition && starts_effect_on_each())
    fail(first, "only the last 'for' can have an 'if'; move the condition there");
  if (++nesting_ > max_depth) fail_too_deep();
  std::vector<Assignment> effects = whole_effect();
  --nesting_;
  if (condition) effects[0].when = std::move(condition);
  return effects;
}

std::vector<Assignment> Parser::effect_on_each() {
  advance();
  std::vector<Assignment> all;
  for (std::vector<Assignment>& own : for_each_actor(member_name(), [this] { return effect_on_one(); }))
    std::ranges::move(own, std::back_inserter(all));
  return all;
}

}  // namespace oddsmith::formula::syntax
