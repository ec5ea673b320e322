// Text, logic lines, diverts, conditions and sequences.
#include "oddsmith/ink/compile/generator.h"

namespace oddsmith::ink::compile {

using Kind = Node::Kind;

void Generator::content(const Node& node, int into) {
  switch (node.kind) {
    case Kind::line: return mark_line(into, node);
    case Kind::group:
      for (const Node& part : node.parts) content(part, into);
      return;
    case Kind::text: return add(into, Op::text, node, tree_.heap.string(node.text).bits);
    case Kind::glue: return add(into, Op::glue, node);
    case Kind::tag_start: return add(into, Op::tag_start, node);
    case Kind::tag_end: return add(into, Op::tag_end, node);
    case Kind::print:
    case Kind::discard:
      add(into, Op::eval_start, node);
      expression(node.parts[0], into);
      add(into, node.kind == Kind::print ? Op::print : Op::pop, node);
      return add(into, Op::eval_end, node);
    case Kind::divert:
    case Kind::tunnel:
    case Kind::thread:
    case Kind::tunnel_return: return divert(node, into);
    case Kind::conditional: return conditional(node, into);
    case Kind::sequence: return sequence(node, into);
    case Kind::assign:
    case Kind::declare_temp:
    case Kind::increase:
    case Kind::decrease: return assignment(node, into);
    case Kind::return_value:
      if (!flow_->is_function)
        problems_.add(node.spot, "'return' can only be in a function: === function name ===");
      evaluate(node.parts.empty() ? Node{Kind::literal, node.spot, "", {}, {Type::nothing}} : node.parts[0],
               into);
      return add(into, Op::return_function, node);
    default: return;
  }
}

void Generator::assignment(const Node& node, int into) {
  if (!symbols_.is_variable(node.text, *flow_)) {
    if (!symbols_.constants.contains(node.text)) return refuse_unknown_variable(node);
    problems_.add(node.spot,
                  fmt::format("'{}' is a CONST, which cannot change; declare it with VAR", node.text));
  }
  if (node.kind == Kind::assign || node.kind == Kind::declare_temp) {
    evaluate(node.parts[0], into);
    return add_named(into, node.kind == Kind::assign ? Op::set : Op::declare_temp, node.text, node);
  }
  add(into, Op::eval_start, node);
  add_named(into, Op::get, node.text, node);
  expression(node.parts[0], into);
  add_operator(into, node.kind == Kind::increase ? "+" : "-", node);
  add_named(into, Op::set, node.text, node);
  add(into, Op::eval_end, node);
}

void Generator::divert(const Node& node, int into) {
  const bool is_return = node.kind == Kind::tunnel_return;
  if (flow_->is_function && !node.text.empty())
    problems_.add(node.spot, "a function cannot divert; it can only return");
  if (!is_return && (node.text == "END" || node.text == "DONE"))
    return add(into, node.text == "END" ? Op::end : Op::done, node);

  const std::string variable = node.text.substr(0, node.text.find('.'));
  const bool is_dynamic = symbols_.is_variable(variable, *flow_);
  constexpr Symbols::Target no_target = {-1};
  const auto [target, callee] =
      is_dynamic || node.text.empty() ? no_target : find_target(node).value_or(no_target);
  if (callee != nullptr && callee->is_function)
    problems_.add(node.spot, fmt::format("'{0}' is a function, so it must be called: ~ {0}()", node.text));
  if (target >= 0 && callee == nullptr && !node.parts.empty())
    problems_.add(node.spot, fmt::format("'{}' is a label, which takes no arguments", node.text));

  const bool has_values = is_return || !node.parts.empty();
  if (has_values) add(into, Op::eval_start, node);
  arguments(node, callee, into);
  if (is_return && is_dynamic) add_named(into, Op::get, variable, node);
  if (is_return && !is_dynamic)
    add_value(into, target >= 0 ? Value{Type::target, target} : Value{Type::nothing}, node);
  if (has_values) add(into, Op::eval_end, node);
  if (is_return) return add(into, Op::return_tunnel, node);

  const Op op = node.kind == Kind::thread ? Op::fork : node.kind == Kind::tunnel ? Op::tunnel : Op::jump;
  if (op == Op::fork) add(into, Op::nop, node);
  if (is_dynamic) add_named(into, op, variable, node);
  if (target >= 0) add(into, op, node, target);
}

void Generator::conditional(const Node& node, int into) {
  const Node& query = node.parts[0];
  if (query.kind == Kind::target)
    problems_.add(node.spot, "a divert target is no condition; leave out the '->'");
  if (query) evaluate(query, into);
  const int rejoin = anchor(node);
  for (const Node& each : std::span(node.parts).subspan(1)) branch(each, into, rejoin);
  if (query && node.parts[1].parts[0] && !node.parts.back().has(flag::is_else)) add(into, Op::pop, node);
  add_child(into, rejoin);
  add(into, Op::nop, node);
}

void Generator::branch(const Node& node, int into, int rejoin) {
  const int test = container(node), body = container(node, "b");
  if (const Node& own = node.parts[0]) {
    if (node.has(flag::matches_query)) add(test, Op::duplicate, node);
    add(test, Op::eval_start, node);
    expression(own, test);
    if (node.has(flag::matches_query)) add_operator(test, "==", node);
    add(test, Op::eval_end, node);
  }
  add(test, node.has(flag::is_else) ? Op::jump : Op::jump_if, node, body);
  if (node.has(flag::matches_query)) add(body, Op::pop, node);
  if (!node.has(flag::is_inline)) content({Kind::text, node.spot, "\n"}, body);
  sealed_weave(std::span(node.parts).subspan(1), body);
  add(body, Op::jump, node, rejoin);
  tree_.containers[test].branches.push_back(body);
  add_child(into, test);
}

// Leaves the number of the element to show, of `count`.
void Generator::sequence_index(const Node& node, int into, int count) {
  const bool stops = node.has(flag::stopping) || node.has(flag::once);
  add(into, Op::eval_start, node);
  add(into, Op::visit_index, node);
  if (stops || node.has(flag::cycle)) {
    add_value(into, Value::of(stops ? count - 1 : count), node);
    add_operator(into, stops ? "MIN" : "%", node);
  }
  if (node.has(flag::shuffle)) {
    // The element that it stops at is not shuffled.
    const int after = anchor(node);
    if (stops) {
      add(into, Op::duplicate, node);
      add_value(into, Value::of(count - 1), node);
      add_operator(into, "==", node);
      add(into, Op::jump_if, node, after);
    }
    add_value(into, Value::of(stops ? count - 1 : count), node);
    add(into, Op::shuffle, node);
    add_child(into, after);
    if (stops) add(into, Op::nop, node);
  }
  add(into, Op::eval_end, node);
}

void Generator::sequence(const Node& node, int into) {
  const int whole = container(node), rejoin = anchor(node);
  tree_.containers[whole].counts_at_start = true;
  // One that is shown once stops at an empty element.
  const int count = static_cast<int>(node.parts.size()) + (node.has(flag::once) ? 1 : 0);
  sequence_index(node, whole, count);
  for (int i = 0; i < count; ++i) {
    const int element = container(node, fmt::format("s{}", i));
    add(whole, Op::eval_start, node);
    add(whole, Op::duplicate, node);
    add_value(whole, Value::of(i), node);
    add_operator(whole, "==", node);
    add(whole, Op::eval_end, node);
    add(whole, Op::jump_if, node, element);
    add(element, Op::pop, node);
    if (i < std::ssize(node.parts)) sealed_weave(node.parts[i].parts, element);
    add(element, Op::jump, node, rejoin);
    tree_.containers[whole].branches.push_back(element);
  }
  add_child(whole, rejoin);
  add(whole, Op::nop, node);
  add_child(into, whole);
}

}  // namespace oddsmith::ink::compile
