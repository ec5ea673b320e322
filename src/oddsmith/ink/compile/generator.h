// Syntax to a Tree. The containers and the number of things in each are those of ink's own compiler, because
// a shipped game seeds each shuffle from its path among them.
#pragma once

#include <span>

#include "oddsmith/ink/compile/symbols.h"

namespace oddsmith::ink::compile {

class Generator {
 public:
  Generator(Tree& tree, const Symbols& symbols, Problems& problems);

  void story();
  // Returns its container.
  int measure(const Node& expression);

 private:
  // Choices and gathers of one depth, and what lies between them.
  struct Weave {
    // A choice or a gather whose content has nowhere to go yet.
    struct LooseEnd {
      int container = 0;
      int gather_depth = 0;  // 0 for a choice
    };

    int root = 0;
    int section = root;  // the latest gather
    int open = root;     // where content goes
    std::optional<LooseEnd> previous = {};
    std::vector<LooseEnd> loose_ends = {};
    bool has_choices = false;  // in this section
    int choices = 0, gathers = 0;

    void tie_previous();
  };

  void add(int into, Instruction item, const Node& source);
  void add(int into, Op op, const Node& source, std::int32_t a = 0) { add(into, {op, a}, source); }
  void add_value(int into, Value value, const Node& source) {
    add(into, Instruction::pushing(value), source);
  }
  void add_named(int into, Op op, std::string_view name, const Node& source);
  void add_operator(int into, std::string_view name, const Node& source);
  void add_child(int into, int child);
  void add_or_splice(int into, int child);
  int container(const Node& source, std::string name = {});
  int anchor(const Node& source);
  void mark_line(int into, const Node& source);

  // generate_weave.cpp
  void flow(const Flow& flow);
  void declarations();
  std::vector<Weave::LooseEnd> weave(std::span<const Node> nodes, int depth, int root);
  void sealed_weave(std::span<const Node> nodes, int root);
  void nest(std::span<const Node> nodes, int depth, Weave& outer);
  void gather(const Node& node, Weave& weave);
  void choice(const Node& node, Weave& weave);
  void show_start_text(int into, int start, const Node& source, bool is_label);

  // generate_content.cpp
  void content(const Node& node, int into);
  void assignment(const Node& node, int into);
  void divert(const Node& node, int into);
  void conditional(const Node& node, int into);
  void branch(const Node& node, int into, int rejoin);
  void sequence(const Node& node, int into);
  void sequence_index(const Node& node, int into, int count);

  // generate_expressions.cpp
  void evaluate(const Node& node, int into);
  void expression(const Node& node, int into);
  void name(const Node& node, int into);
  void list(const Node& node, int into);
  std::optional<ItemId> list_item(const Node& node);
  void call(const Node& node, int into);
  void built_in(const Node& node, int into);
  std::optional<Symbols::Target> find_target(const Node& node);
  void arguments(const Node& node, const Flow* callee, int into);
  void refuse_unknown_variable(const Node& node);

  Tree& tree_;
  const Symbols& symbols_;
  Problems& problems_;
  const Flow* flow_;
  std::vector<bool> is_marked_;  // by spot
  std::size_t weave_depth_ = 0;
};

}  // namespace oddsmith::ink::compile
