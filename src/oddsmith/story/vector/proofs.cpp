#include "oddsmith/story/vector/proofs.h"

#include <algorithm>

#include "oddsmith/formula/evaluate.h"

namespace oddsmith::story::vector {
namespace {

// Gives each term as an unknown within its bounds.
class AnyState final : public formula::Environment<formula::Value> {
 public:
  explicit AnyState(const World& world) : world_(world) {}

  formula::Value look_up(const Expr& term) override {
    if (term.kind == Kind::constant) return world_.constants[term.id];
    if (term.kind == Kind::variable)
      return between(world_.variables[term.id].low, world_.variables[term.id].high);
    if (term.kind == Kind::draw)
      return between(world_.bags[term.id].begin()->first, world_.bags[term.id].rbegin()->first);
    return between(0, term.kind == Kind::is || term.kind == Kind::happened ? 1 : never);
  }
  formula::Value random_word(std::uint32_t /*site*/, std::uint32_t /*round*/) override { return unknown({}); }

 private:
  formula::Value between(float low, float high) { return unknown(formula::Bounds::between(low, high)); }
  formula::Value unknown(const formula::Bounds& bounds) {
    return graph_.add(formula::Op::input, unknowns_++, {}, bounds);
  }

  const World& world_;
  formula::Graph graph_;
  std::uint32_t unknowns_ = 0;
};

bool surely_gets_a_reaction(const World& world, const Verb& verb) {
  const auto is_always_open = [&](const Option& option) {
    return !option.when && !option.among &&
           !(option.inclination && may_fault(world, *option.inclination, Use::inclination));
  };
  return std::ranges::any_of(verb.roles, [&](const Role& role) {
    return sole_actor(role.who.tree) && std::ranges::any_of(role.options, is_always_open);
  });
}

}  // namespace

bool may_fault(const World& world, const Rule& rule, Use use) {
  AnyState state(world);
  const auto [result, tested_nan] = formula::evaluate(rule.tree, state);
  return !tested_nan.is(0) || !is_fault(use, result).is(0);
}

std::vector<bool> leads_to_director(const World& world) {
  std::vector<bool> leads(world.verbs.size());
  std::vector<std::vector<int>> causes(world.verbs.size());
  std::vector<int> waiting;
  for (int id = 0; const Verb& verb : world.verbs) {
    for (const Role& role : verb.roles) {
      for (const Option& option : role.options) causes[option.verb].push_back(id);
    }
    if (!verb.is_ending && verb.asks_director && !surely_gets_a_reaction(world, verb)) waiting.push_back(id);
    ++id;
  }
  while (!waiting.empty()) {
    const int verb = waiting.back();
    waiting.pop_back();
    if (!leads[verb]) waiting.insert(waiting.end(), causes[verb].begin(), causes[verb].end());
    leads[verb] = true;
  }
  return leads;
}

}  // namespace oddsmith::story::vector
