#include "oddsmith/formula/graph.h"

#include <stdexcept>

#include "oddsmith/base/error.h"

namespace oddsmith::formula {
namespace {

template <class Item>
std::uint32_t place_in(std::vector<Item>& items, const Item& item) {
  const auto place = static_cast<std::uint32_t>(std::ranges::find(items, item) - items.begin());
  if (place == items.size()) items.push_back(item);
  return place;
}

}  // namespace

std::uint32_t& Graph::slot_of(const Node& node) {
  constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
  std::uint64_t hash = (std::uint64_t{node.detail} << 8 | static_cast<std::uint8_t>(node.op)) * golden;
  for (const std::uint32_t operand : node.operands) hash = (std::rotl(hash, 23) ^ operand) * golden;
  for (std::size_t i = hash >> 32;; ++i) {
    std::uint32_t& slot = slots_[i & (slots_.size() - 1)];
    if (slot == Node::none) return slot;
    const Node& other = nodes_[slot];
    if (other.op == node.op && other.detail == node.detail && other.operands == node.operands) return slot;
  }
}

std::uint32_t Graph::intern(const Node& node) {
  if (nodes_.size() >= max_nodes) {
    throw Error(
        "the formulas of one step come to over the limit of {} operations; use fewer actors or options",
        max_nodes);
  }
  if (2 * nodes_.size() >= slots_.size()) {
    slots_.assign(std::max<std::size_t>(256, 4 * slots_.size()), Node::none);
    for (std::uint32_t id = 0; id < nodes_.size(); ++id) slot_of(nodes_[id]) = id;
  }
  std::uint32_t& slot = slot_of(node);
  if (slot == Node::none || has_effect(node.op)) {
    slot = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back(node);
  }
  return slot;
}

Value Graph::add(Op op, std::uint32_t detail, std::span<const Value> operands, const Bounds& bounds) {
  Node node{.op = op, .detail = detail, .bounds = bounds};
  node.same_in_all_lanes = is_same_in_all_lanes_if_operands_are(op);
  std::size_t count = 0;
  for (const Value operand : operands) {
    const std::uint32_t id = operand.is_constant() ? intern({.detail = operand.bits_}) : operand.bits_;
    node.operands[count++] = id;
    node.same_in_all_lanes = node.same_in_all_lanes && nodes_[id].same_in_all_lanes;
  }
  return {this, intern(node)};
}

Value Graph::extend(Op op, std::uint32_t detail, std::initializer_list<Value> operands,
                    const Bounds& bounds) {
  const Value* computed = std::ranges::find_if_not(operands, &Value::is_constant);
  if (computed == operands.end()) throw std::logic_error("constants should have been folded");
  return computed->graph_->add(op, detail, operands, bounds);
}

Value Graph::look_up(const Table& table, Value index_word, const Bounds& bounds) {
  if (index_word.is_constant()) return table->at(index_word.bits());
  return add(Op::table, place_in(tables_, table), {index_word}, bounds);
}

Value Graph::stream(const simd::DrawAddress& address) {
  return add(Op::stream, place_in(streams_, address), {});
}

std::vector<std::uint32_t> Graph::uses() const {
  std::vector<std::uint32_t> uses(nodes_.size());
  for (std::size_t id = nodes_.size(); id-- > 0;) {
    if (has_effect(nodes_[id].op)) uses[id] = 1;
    if (uses[id] == 0) continue;
    for (const std::uint32_t operand : nodes_[id].used_operands()) ++uses[operand];
  }
  return uses;
}

Value Graph::value(std::uint32_t id) {
  return nodes_[id].op == Op::constant ? Value::of_word(nodes_[id].detail) : Value(this, id);
}

}  // namespace oddsmith::formula
