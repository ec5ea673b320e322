// Adding to the tree.
#include "oddsmith/ink/compile/generator.h"

#include "oddsmith/ink/operators.h"

namespace oddsmith::ink::compile {

Generator::Generator(Tree& tree, const Symbols& symbols, Problems& problems)
    : tree_(tree),
      symbols_(symbols),
      problems_(problems),
      flow_(symbols.story),
      is_marked_(tree.sources.size()) {}

void Generator::add(int into, Instruction item, const Node& source) {
  item.spot = source.spot;
  tree_.containers[into].content.push_back(item);
}

void Generator::add_named(int into, Op op, std::string_view name, const Node& source) {
  add(into, {.op = op, .a = tree_.names.add(name), .is_dynamic = is_divert(op)}, source);
}

void Generator::add_operator(int into, std::string_view name, const Node& source) {
  add(into, Op::operate, source, static_cast<std::int32_t>(*find_operator(name)));
}

void Generator::add_child(int into, int child) {
  const std::uint8_t width = tree_.containers[child].is_anchor ? 0 : 1;
  tree_.containers[into].content.push_back({.op = Op::child, .a = child, .width = width});
}

// ink keeps a container only if it, or something directly in it, has a name.
void Generator::add_or_splice(int into, int child) {
  Tree::Container& inner = tree_.containers[child];
  const auto is_named = [this](const Instruction& item) {
    return item.op == Op::child && !tree_.containers[item.a].name.empty();
  };
  if (!inner.branches.empty() || std::ranges::any_of(inner.content, is_named)) return add_child(into, child);
  std::ranges::move(inner.content, std::back_inserter(tree_.containers[into].content));
  inner = {};
}

int Generator::container(const Node& source, std::string name) {
  return tree_.add({.name = std::move(name), .spot = source.spot});
}

int Generator::anchor(const Node& source) { return tree_.add({.spot = source.spot, .is_anchor = true}); }

// A line is marked once, where its first statement begins, so that its count is exact.
void Generator::mark_line(int into, const Node& source) {
  if (!is_marked_[source.spot]) add(into, {.op = Op::line, .width = 0}, source);
  is_marked_[source.spot] = true;
}

}  // namespace oddsmith::ink::compile
