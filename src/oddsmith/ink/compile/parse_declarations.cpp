// VAR, CONST, LIST, EXTERNAL, INCLUDE and TODO.
#include "oddsmith/base/numbers.h"
#include "oddsmith/ink/compile/parser.h"

namespace oddsmith::ink::compile {

using Kind = Node::Kind;

Node Parser::declaration() {
  if (in_.take_keyword("VAR")) return initial_value(Kind::global);
  if (in_.take_keyword("CONST")) return initial_value(Kind::constant);
  if (in_.take_keyword("LIST")) return list_definition();
  if (in_.take_keyword("EXTERNAL")) {
    Node found = node(Kind::external, in_.expect_identifier("the name of the external function"));
    found.value = Value::of(static_cast<std::int32_t>(parameters().size()));
    return found;
  }
  const bool is_include = in_.take("INCLUDE");
  if (!is_include && !in_.take_keyword("TODO")) return {};
  Node found = node(is_include ? Kind::include : Kind::group, std::string(trim(in_.rest_of_line())));
  if (is_include && found.text.empty()) in_.fail_expecting("the name of a file");
  in_.position += in_.rest_of_line().size();
  return found;
}

Node Parser::initial_value(Kind kind) {
  Node found = node(kind, in_.expect_identifier("a name"));
  in_.expect("=", "and a first value");
  const Node& value = found.parts.emplace_back(expected_expression("a first value"));
  if (in_.at(",")) in_.fail("a VAR holds one value; to define a list, write LIST");
  const bool is_plain =
      value.kind == Kind::literal || value.kind == Kind::target ||
      (value.kind == Kind::string && value.parts.size() == 1 && value.parts[0].kind == Kind::text);
  if (!is_plain && (kind == Kind::constant || (value.kind != Kind::name && value.kind != Kind::list))) {
    in_.fail(fmt::format("the first value of '{}' must be a number, a plain string{} or a divert target",
                         found.text, kind == Kind::global ? ", a CONST, a list" : ""));
  }
  return found;
}

Node Parser::list_definition() {
  Node found = node(Kind::list_definition, in_.expect_identifier("the name of the list"));
  in_.expect("=", "and the list's items");
  std::int32_t value = 1;
  for (bool has_more = true; has_more; value = wrapped(value + 1LL)) {
    in_.take_run_of(" \t\n");
    const bool is_bracketed = in_.take("(");
    Node item = node(Kind::literal, in_.expect_identifier("the name of an item"));
    const bool is_closed = is_bracketed && in_.take(")");
    in_.take_spaces();
    if (in_.take("=")) {
      in_.take_spaces();
      const int sign = in_.take("-") ? -1 : 1;
      in_.take_spaces();
      const Node given = number();
      if (given.value.type != Type::integer) in_.fail_expecting("a whole number for the item");
      value = sign * given.value.bits;
    }
    if (is_bracketed && !is_closed) in_.expect(")", "after the item");
    item.value = Value::of(value);
    item.flags = is_bracketed ? flag::starts_in_list : 0;
    found.parts.push_back(std::move(item));
    has_more = attempt([this] { return in_.take_run_of(" \t\n"), in_.take(","); });
  }
  return found;
}

}  // namespace oddsmith::ink::compile
