// Expressions, and the names in them.
#include "oddsmith/ink/compile/generator.h"
#include "oddsmith/ink/operators.h"

namespace oddsmith::ink::compile {

using Kind = Node::Kind;

void Generator::evaluate(const Node& node, int into) {
  add(into, Op::eval_start, node);
  expression(node, into);
  add(into, Op::eval_end, node);
}

void Generator::expression(const Node& node, int into) {
  switch (node.kind) {
    case Kind::group:
      for (const Node& part : node.parts) expression(part, into);
      return;
    case Kind::literal: return add_value(into, node.value, node);
    case Kind::operation:
      if (node.text == "?" && node.flags != 0)
        problems_.add(node.spot, "'not' applies to the list here, not to the test; write not (list ? item)");
      return add_operator(into, node.text, node);
    case Kind::string:
      add(into, Op::begin_string, node);
      for (const Node& part : node.parts) content(part, into);
      return add(into, Op::end_string, node);
    case Kind::name: return name(node, into);
    case Kind::list: return list(node, into);
    case Kind::call: return call(node, into);
    case Kind::target:
      if (symbols_.is_variable(node.text, *flow_))
        return problems_.add(node.spot,
                             fmt::format("'{}' is a variable, so it takes no '->' here", node.text));
      if (const auto target = find_target(node)) add_value(into, {Type::target, target->container}, node);
      return;
    default: return;
  }
}

std::optional<Symbols::Target> Generator::find_target(const Node& node) {
  const std::optional<Symbols::Target> found = symbols_.target(node.text, *flow_);
  if (!found) {
    problems_.add(node.spot, unknown_name(node.kind == Kind::call ? "function" : "divert target", node.text,
                                          symbols_.target_names(*flow_, node.kind == Kind::call)));
  }
  return found;
}

void Generator::refuse_unknown_variable(const Node& node) {
  // Only where it is read could it be a visit count.
  std::vector<std::string> known =
      node.kind == Kind::name ? symbols_.target_names(*flow_) : std::vector<std::string>();
  known.insert(known.begin(), symbols_.global_names.begin(), symbols_.global_names.end());
  if (flow_ != symbols_.story) known.insert(known.begin(), flow_->temps.begin(), flow_->temps.end());
  for (const auto& [constant, value] : symbols_.constants) known.push_back(constant);
  for (std::size_t item = 0; item < tree_.catalogue->size(); ++item)
    known.push_back((*tree_.catalogue)[static_cast<ItemId>(item)].name);
  problems_.add(node.spot, unknown_name("variable", node.text, known));
}

std::optional<ItemId> Generator::list_item(const Node& node) {
  const Catalogue& catalogue = *tree_.catalogue;
  const std::vector<ItemId>& items = catalogue.named(node.text);
  if (items.size() > 1) {
    problems_.add(node.spot, fmt::format("'{0}' is in several lists; write {1}.{0} or {2}.{0}", node.text,
                                         catalogue.lists()[catalogue[items[0]].list],
                                         catalogue.lists()[catalogue[items[1]].list]));
  }
  return items.empty() ? std::nullopt : std::optional(items[0]);
}

void Generator::name(const Node& node, int into) {
  if (const auto constant = symbols_.constants.find(node.text); constant != symbols_.constants.end()) {
    // ink writes the value in its place, and a string takes three. Here it stays a name, so that it can be
    // set.
    const std::uint8_t width = constant->second.type == Type::string ? 3 : 1;
    return add(into, {.op = Op::get, .a = tree_.names.add(node.text), .width = width}, node);
  }
  if (!list_item(node)) {
    if (const auto target = symbols_.target(node.text, *flow_))
      return add(into, Op::visit_count, node, target->container);
    if (!symbols_.is_variable(node.text, *flow_)) refuse_unknown_variable(node);
  }
  add_named(into, Op::get, node.text, node);
}

void Generator::list(const Node& node, int into) {
  if (node.parts.size() == 1 && !list_item(node.parts[0])) return name(node.parts[0], into);
  std::vector<ItemId> items;
  std::set<ItemId> seen;
  for (const Node& part : node.parts) {
    const std::optional<ItemId> item = list_item(part);
    if (!item) problems_.add(part.spot, fmt::format("no list has an item named '{}'", part.text));
    if (item && seen.insert(*item).second) items.push_back(*item);
  }
  add_value(into, tree_.heap.list(items), node);
}

void Generator::arguments(const Node& node, const Flow* callee, int into) {
  if (callee != nullptr && callee->parameters.size() != node.parts.size()) {
    const std::size_t wanted = callee->parameters.size();
    return problems_.add(node.spot, fmt::format("'{}' takes {} argument{}, not {}", node.text, wanted,
                                                wanted == 1 ? "" : "s", node.parts.size()));
  }
  for (std::size_t i = 0; i < node.parts.size(); ++i) {
    const Node& argument = node.parts[i];
    if (callee == nullptr || !callee->parameters[i].is_ref) {
      expression(argument, into);
    } else if (argument.kind == Kind::name && !symbols_.target(argument.text, *flow_) &&
               !symbols_.constants.contains(argument.text)) {
      add_named(into, Op::ref, argument.text, argument);
    } else {
      problems_.add(node.spot,
                    fmt::format("'ref {}' of '{}' needs a variable", callee->parameters[i].name, node.text));
    }
  }
}

void Generator::built_in(const Node& node, int into) {
  const std::map<std::string_view, Op> commands = {
      {"CHOICE_COUNT", Op::choice_count}, {"TURNS", Op::turns},          {"TURNS_SINCE", Op::turns_since},
      {"READ_COUNT", Op::read_count},     {"RANDOM", Op::random},        {"SEED_RANDOM", Op::seed_random},
      {"LIST_RANDOM", Op::list_random},   {"LIST_RANGE", Op::list_range}};
  const Flow signature = {.parameters = std::vector<Flow::Parameter>(*built_in_arity(node.text))};
  arguments(node, &signature, into);
  const auto command = commands.find(node.text);
  if (command == commands.end()) return add_operator(into, node.text, node);
  const bool takes_target = command->second == Op::turns_since || command->second == Op::read_count;
  if (takes_target && node.parts.size() == 1 && node.parts[0].kind == Kind::name &&
      symbols_.target(node.parts[0].text, *flow_))
    problems_.add(node.spot, fmt::format("write {}(-> {})", node.text, node.parts[0].text));
  add(into, command->second, node);
}

void Generator::call(const Node& node, int into) {
  if (built_in_arity(node.text)) return built_in(node, into);
  if (const std::optional<int> list = tree_.catalogue->lists().find(node.text)) {
    if (node.parts.size() > 1) problems_.add(node.spot, "a list's item is picked by one number");
    if (node.parts.empty()) return add_value(into, tree_.heap.empty_list({static_cast<ListId>(*list)}), node);
    add(into, Op::text, node, tree_.heap.string(node.text).bits);
    expression(node.parts[0], into);
    return add_operator(into, operator_name(Operator::list_item), node);
  }
  if (const auto external = symbols_.externals.find(node.text); external != symbols_.externals.end()) {
    const Flow signature = {.parameters = std::vector<Flow::Parameter>(external->second)};
    const std::optional<Symbols::Target> fallback = symbols_.target(node.text, *flow_);
    const bool has_fallback =
        fallback && fallback->flow != nullptr && std::ssize(node.parts) == external->second;
    arguments(node, has_fallback ? fallback->flow : &signature, into);
    return add(into, {Op::external, tree_.names.add(node.text), external->second}, node);
  }
  if (symbols_.is_variable(node.text, *flow_)) {
    arguments(node, nullptr, into);
    return add_named(into, Op::call, node.text, node);
  }
  const std::optional<Symbols::Target> callee = find_target(node);
  if (callee && (callee->flow == nullptr || !callee->flow->is_function))
    problems_.add(node.spot,
                  fmt::format("'{0}' is not a function; declare it as === function {0} ===", node.text));
  arguments(node, callee ? callee->flow : nullptr, into);
  if (callee) add(into, Op::call, node, callee->container);
}

}  // namespace oddsmith::ink::compile
