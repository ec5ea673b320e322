// A program under construction: operations in the order they were asked for, each computed only once.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

#include "oddsmith/formula/bounds.h"
#include "oddsmith/formula/ops.h"
#include "oddsmith/simd/draws.h"

namespace oddsmith::formula {

class Graph;

struct Node {
  static constexpr std::uint32_t none = ~0U;

  Op op = Op::constant;
  std::uint32_t detail = 0;
  std::array<std::uint32_t, most_operands> operands = {none, none, none, none, none};
  Bounds bounds = {};
  bool same_in_all_lanes = true;

  std::span<const std::uint32_t> used_operands() const {
    return {operands.begin(), std::ranges::find(operands, none)};
  }
};

// A constant, or a node of a graph.
class Value {
 public:
  Value(float constant = 0) : bits_(std::bit_cast<std::uint32_t>(constant)) {}
  static Value of_word(std::uint32_t word) { return {nullptr, word}; }

  bool is_constant() const { return graph_ == nullptr; }
  bool is(float constant) const { return *this == Value(constant); }
  bool is(Op op) const { return !is_constant() && node().op == op; }
  float number() const { return std::bit_cast<float>(bits_); }
  // A constant's bits, or a node's number.
  std::uint32_t bits() const { return bits_; }
  Bounds bounds() const { return is_constant() ? Bounds::exactly(number()) : node().bounds; }
  Value operand(std::size_t i) const;

  // The same constant or the same node.
  bool operator==(const Value&) const = default;
  auto operator<=>(const Value&) const = default;

 private:
  friend class Graph;
  Value(Graph* graph, std::uint32_t bits) : graph_(graph), bits_(bits) {}
  const Node& node() const;

  Graph* graph_ = nullptr;
  std::uint32_t bits_ = 0;
};

using Table = std::shared_ptr<const std::vector<float>>;

class Graph {
 public:
  static constexpr std::size_t max_nodes = 4'000'000;

  Graph() = default;
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  // Returns the earlier node if there is one like it and it has no effect. Past max_nodes, throws Error.
  Value add(Op op, std::uint32_t detail, std::span<const Value> operands, const Bounds& bounds = {});
  Value add(Op op, std::uint32_t detail, std::initializer_list<Value> operands, const Bounds& bounds = {}) {
    return add(op, detail, std::span(operands), bounds);
  }
  // The same, in the graph of whichever operand is not a constant.
  static Value extend(Op op, std::uint32_t detail, std::initializer_list<Value> operands,
                      const Bounds& bounds = {});

  Value look_up(const Table& table, Value index_word, const Bounds& bounds);
  Value stream(const simd::DrawAddress& address);

  // By node: how many of those that an effect needs read it. An effect counts as read once.
  std::vector<std::uint32_t> uses() const;

  Value value(std::uint32_t id);
  const std::vector<Node>& nodes() const { return nodes_; }
  const std::vector<Table>& tables() const { return tables_; }
  const std::vector<simd::DrawAddress>& streams() const { return streams_; }

 private:
  std::uint32_t intern(const Node& node);
  std::uint32_t& slot_of(const Node& node);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> slots_;  // an open-addressed set of node numbers
  std::vector<Table> tables_;
  std::vector<simd::DrawAddress> streams_;
};

inline const Node& Value::node() const { return graph_->nodes()[bits_]; }
inline Value Value::operand(std::size_t i) const { return graph_->value(node().operands[i]); }

}  // namespace oddsmith::formula
