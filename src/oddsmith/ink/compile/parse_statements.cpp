// Knots, stitches, and the lines in them.
#include <utility>

#include "oddsmith/base/numbers.h"
#include "oddsmith/ink/compile/parser.h"
#include "oddsmith/ink/limits.h"

namespace oddsmith::ink::compile {

using Kind = Node::Kind;

namespace {

bool has_call(const Node& node) {
  return node.kind == Kind::call || std::ranges::any_of(node.parts, has_call);
}

void append(Nodes& into, Nodes nodes) { std::ranges::move(nodes, std::back_inserter(into)); }

}  // namespace

Parser::Parser(std::string_view text, std::uint32_t first_spot, Problems& problems)
    : in_(text, first_spot), problems_(problems) {}

Parser::Nesting::Nesting(Parser& parser) : parser_(parser) {
  constexpr std::size_t most_readings = 30, allowance = 1'000'000;
  const bool is_tangled = parser.wasted_ > most_readings * parser.in_.size() + allowance;
  if (is_tangled || parser.depth_ == max_nesting) {
    parser.problems_.add(
        parser.in_.spot(),
        is_tangled
            ? "the braces and strings here are nested too deeply to read"
            : fmt::format("it is over the limit of {} braces and brackets within one another", max_nesting));
    parser.problems_.throw_if_any();
  }
  ++parser.depth_;
}

Flow Parser::file() {
  Flow story = {.spot = in_.spot()};
  statements(Level::top, story);
  if (!trim(in_.rest()).empty()) {
    problems_.warn(in_.spot(),
                   fmt::format("no line can begin with '{:.1}', so ink ignores the rest of this file",
                               trim(in_.rest())));
  }
  return story;
}

void Parser::statements(Level level, Flow& flow) {
  for (bool goes_on = true; goes_on;) {
    in_.take_blank_lines();
    if (in_.rest().empty() || ends_level(level)) return;
    const std::size_t start = in_.position;
    try {
      goes_on = attempt([&] { return statement(level, flow); });
    } catch (const SyntaxError& error) {
      problems_.add(error.spot, error.message);
      recover(start);
    }
  }
}

Nodes Parser::block() {
  const std::size_t start = in_.position;
  in_.take_spaces();
  if (in_.take_dash()) in_.fail("a gather cannot be inside { }, where each branch begins with just one dash");
  in_.position = start;
  Flow holder;
  statements(Level::block, holder);
  return std::move(holder.body);
}

// Passes the bad statement, and the rest of any block that it opens.
void Parser::recover(std::size_t start) {
  is_in_tag_ = is_in_string_ = is_in_choice_ = false;
  in_.position = start;
  for (std::ptrdiff_t open = 0;;) {
    const std::string_view line = in_.rest_of_line();
    const bool may_open = open > 0 || trim(line).ends_with(':') || trim(line).ends_with('{');
    open += may_open ? std::ranges::count(line, '{') - std::ranges::count(line, '}') : 0;
    in_.position += line.size();
    if (!in_.take("\n") || open <= 0 || heading_depth() > 0) return;
  }
}

// 2 before a knot's heading, 1 before a stitch's, and otherwise 0.
int Parser::heading_depth() {
  const std::size_t start = in_.position;
  in_.take_spaces();
  const std::size_t signs = in_.take_run_of("=").size();
  in_.take_spaces();
  const int depth = signs > 1 ? 2 : static_cast<int>(signs == 1 && !in_.take_identifier().empty());
  in_.position = start;
  return depth;
}

bool Parser::ends_level(Level level) {
  if (level == Level::top) return false;
  if (heading_depth() >= (level == Level::knot ? 2 : 1)) return true;
  const std::size_t start = in_.position;
  in_.take_spaces();
  const bool ends_block = level == Level::block && (in_.take_dash() || in_.take("}"));
  in_.position = start;
  return ends_block;
}

bool Parser::statement(Level level, Flow& flow) {
  in_.take_spaces();
  Nodes& body = flow.body;
  if (const int depth = heading_depth(); depth > 0) {
    Flow inner = flow_heading();
    statements(depth == 2 ? Level::knot : Level::stitch, inner);
    flow.inner.push_back(std::move(inner));
    return true;
  }
  if (Node found = level == Level::block ? Node() : gather()) {
    body.push_back(std::move(found));
    return true;
  }
  const Node line = node(Kind::line);
  if (Node arrows = diverts()) {
    body.push_back(line);
    append(body, std::move(arrows.parts));
  } else if (Node found = in_.at("*") || in_.at("+") ? choice() : declaration()) {
    body.push_back(std::move(found));
  } else {
    return logic_line(body) || text_line(body);
  }
  in_.expect_end_of_line();
  return true;
}

Flow Parser::flow_heading() {
  Flow flow = {.spot = in_.spot()};
  const bool is_knot = in_.take_run_of("=").size() > 1;
  in_.take_spaces();
  flow.is_function = in_.take_keyword("function");
  if (flow.is_function && !is_knot) in_.fail("a stitch cannot be a function; write === function name ===");
  flow.name = in_.expect_identifier(flow.is_function ? "the name of the function" : "the name of the knot");
  if (in_.at("(")) flow.parameters = parameters();
  in_.take_run_of("= \t");
  // The knot is kept, so that each divert to it is not a mistake too.
  try {
    in_.expect_end_of_line();
  } catch (const SyntaxError& error) {
    problems_.add(error.spot, error.message + "; a name is one word");
    in_.position += in_.rest_of_line().size();
  }
  return flow;
}

std::vector<Flow::Parameter> Parser::parameters() {
  std::vector<Flow::Parameter> found;
  in_.expect("(", "and the parameters");
  for (in_.take_spaces(); !in_.at(")"); in_.take_spaces()) {
    const bool is_ref = in_.take_keyword("ref");
    in_.take_spaces();
    in_.take("->");
    found.push_back({in_.expect_identifier("the name of a parameter"), is_ref});
    // ink passes over a second word.
    in_.take_identifier();
    in_.take_spaces();
    if (!in_.take(",")) break;
  }
  in_.expect(")", "after the parameters");
  return found;
}

std::string Parser::label() {
  const std::size_t start = in_.position;
  if (!in_.take("(")) return "";
  in_.take_spaces();
  const std::string name(in_.take_identifier());
  if (name.empty()) in_.position = start;
  if (!name.empty()) in_.expect(")", "after a label");
  return name;
}

Node Parser::gather() {
  Node found = node(Kind::gather);
  std::int32_t depth = 0;
  for (; in_.take_dash(); in_.take_spaces()) ++depth;
  if (depth == 0) return {};
  found.value = Value::of(depth);
  found.text = label();
  return found;
}

Node Parser::choice_condition() {
  Node all = node(Kind::group);
  while (in_.take("{")) {
    const bool is_first = all.parts.empty();
    all.parts.push_back(
        expected_expression("a condition; for other logic at the start of a choice, put '\\ ' before it"));
    if (!is_first) all.parts.push_back({Kind::operation, all.spot, "&&"});
    in_.expect("}", "after a choice's condition");
    in_.take_newline();
    in_.take_spaces();
  }
  return all.parts.empty() ? Node() : all;
}

Node Parser::choice() {
  Node found = node(Kind::choice);
  const std::string_view bullet = in_.at("*") ? "*" : "+";
  std::int32_t depth = 0;
  for (; in_.take(bullet); in_.take_spaces()) ++depth;
  found.value = Value::of(depth);
  found.text = label();
  in_.take_spaces();
  if (!found.text.empty()) in_.take_newline();
  Node test = choice_condition();
  in_.take_spaces();

  const bool was_in_choice = std::exchange(is_in_choice_, true);
  Node start = content(), own, rest;
  if (in_.take("[")) {
    end_tag(start);
    own = content();
    if (!in_.take("]")) in_.fail_expecting("']' after the choice's own text");
    end_tag(own);
    rest = content();
  }
  end_tag(rest ? rest : start);
  found.flags = (bullet == "*" ? flag::once : 0) | (start || own || rest ? 0 : flag::is_fallback);
  if (!rest) rest = node(Kind::group);
  append(rest.parts, diverts().parts);
  is_in_choice_ = was_in_choice;
  rest.parts.push_back(node(Kind::text, "\n"));
  for (Node* part : {&test, &start, &own, &rest}) found.parts.push_back(std::move(*part));
  return found;
}

bool Parser::logic_line(Nodes& into) {
  if (!in_.take("~")) return false;
  in_.take_spaces();
  into.push_back(node(Kind::line));
  into.push_back(logic());
  // A function may have written some words.
  if (has_call(into.back())) into.push_back(node(Kind::text, "\n"));
  in_.expect_end_of_line();
  return true;
}

Node Parser::logic() {
  Node found = node(Kind::return_value);
  if (in_.take_keyword("return")) {
    if (Node result = expression()) found.parts.push_back(std::move(result));
    return found;
  }
  const std::size_t start = in_.position;
  const bool is_temp = in_.take_keyword("temp");
  found.text =
      in_.expect_identifier(is_temp ? "the name of the temp" : "an assignment, a call or 'return' after '~'");
  found.kind = in_.at("+")   ? Kind::increase
               : in_.at("-") ? Kind::decrease
               : is_temp     ? Kind::declare_temp
                             : Kind::assign;
  if (in_.take("++") || in_.take("--")) {
    found.parts.push_back({Kind::literal, found.spot, "", {}, Value::of(1)});
  } else if (in_.take("+=") || in_.take("-=") || (!in_.at("==") && in_.take("="))) {
    found.parts.push_back(expected_expression("a value to assign"));
  } else {
    if (is_temp || !in_.at("(")) in_.fail_expecting(fmt::format("'=' after '{}'", found.text));
    in_.position = start;
    found.kind = Kind::discard;
    found.parts.push_back(primary());
  }
  return found;
}

bool Parser::text_line(Nodes& into) {
  const Node line = node(Kind::line);
  Node found = content();
  if (!found) return false;
  trim_end(found);
  end_tag(found);
  if (found.parts.empty() || found.parts.front().kind != Kind::tag_start)
    found.parts.push_back(node(Kind::text, "\n"));
  in_.expect_end_of_line();
  into.push_back(line);
  append(into, std::move(found.parts));
  return true;
}

}  // namespace oddsmith::ink::compile
