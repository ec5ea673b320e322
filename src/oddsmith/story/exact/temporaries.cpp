#include "oddsmith/story/exact/temporaries.h"

#include <algorithm>

#include "oddsmith/story/exact/folding.h"

namespace oddsmith::story::exact {
namespace {

// So that temporaries which each read the last twice do not double the formula again and again.
constexpr std::size_t most_inlined_nodes = 200;

bool is_variable(const Expr& node, int id) { return node.kind == Kind::variable && node.id == id; }

bool is_plain_float(const Expr& node) {
  return node.precision.width == formula::Precision::Width::narrow &&
         node.precision.snap == formula::Precision::Snap::none;
}

// Whether it has the same value anywhere, needs no rounding, and can be skipped without missing a fault.
bool is_movable(const World& world, const Expr& tree) {
  return bounds_in(world, tree).whole && !has_node(tree, [&](const Expr& node) {
           return node.kind == Kind::uniform || node.kind == Kind::normal || node.kind == Kind::draw ||
                  node.precision.snap != formula::Precision::Snap::none || bounds_in(world, node).maybe_nan;
         });
}

// The only one that reads what the first effect wrote, if nothing that it rests on has changed by then.
Effect* sole_reader(std::span<Effect> effects) {
  const int id = effects[0].variable.id;
  const auto is_read = [id](const Expr& node) { return is_variable(node, id); };
  Effect* reader = nullptr;
  for (Effect& later : effects.subspan(1)) {
    bool is_needed_elsewhere = is_read(later.variable);
    for_each_aiming_rule(later,
                         [&](const Rule& rule) { is_needed_elsewhere |= has_node(rule.tree, is_read); });
    if (is_needed_elsewhere) return nullptr;
    if (has_node(later.value.tree, is_read)) {
      if (std::exchange(reader, &later) != nullptr) return nullptr;
    } else if (reader == nullptr && has_node(effects[0].value.tree, [&](const Expr& node) {
                 return is_variable(node, later.variable.id);
               })) {
      return nullptr;
    }
  }
  return reader;
}

void write_in_place(Expr& node, int id, const Expr& value) {
  if (is_variable(node, id)) {
    node = value;
    return;
  }
  for (Expr& arg : node.args) write_in_place(arg, id, value);
}

}  // namespace

void inline_temporaries(const World& world, std::vector<Effect>& effects, const Items& read_later) {
  for (std::size_t i = effects.size(); i-- > 0;) {
    const int id = effects[i].variable.id;
    const Expr& drawn = effects[i].value.tree;
    const Variable& variable = world.variables[id];
    if (read_later[id] || effects[i].when || !effects[i].variable.args.empty() || variable.is_wide ||
        rough_ways(drawn) <= 2)
      continue;
    Effect* const reader = sole_reader(std::span(effects).subspan(i));
    if (reader == nullptr) continue;
    Expr& tree = reader->value.tree;
    const std::size_t reads = count_nodes(tree, [id](const Expr& node) { return is_variable(node, id); });
    if (reads * formula::size_of(drawn) > most_inlined_nodes ||
        has_node(tree, [id](const Expr& node) { return is_variable(node, id) && !is_plain_float(node); }) ||
        !is_movable(world, drawn))
      continue;
    write_in_place(tree, id,
                   {.kind = Kind::clamp,
                    .args = {drawn, Expr::of_number(variable.low), Expr::of_number(variable.high)}});
    effects.erase(effects.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

}  // namespace oddsmith::story::exact
