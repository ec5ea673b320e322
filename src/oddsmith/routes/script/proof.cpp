#include "oddsmith/routes/script/proof.h"

#include <set>

#include "oddsmith/routes/script/condition.h"

namespace oddsmith::routes::script {
namespace {

using ink::Op;
using ink::Operator;
using ink::Value;

class ScriptProver {
 public:
  explicit ScriptProver(const ink::Story& story)
      : script_(story.script()),
        start_(story.start()),
        heap_(start_.heap),
        graph_(story),
        writes_(script_.variables.size()) {
    for (Address address = 0; const ink::Instruction& instruction : script_.code) {
      if (instruction.op == Op::set_global || instruction.op == Op::ref_global)
        writes_[instruction.a].push_back(address);
      ++address;
    }
    // Each round's closures hold whether or not there is another.
    constexpr int most_rounds = 12;
    reached_ = graph_.onward_from({graph_.start()});
    for (int round = 0; round < most_rounds && close_settled(); ++round)
      reached_ = graph_.onward_from({graph_.start()});
  }

  std::optional<Proof> proof_of(const Target& target) const {
    const std::vector<Address> goal = graph_.addresses_of(target);
    if (std::ranges::any_of(goal, [this](Address address) { return reached_[address]; })) return std::nullopt;
    // The reason is the closed ways into the part that is cut off.
    Graph::Set cut_off(graph_.size());
    std::vector<Address> pending = goal;
    for (const Address address : goal) cut_off[address] = true;
    Proof proof = {Proof::Kind::no_way_in};
    std::set<int> closed, places;
    while (!pending.empty()) {
      const Address address = pending.back();
      pending.pop_back();
      if (address < std::ssize(script_.code)) places.insert(script_.place_at(address));
      for (const int id : graph_.edges_to(address)) {
        const Graph::Edge& edge = graph_.edges[id];
        if (!Graph::is_onward(edge) || cut_off[edge.from]) continue;
        if (reached_[edge.from]) {
          closed.insert(id);
        } else {
          cut_off[edge.from] = true;
          pending.push_back(edge.from);
        }
      }
    }
    for (const int id : closed) {
      const Graph::Edge& edge = graph_.edges[id];
      proof.kind = Proof::Kind::condition;
      const std::string text = condition_text(script_, condition_at(graph_, edge.from));
      proof.conditions.push_back({{script_.location_of(script_.code[edge.from].spot), "the condition", text},
                                  edge.kind == Graph::Edge::Kind::if_false});
    }
    for (const int place : places) {
      const bool is_own = target.kind == Target::Kind::place &&
                          (place == target.id || script_.places[place].knot == target.id);
      if (!is_own && !reached_[script_.containers[script_.places[place].container].entry()] && place != 0)
        proof.places.push_back(place);
    }
    return proof;
  }

 private:
  // All that it can be; nothing if that is not known.
  using Values = std::optional<std::vector<Value>>;
  static constexpr std::size_t most_values = 64;
  static constexpr std::uint64_t most_work = 100'000'000;

  bool close_settled() {
    changed_.clear();
    std::vector<Graph::Edge*> settled;
    for (Graph::Edge& edge : graph_.edges) {
      if (!edge.has_condition() || edge.is_closed || !reached_[edge.from]) continue;
      const std::optional<bool> truth = truth_of(condition_at(graph_, edge.from), edge.from);
      if (truth == (edge.kind == Graph::Edge::Kind::if_false)) settled.push_back(&edge);
    }
    for (Graph::Edge* edge : settled) edge->is_closed = true;
    return !settled.empty();
  }

  // Where a thread may be after it has run one of these.
  Graph::Set after(std::vector<Address> seeds) const {
    // A choice is taken, and a thread comes back, after all else that the turn does.
    const Graph::Set in_turn =
        graph_.closure(seeds, false, [](const Graph::Edge& edge) { return !edge.is_choice(); });
    for (const Graph::Edge& edge : graph_.edges) {
      if (edge.is_choice() && !edge.is_closed && reached_[edge.from] && in_turn[edge.from + 1])
        seeds.push_back(edge.to);
    }
    for (const auto& [site, callee] : graph_.excursions) {
      if (script_.code[site].op == Op::fork && reached_[site] && in_turn[callee]) seeds.push_back(site + 1);
    }
    const Graph::Set before = graph_.closure(seeds, false, Graph::is_onward);
    for (const auto& [site, callee] : graph_.excursions) {
      if (script_.code[site].op != Op::fork && reached_[site] && before[callee]) seeds.push_back(site + 1);
    }
    return graph_.onward_from(std::move(seeds));
  }

