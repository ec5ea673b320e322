#include "oddsmith/routes/script/guide.h"

#include "oddsmith/routes/gaps.h"

namespace oddsmith::routes::script {

using ink::Operator;
using ink::Value;

Guide::Guide(const ink::Story& story, ink::Heap& heap) : story_(story), heap_(heap), graph_(story) {}

std::vector<std::uint32_t> Guide::hops_to(std::vector<Address> goal, int closed_edge) {
  std::vector<std::uint32_t> hops(graph_.size(), far);
  for (const Address address : goal) hops[address] = 0;
  for (std::size_t next = 0; next < goal.size(); ++next) {
    for (const int id : graph_.edges_to(goal[next])) {
      const Graph::Edge& edge = graph_.edges[id];
      if (id == closed_edge || !Graph::is_onward(edge) || hops[edge.from] != far) continue;
      hops[edge.from] = hops[edge.to] + 1;
      goal.push_back(edge.from);
    }
  }
  work += goal.size() + hops.size() / 16;
  return hops;
}

const Guide::Approach& Guide::approach_to(const Target& target) {
  constexpr std::size_t most_kept = 30'000'000, most_tried = 64;
  if (const auto known = approaches_.find(&target); known != approaches_.end()) return known->second;
  if (approaches_.size() * graph_.size() > most_kept) approaches_.clear();
  const std::vector<Address> goal = graph_.addresses_of(target);
  Approach& approach = approaches_[&target] = {hops_to(goal, -1), {}};
  const std::vector<std::uint32_t>& hops = approach.hops;
  // A condition that every way must pass is on the shortest one.
  std::vector<int> guarded;
  for (Address address = graph_.start(); hops[address] != far && hops[address] > 0;) {
    const int id = *std::ranges::find_if(graph_.edges_from(address), [&](int edge) {
      return Graph::is_onward(graph_.edges[edge]) && hops[graph_.edges[edge].to] == hops[address] - 1;
    });
    if (graph_.edges[id].has_condition()) guarded.push_back(id);
    address = graph_.edges[id].to;
  }
  for (const int id : std::span(guarded).last(std::min(guarded.size(), most_tried))) {
    const Graph::Edge& edge = graph_.edges[id];
    if (hops_to(goal, id)[graph_.start()] == far)
      approach.gates.push_back(
          {condition_at(graph_, edge.from), edge.kind != Graph::Edge::Kind::if_false, hops[edge.from]});
  }
  return approach;
}

double Guide::distance(const ink::fast::State& state, std::span<const Address> onward, const Target& target) {
  const Approach& approach = approach_to(target);
  state_ = &state;
  std::uint32_t hops = far;
  for (const Address address : onward) hops = std::min(hops, approach.hops[address]);
  double gaps = 0;
  for (const Gate& gate : approach.gates) {
    if (gate.hops <= hops) gaps += gap(gate.condition, gate.wanted);
  }
  work += 4 + onward.size();
  // Until the conditions hold, there is nothing to gain by waiting at the door.
  return hops == far ? astray + gaps : gaps > 0 ? gaps : hop_cost * hops;
}

std::optional<Value> Guide::value_of(const Condition& term) {
  ++work;
  switch (term.kind) {
    case Condition::Kind::unknown: return std::nullopt;
    case Condition::Kind::value: return term.value;
    case Condition::Kind::global: return state_->slots[term.id];
    case Condition::Kind::count: {
      const std::int32_t slot = story_.program().containers[term.id].visits;
      return slot == ink::fast::Program::no_slot ? std::nullopt : std::optional(state_->slots[slot]);
    }
    case Condition::Kind::operation: break;
  }
  const std::optional<Value> left = value_of(term.args[0]);
  const std::optional<Value> right = term.args.size() == 2 ? value_of(term.args[1]) : left;
  if (!left || !right) return std::nullopt;
  work += left->is_number() ? 1 : 10;
  try {
    return apply(term.op, *left, *right, heap_);
  } catch (const ink::Fault&) {
    work += 200;
    return std::nullopt;
  }
}

// Between two numbers, or in the items that a list lacks.
double Guide::difference(const Condition& comparison) {
  if (comparison.args.size() != 2) return 1;
  const Value left = *value_of(comparison.args[0]), right = *value_of(comparison.args[1]);
  const bool is_order = comparison.op >= Operator::equal && comparison.op <= Operator::at_least;
  if (is_order && left.is_number() && right.is_number()) return left.number() - right.number();
  if (left.type != ink::Type::list || right.type != ink::Type::list) return 1;
  const std::span<const ink::ItemId> held = heap_.items(left);
  const auto is_lacking = [&](ink::ItemId item) { return std::ranges::count(held, item) == 0; };
  return static_cast<double>(std::ranges::count_if(heap_.items(right), is_lacking));
}

double Guide::gap(const Condition& condition, bool wanted) {
  const std::vector<Condition>& args = condition.args;
  if (condition.is(Operator::opposite)) return gap(args[0], !wanted);
  if (condition.is(Operator::both) || condition.is(Operator::either)) {
    const double first = gap(args[0], wanted), second = gap(args[1], wanted);
    return condition.is(Operator::both) == wanted ? first + second : std::min(first, second);
  }
  const std::optional<Value> value = value_of(condition);
  if (!value || value->type > ink::Type::list || ink::is_true(*value) == wanted) return 0;
  return gap_cost(difference(condition));
}

}  // namespace oddsmith::routes::script
