#include "oddsmith/ink/compile/symbols.h"

#include "oddsmith/ink/operators.h"

namespace oddsmith::ink::compile {
namespace {

using Target = Symbols::Target;

std::optional<Target> label_in(const std::map<std::string, int, std::less<>>& labels, std::string_view name) {
  const auto found = labels.find(name);
  return found == labels.end() ? std::nullopt : std::optional(Target{found->second});
}

std::optional<Target> flow_in(const Flow& flow, std::string_view name) {
  const auto found = flow.inner_names.find(name);
  if (found == flow.inner_names.end()) return std::nullopt;
  return Target{flow.inner[found->second].container, &flow.inner[found->second]};
}

// A knot sees the labels of all its stitches.
std::optional<Target> target_in(const Flow& flow, std::string_view name) {
  if (const auto label = label_in(flow.labels, name)) return label;
  if (const auto inner = flow_in(flow, name)) return inner;
  return label_in(flow.stitches_labels, name);
}

void recall_labels(const Tree& tree, int id, Flow& flow) {
  const Tree::Container& container = tree.containers[id];
  if (!container.label.empty()) flow.labels.emplace(container.label, id);
  for (const Instruction& item : container.content) {
    if (item.op == Op::child) recall_labels(tree, item.a, flow);
  }
  for (const int branch : id == flow.container ? std::span<const int>() : container.branches)
    recall_labels(tree, branch, flow);
}

void recall_flow(const Tree& tree, Flow& flow) {
  const Tree::Container& container = tree.containers[flow.container];
  flow.is_function = container.is_function.value_or(container.branches.empty());
  for (const Instruction& item : container.content) {
    if (item.op != Op::declare_temp) break;
    flow.parameters.push_back({tree.names[item.a]});
  }
  recall_labels(tree, flow.container, flow);
  for (const int branch : container.branches) {
    if (!tree.is_flow(branch)) continue;
    flow.inner_names.emplace(tree.containers[branch].name, flow.inner.size());
    flow.inner.push_back({.name = tree.containers[branch].name, .outer = &flow, .container = branch});
  }
  for (Flow& inner : flow.inner) {
    recall_flow(tree, inner);
    if (flow.outer != nullptr) flow.stitches_labels.insert(inner.labels.begin(), inner.labels.end());
  }
}

}  // namespace

std::optional<Target> Symbols::target(std::string_view path, const Flow& from) const {
  const auto take_name = [&path] {
    const std::string_view name = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(name.size() + 1, path.size()));
    return name;
  };
  std::optional<Target> found;
  const std::string_view first = take_name();
  for (const Flow* flow = &from; flow != nullptr && !found; flow = flow->outer) {
    const bool is_itself = flow->name == first && !flow->labels.contains(first);
    found = is_itself ? Target{flow->container, flow} : target_in(*flow, first);
  }
  while (found && !path.empty())
    found = found->flow == nullptr ? std::nullopt : target_in(*found->flow, take_name());
  return found;
}

std::vector<std::string> Symbols::target_names(const Flow& from, bool of_functions) const {
  std::set<std::string> names;
  for (const Flow* flow = &from; flow != nullptr; flow = flow->outer) {
    for (const auto& [name, container] : flow->labels) {
      if (!of_functions) names.insert(name);
    }
    for (const Flow& inner : flow->inner) {
      if (inner.is_function != of_functions) continue;
      names.insert(inner.name);
      for (const Flow& stitch : inner.inner) names.insert(inner.name + "." + stitch.name);
    }
  }
  return {names.begin(), names.end()};
}

Symbols recall(Flow& story, const Tree& tree) {
  Symbols symbols = {&story};
  recall_flow(tree, story);
  symbols.constants.insert(tree.constants.begin(), tree.constants.end());
  for (const Tree::Container& container : tree.containers) {
    for (const Instruction& item : container.content) {
      if (item.op == Op::declare_global) symbols.global_names.insert(tree.names[item.a]);
      if (item.op == Op::external) symbols.externals.emplace(tree.names[item.a], item.b);
    }
  }
  return symbols;
}

std::optional<std::size_t> built_in_arity(std::string_view name) {
  if (name == "CHOICE_COUNT" || name == "TURNS") return 0;
  if (name == "TURNS_SINCE" || name == "READ_COUNT" || name == "SEED_RANDOM" || name == "LIST_RANDOM")
    return 1;
  if (name == "RANDOM") return 2;
  if (name == "LIST_RANGE") return 3;
  const std::optional<Operator> op = find_operator(name);
  if (!op || op == Operator::list_item || op == Operator::negate) return std::nullopt;
  return arity(*op);
}

}  // namespace oddsmith::ink::compile
