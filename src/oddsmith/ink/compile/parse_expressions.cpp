// Expressions.
#include <array>
#include <utility>

#include "oddsmith/base/numbers.h"
#include "oddsmith/ink/compile/parser.h"

namespace oddsmith::ink::compile {

using Kind = Node::Kind;

namespace {

struct Infix {
  std::string_view spelling;
  int strength;
  std::string_view name = spelling;
};

// In ink each arithmetic operator binds more tightly than the one before, so 6 * 3 / 2 is 6 * (3 / 2).
constexpr std::array<Infix, 21> infixes = {
    {{"&&", 1}, {"||", 1},          {"and", 1, "&&"}, {"or", 1, "||"}, {"==", 2}, {">=", 2},
     {"<=", 2}, {"<", 2},           {">", 2},         {"!=", 2},       {"?", 3},  {"has", 3, "?"},
     {"!?", 3}, {"hasnt", 3, "!?"}, {"^", 3, "L^"},   {"+", 4},        {"-", 5},  {"*", 6},
     {"/", 7},  {"%", 8},           {"mod", 8, "%"}}};

const Infix* infix_at(std::string_view text) {
  if (text.starts_with("->") || text.starts_with("<>")) return nullptr;
  const auto found = std::ranges::find_if(infixes, [text](const Infix& infix) {
    if (!text.starts_with(infix.spelling)) return false;
    const std::string_view after = text.substr(infix.spelling.size());
    return infix.spelling[0] < 'a' || infix.spelling[0] > 'z' || after.starts_with(' ') ||
           after.starts_with('\t');
  });
  return found == infixes.end() ? nullptr : &*found;
}

// Adds to a group, so that a long sum is not a deep tree.
void extend(Node& expression, Node last) {
  if (expression.kind != Kind::group) {
    Node group = {Kind::group, expression.spot};
    group.parts.push_back(std::move(expression));
    expression = std::move(group);
  }
  expression.parts.push_back(std::move(last));
}

}  // namespace

bool is_reserved(std::string_view name) {
  constexpr std::array words = {"true", "false", "not",  "return", "else",
                                "VAR",  "CONST", "temp", "LIST",   "function"};
  return std::ranges::find(words, name) != words.end();
}

Node Parser::lone_expression() {
  try {
    Node found = expected_expression("an ink expression");
    if (!in_.rest().empty()) in_.fail_expecting("an operator");
    return found;
  } catch (const SyntaxError& error) {
    problems_.add(error.spot, error.message);
    return {};
  }
}

Node Parser::expected_expression(std::string_view what) {
  Node found = expression();
  if (!found) in_.fail_expecting(what);
  return found;
}

Node Parser::expression(int weakest) {
  Node found = attempt([this] { return operand(); });
  while (found) {
    in_.take_spaces();
    const Infix* const infix = infix_at(in_.rest());
    if (infix == nullptr || infix->strength <= weakest) break;
    const bool is_negated = found.kind == Kind::group && found.parts.back().text == "!" &&
                            found.parts.back().kind == Kind::operation;
    in_.take(infix->spelling);
    Node right = expression(infix->strength);
    if (!right) in_.fail_expecting(fmt::format("a value after '{}'", infix->spelling));
    extend(found, std::move(right));
    extend(found, node(Kind::operation, std::string(infix->name)));
    found.parts.back().flags = static_cast<int>(is_negated);
  }
  return found;
}

Node Parser::operand() {
  const Nesting nesting(*this);
  in_.take_spaces();
  if (in_.take("->")) {
    Node found = destination(Kind::target);
    return in_.at("->") ? Node() : found;
  }
  const bool is_minus = in_.take("-");
  if (!is_minus && !in_.take("!") && !in_.take_keyword("not")) return primary();
  Node found = operand();
  if (found.kind != Kind::literal) {
    if (found) extend(found, node(Kind::operation, is_minus ? "_" : "!"));
  } else if (!is_minus) {
    found.value = Value::of(found.value.real() == 0);
  } else if (found.value.is_whole() || std::exchange(found.flags, 0) == flag::negates_to_whole) {
    found.value = Value::of(wrapped(-static_cast<std::int64_t>(found.value.number())));
  } else {
    found.value = Value::of(-found.value.real());
  }
  return found;
}

Node Parser::primary() {
  if (Node found = attempt([this] { return list(); })) return found;
  if (in_.take("(")) {
    Node found = expression();
    if (found) in_.expect(")", "to close the bracket");
    return found;
  }
  if (in_.at("\"")) return string();
  Node found = node(Kind::name, path());
  if (found.text.empty()) return number();
  if (found.text == "true" || found.text == "false")
    return {Kind::literal, found.spot, "", {}, Value::of(found.text == "true")};
  in_.take_spaces();
  if (std::optional<Nodes> given = found.text.find('.') == std::string::npos ? arguments() : std::nullopt)
    return {Kind::call, found.spot, std::move(found.text), *std::move(given)};
  return is_reserved(found.text) ? Node() : found;
}

// "knot.stitch"
std::string Parser::path() {
  std::string found(in_.take_identifier());
  while (!found.empty() && attempt([this] { return in_.take_spaces(), in_.take("."); })) {
    in_.take_spaces();
    const std::string_view next = in_.take_identifier();
    if (next.empty()) break;
    found.append(".").append(next);
  }
  return found;
}

Node Parser::list() {
  if (!in_.take("(")) return {};
  Node found = node(Kind::list);
  for (in_.take_spaces(); !in_.take(")"); in_.take_spaces()) {
    if (!found.parts.empty() && !in_.take(",")) return {};
    in_.take_spaces();
    const Node& item = found.parts.emplace_back(node(Kind::name, path()));
    if (item.text.empty() || is_reserved(item.text)) return {};
  }
  return found;
}

Node Parser::number() {
  constexpr std::size_t most_digits = 38;
  constexpr std::string_view digits = "0123456789";
  const std::string_view whole = in_.take_run_of(digits);
  if (whole.empty()) return {};
  Node found = node(Kind::literal);
  const bool is_float = in_.take(".");
  if (whole.size() > most_digits)
    in_.fail(fmt::format("a number may have at most {} digits before its point", most_digits));
  const double value =
      parse_number(fmt::format("{}.{:.40}0", whole, is_float ? in_.take_run_of(digits) : ""));
  found.value = is_float || value > INT32_MAX ? Value::of(static_cast<float>(value))
                                              : Value::of(static_cast<std::int32_t>(value));
  found.flags = !is_float && -value == INT32_MIN ? flag::negates_to_whole : 0;
  return found;
}

Node Parser::string() {
  Node found = node(Kind::string);
  in_.take("\"");
  is_in_string_ = true;
  found.parts = content().parts;
  if (!in_.take("\"")) in_.fail_expecting("'\"' to close the string");
  is_in_string_ = false;
  if (found.parts.empty()) found.parts.push_back(node(Kind::text));
  if (std::ranges::count(found.parts, Kind::divert, &Node::kind) > 0)
    in_.fail("a string cannot hold a divert");
  return found;
}

std::optional<Nodes> Parser::arguments() {
  if (!in_.take("(")) return std::nullopt;
  Nodes found;
  while (Node argument = expression()) {
    found.push_back(std::move(argument));
    if (!in_.take(",")) break;
  }
  in_.expect(")", "after the arguments");
  return found;
}

}  // namespace oddsmith::ink::compile