  bool may_have_changed(const Condition& term, Address test) {
    const auto [known, is_new] = changed_.try_emplace({term.kind, term.id});
    if (!is_new) return known->second.empty() || known->second[test];
    std::vector<Address> seeds;
    if (term.kind == Condition::Kind::global) {
      seeds = writes_[term.id];
    } else {
      const ink::Script::Container& counted = script_.containers[term.id];
      for (Address address = counted.begin; address < counted.end; ++address) seeds.push_back(address);
    }
    std::erase_if(seeds, [this](Address address) { return !reached_[address]; });
    work_ += seeds.empty() ? graph_.size() / 64 : 4 * graph_.size();
    if (work_ > most_work) return true;
    known->second = seeds.empty() ? Graph::Set(graph_.size()) : after(std::move(seeds));
    return known->second[test];
  }

  // If nothing but plain values is ever put in it.
  Values assigned_to(int variable) const {
    std::vector<Value> values = {start_.variables[variable]};
    for (const Address write : writes_[variable]) {
      if (!reached_[write]) continue;
      if (script_.code[write].op == Op::ref_global) return std::nullopt;
      Condition given = condition_at(graph_, write);
      if (given.kind == Condition::Kind::global && is_constant(given.id))
        given = {Condition::Kind::value, start_.variables[given.id]};
      // An empty list takes on the definitions of the one before it.
      if (given.kind != Condition::Kind::value ||
          (given.value.type == ink::Type::list && ink::Heap::is_empty(given.value)))
        return std::nullopt;
      if (std::ranges::count(values, given.value) == 0) values.push_back(given.value);
      if (values.size() > most_values) return std::nullopt;
    }
    return values;
  }

  bool is_constant(int variable) const {
    return std::ranges::none_of(writes_[variable], [this](Address write) { return reached_[write]; });
  }

  Values values_of(const Condition& term, Address test) {
    switch (term.kind) {
      case Condition::Kind::unknown: return std::nullopt;
      case Condition::Kind::value: return std::vector{term.value};
      case Condition::Kind::count: return may_have_changed(term, test) ? Values() : std::vector{Value::of(0)};
      case Condition::Kind::global:
        return may_have_changed(term, test) ? assigned_to(term.id) : std::vector{start_.variables[term.id]};
      case Condition::Kind::operation: break;
    }
    const Values left = values_of(term.args[0], test);
    const Values right = term.args.size() == 2 ? values_of(term.args[1], test) : std::vector{Value::of(0)};
    if (term.is(Operator::both) || term.is(Operator::either)) {
      const bool decisive = term.is(Operator::either);
      if (truth_among(left) == decisive || truth_among(right) == decisive)
        return std::vector{Value::of(decisive)};
    }
    if (!left || !right || left->size() * right->size() > most_values) return std::nullopt;
    std::vector<Value> results;
    try {
      for (const Value a : *left) {
        for (const Value b : *right)
          results.push_back(apply(term.op, a, term.args.size() == 2 ? b : a, heap_));
      }
    } catch (const ink::Fault&) {
      return std::nullopt;
    }
    return results;
  }

  // Of numbers alone, which every operator takes as true or false alike.
  static std::optional<bool> truth_among(const Values& values) {
    if (!values || !std::ranges::all_of(*values, &Value::is_whole)) return std::nullopt;
    if (std::ranges::all_of(*values, ink::is_true)) return true;
    return std::ranges::none_of(*values, ink::is_true) ? std::optional(false) : std::nullopt;
  }

  std::optional<bool> truth_of(const Condition& condition, Address test) {
    return truth_among(values_of(condition, test));
  }

  const ink::Script& script_;
  const ink::Start& start_;
  ink::Heap heap_;
  Graph graph_;
  std::vector<std::vector<Address>> writes_;  // by variable
  Graph::Set reached_;
  std::map<std::pair<Condition::Kind, int>, Graph::Set> changed_;  // empty once the work has run out
  std::uint64_t work_ = 0;
};

}  // namespace

std::vector<std::optional<Proof>> disprove(const ink::Story& story, std::span<const Target> targets) {
  const ScriptProver prover(story);
  std::vector<std::optional<Proof>> proofs;
  for (const Target& target : targets) proofs.push_back(prover.proof_of(target));
  return proofs;
}

}  // namespace oddsmith::routes::script
