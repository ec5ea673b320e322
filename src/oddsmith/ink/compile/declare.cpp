// Finds a story's declarations, wherever they are written, and the names that clash.
#include "oddsmith/ink/compile/parser.h"
#include "oddsmith/ink/compile/symbols.h"

namespace oddsmith::ink::compile {
namespace {

class Declarer {
 public:
  Declarer(Tree& tree, Problems& problems) : tree_(tree), problems_(problems) {}

  Symbols run(Flow& story) {
    symbols_.story = &story;
    declare_flow(story);
    for (const auto& [node, flow] : constants_) define_constant(*node, *flow);
    for (const Use& use : uses_) check_clash(use);
    return std::move(symbols_);
  }

 private:
  // A name may not be one of an earlier rank.
  enum class Rank { knot, list_or_item, global, local };
  struct Use {
    std::string_view name;
    std::uint32_t spot;
    Rank rank;
  };

  void declare_flow(Flow& flow) {
    for (const Flow::Parameter& parameter : flow.parameters) declare_temp(parameter.name, flow.spot, flow);
    for (Node& node : flow.body) declare_in(node, flow);
    for (std::size_t i = 0; Flow & inner : flow.inner) {
      if (!flow.inner_names.emplace(inner.name, i++).second)
        problems_.add(inner.spot, fmt::format("there is already a knot or stitch named '{}'", inner.name));
      if (flow.is_function) problems_.add(inner.spot, "a function cannot have stitches");
      uses_.push_back({inner.name, inner.spot, flow.outer == nullptr ? Rank::knot : Rank::local});
      inner.outer = &flow;
      inner.container = tree_.add({.name = inner.name, .spot = inner.spot, .is_function = inner.is_function});
      declare_flow(inner);
      if (flow.outer != nullptr) flow.stitches_labels.insert(inner.labels.begin(), inner.labels.end());
    }
  }

  void declare_in(Node& node, Flow& flow) {
    switch (node.kind) {
      case Node::Kind::choice:
      case Node::Kind::gather:
        if (!node.text.empty()) declare_label(node, flow);
        break;
      case Node::Kind::declare_temp: declare_temp(node.text, node.spot, flow); break;
      case Node::Kind::global: declare_global(node, flow, Rank::global); break;
      case Node::Kind::list_definition: define_list(node, flow); break;
      case Node::Kind::constant: constants_.push_back({&node, &flow}); break;
      case Node::Kind::external:
        if (!symbols_.externals.emplace(node.text, node.value.bits).second)
          refuse_repeat(node.text, node.spot);
        break;
      case Node::Kind::include:
        problems_.warn(node.spot, "ink ignores an INCLUDE that is inside a knot or a block");
        break;
      default: break;
    }
    for (Node& part : node.parts) declare_in(part, flow);
  }

  void refuse_repeat(std::string_view name, std::uint32_t spot) {
    problems_.add(spot, fmt::format("'{}' is already declared", name));
  }

  void declare_label(Node& node, Flow& flow) {
    node.container = tree_.add({.label = node.text});
    if (!flow.labels.emplace(node.text, node.container).second) refuse_repeat(node.text, node.spot);
    uses_.push_back({node.text, node.spot, Rank::local});
  }

  void declare_temp(const std::string& name, std::uint32_t spot, Flow& flow) {
    if (!flow.temps.insert(name).second) refuse_repeat(name, spot);
    uses_.push_back({name, spot, Rank::local});
  }

  void declare_global(const Node& node, const Flow& flow, Rank rank) {
    if (!symbols_.global_names.insert(node.text).second) return refuse_repeat(node.text, node.spot);
    symbols_.globals.push_back({&node, &flow});
    uses_.push_back({node.text, node.spot, rank});
  }

  void define_list(const Node& node, const Flow& flow) {
    declare_global(node, flow, Rank::list_or_item);
    within(tree_.sources[node.spot].location, "", [&] {
      const ListId list = tree_.catalogue->add_list(node.text);
      for (const Node& item : node.parts) {
        if (!tree_.catalogue->named(node.text + "." + item.text).empty()) refuse_repeat(item.text, item.spot);
        tree_.catalogue->add_item(list, item.text, item.value.bits);
        uses_.push_back({item.text, item.spot, Rank::list_or_item});
      }
    });
  }

  void define_constant(const Node& node, const Flow& flow) {
    const Node& given = node.parts[0];
    Value value = given.kind == Node::Kind::string ? tree_.heap.string(given.parts[0].text) : given.value;
    if (given.kind == Node::Kind::target) {
      const std::optional<Symbols::Target> target = symbols_.target(given.text, flow);
      if (!target)
        problems_.add(node.spot, unknown_name("divert target", given.text, symbols_.target_names(flow)));
      value = {Type::target, target ? target->container : Tree::root};
    }
    const auto [known, is_new] = symbols_.constants.emplace(node.text, value);
    if (is_new) tree_.constants.emplace_back(node.text, value);
    if (known->second != value)
      problems_.add(node.spot, fmt::format("CONST '{}' already has another value", node.text));
    uses_.push_back({node.text, node.spot, Rank::global});
  }

  void check_clash(const Use& use) {
    const auto& [name, spot, rank] = use;
    const bool is_built_in = built_in_arity(name) && name != "LIST_RANGE";
    const bool is_in_lists = tree_.catalogue->lists().find(name) || !tree_.catalogue->named(name).empty();
    const char* owner = nullptr;
    if (rank > Rank::global && symbols_.global_names.contains(name)) owner = "a VAR";
    if (rank > Rank::list_or_item && is_in_lists) owner = "a list or its item";
    if (rank > Rank::knot && symbols_.story->inner_names.contains(name)) owner = "a knot or a function";
    if (is_reserved(name) || is_built_in) owner = "a part of ink itself";
    if (owner != nullptr) problems_.add(spot, fmt::format("'{}' is already the name of {}", name, owner));
  }

  Tree& tree_;
  Problems& problems_;
  Symbols symbols_;
  std::vector<Symbols::Declared> constants_;
  std::vector<Use> uses_;
};

}  // namespace

Symbols declare(Flow& story, Tree& tree, Problems& problems) { return Declarer(tree, problems).run(story); }

}  // namespace oddsmith::ink::compile
