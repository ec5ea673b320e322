// Knots and stitches, and the weave of choices and gathers in them.
#include <utility>

#include "oddsmith/ink/compile/generator.h"
#include "oddsmith/ink/limits.h"

namespace oddsmith::ink::compile {

using Kind = Node::Kind;

namespace {

// 0 for anything but a choice or a gather.
int depth_of(const Node& node) {
  return node.kind == Kind::choice || node.kind == Kind::gather ? node.value.bits : 0;
}

}  // namespace

void Generator::story() {
  flow(*symbols_.story);
  add(Tree::root, Op::done, {});
  declarations();
}

int Generator::measure(const Node& expression) {
  const int into = container(expression, fmt::format("measure {}", tree_.measures.size()));
  evaluate(expression, into);
  add(into, Op::end, expression);
  tree_.containers[Tree::root].branches.push_back(into);
  return into;
}

void Generator::flow(const Flow& flow) {
  flow_ = &flow;
  const Node heading = {Kind::none, flow.spot};
  for (auto parameter = flow.parameters.rbegin(); parameter != flow.parameters.rend(); ++parameter)
    add_named(flow.container, Op::declare_temp, parameter->name, heading);
  if (!flow.body.empty()) {
    const int root = container(heading);
    weave(flow.body, 1, root);
    add_or_splice(flow.container, root);
  } else if (!flow.inner.empty() && flow.inner.front().parameters.empty()) {
    add(flow.container, Op::jump, heading, flow.inner.front().container);
  }
  for (const Flow& inner : flow.inner) {
    tree_.containers[flow.container].branches.push_back(inner.container);
    this->flow(inner);
  }
}

void Generator::declarations() {
  const int into = container({}, std::string(Tree::declarations_name));
  add(into, Op::eval_start, {});
  for (const auto& [node, flow] : symbols_.globals) {
    flow_ = flow;
    if (node->kind == Kind::global) {
      const Node& value = node->parts[0];
      if (value.kind == Kind::name && !symbols_.constants.contains(value.text) && !list_item(value))
        problems_.add(node->spot,
                      fmt::format("a VAR cannot start as '{}', which is no CONST or list item", value.text));
      expression(value, into);
    } else {
      const auto list = static_cast<ListId>(*tree_.catalogue->lists().find(node->text));
      std::vector<ItemId> items;
      for (std::size_t i = 0; i < node->parts.size(); ++i) {
        if (node->parts[i].has(flag::starts_in_list)) items.push_back(tree_.catalogue->members(list)[i]);
      }
      add_value(into, items.empty() ? tree_.heap.empty_list({list}) : tree_.heap.list(items), *node);
    }
    add_named(into, Op::declare_global, node->text, *node);
  }
  add(into, Op::eval_end, {});
  add(into, Op::end, {});
  tree_.containers[Tree::root].branches.push_back(into);
}

void Generator::Weave::tie_previous() {
  // Only ends that a deeper weave left can have been added since.
  const auto is_previous = [this](const LooseEnd& end) { return end.container == previous->container; };
  const auto found =
      previous ? std::find_if(loose_ends.rbegin(), loose_ends.rend(), is_previous) : loose_ends.rend();
  if (found != loose_ends.rend()) loose_ends.erase(std::next(found).base());
  previous.reset();
}

// Returns the ends that none of its gathers took up.
std::vector<Generator::Weave::LooseEnd> Generator::weave(std::span<const Node> nodes, int depth, int root) {
  Weave state = {root};
  for (auto node = nodes.begin(); node != nodes.end();) {
    if (depth_of(*node) > depth) {
      const auto end = std::find_if(node, nodes.end(), [depth](const Node& later) {
        return depth_of(later) > 0 && depth_of(later) <= depth;
      });
      nest({node, end}, depth_of(*node), state);
      node = end;
      continue;
    }
    switch (node->kind) {
      case Kind::choice: choice(*node, state); break;
      case Kind::gather: gather(*node, state); break;
      case Kind::weave: nest(node->parts, 1, state); break;
      default: content(*node, state.open);
    }
    ++node;
  }
  return std::move(state.loose_ends);
}

// No gather outside a condition or a sequence takes up the choices in it.
void Generator::sealed_weave(std::span<const Node> nodes, int root) {
  const auto first = std::ranges::find_if(nodes, depth_of);
  weave(nodes, first == nodes.end() ? 1 : depth_of(*first), root);
}

void Generator::nest(std::span<const Node> nodes, int depth, Weave& outer) {
  if (nodes.empty()) return;
  if (++weave_depth_ > max_nesting) {
    problems_.add(nodes[0].spot,
                  fmt::format("it is over the limit of {} choices within one another", max_nesting));
    problems_.throw_if_any();
  }
  const int root = container(nodes[0]);
  const std::vector<Weave::LooseEnd> left = weave(nodes, depth, root);
  --weave_depth_;
  add_or_splice(outer.open, root);
  outer.tie_previous();
  outer.open = outer.section;
  outer.loose_ends.insert(outer.loose_ends.end(), left.begin(), left.end());
}

void Generator::gather(const Node& node, Weave& weave) {
  const int id = node.container >= 0 ? node.container : container(node);
  Tree::Container& made = tree_.containers[id];
  made.name = node.text.empty() ? fmt::format("g-{}", weave.gathers++) : node.text;
  made.spot = node.spot;
  made.counts_at_start = true;
  if (!node.has(flag::is_implied)) mark_line(id, node);
  if (std::exchange(weave.has_choices, false)) {
    tree_.containers[weave.root].branches.push_back(id);
  } else {
    add_child(weave.section, id);
  }
  for (const auto& [end, gather_depth] : weave.loose_ends) {
    if (gather_depth != depth_of(node)) add(end, Op::jump, node, id);
  }
  weave.previous = {id, depth_of(node)};
  weave.loose_ends = {*weave.previous};
  weave.section = weave.open = id;
}

void Generator::show_start_text(int into, int start, const Node& source, bool is_label) {
  const int back = container(source, fmt::format("{}{}", Tree::return_name, is_label ? 1 : 2));
  if (!is_label) add(into, Op::eval_start, source);
  add_value(into, {Type::target, back}, source);
  if (!is_label) add(into, Op::eval_end, source);
  add_named(into, Op::declare_temp, Tree::return_name, source);
  if (is_label) add(into, Op::begin_string, source);
  add(into, Op::jump, source, start);
  add_child(into, back);
  if (is_label) add(into, Op::end_string, source);
}

void Generator::choice(const Node& node, Weave& weave) {
  if (flow_->is_function) problems_.add(node.spot, "a function cannot offer a choice");
  const Node &test = node.parts[choice_part::condition], &start_text = node.parts[choice_part::start_text],
             &own_text = node.parts[choice_part::own_text];
  const int offer = container(node), taken = node.container >= 0 ? node.container : container(node);
  Tree::Container& made = tree_.containers[taken];
  made.name = fmt::format("c-{}", weave.choices++);
  made.spot = node.spot;
  made.counts_at_start = true;
  mark_line(taken, node);

  if (test || start_text || own_text) add(offer, Op::eval_start, node);
  if (start_text) {
    const int start = container(node, "s");
    content(start_text, start);
    add_named(start, Op::jump, Tree::return_name, node);
    tree_.containers[offer].branches.push_back(start);
    show_start_text(offer, start, node, true);
    show_start_text(taken, start, node, false);
  }
  if (own_text) {
    add(offer, Op::begin_string, node);
    content(own_text, offer);
    add(offer, Op::end_string, node);
  }
  if (test) expression(test, offer);
  if (test || start_text || own_text) add(offer, Op::eval_end, node);
  const int flags = (test ? choice_flag::condition : 0) | (start_text ? choice_flag::start_text : 0) |
                    (own_text ? choice_flag::own_text : 0) |
                    (node.has(flag::once) ? choice_flag::once_only : 0) |
                    (node.has(flag::is_fallback) ? choice_flag::fallback : 0);
  add(offer, {Op::choice, taken, flags}, node);
  content(node.parts[choice_part::rest], taken);

  if (weave.previous && weave.previous->gather_depth > 0) weave.tie_previous();
  add_or_splice(weave.section, offer);
  tree_.containers[weave.section].branches.push_back(taken);
  weave.has_choices = true;
  weave.previous = weave.loose_ends.emplace_back(Weave::LooseEnd{taken});
  weave.open = taken;
}

}  // namespace oddsmith::ink::compile
