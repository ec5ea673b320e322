#include "oddsmith/story/pies.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "oddsmith/story/rules.h"
#include "oddsmith/story/turning_points.h"

namespace oddsmith::story {
namespace {

constexpr int most_named_levels = 12;

// Of an index: `victim` can be, and best(...) cannot.
bool can_be_named(const Expr& index) {
  return index.kind == Kind::actor ||
         (index.kind == Kind::variable && std::ranges::all_of(index.args, can_be_named));
}

}  // namespace

std::vector<Expr> terms_of(const Role& role) {
  std::vector<Expr> terms;
  const auto add_term = [&](const Expr& node) {
    if (node.kind != Kind::variable && !formula::is_history(node.kind)) return;
    if (!std::ranges::all_of(node.args, can_be_named)) return;
    if (std::ranges::find(terms, node) == terms.end()) terms.push_back(node);
  };
  for_each_deciding_rule(role, [&](const Rule& rule) { formula::visit(rule.tree, add_term); });
  for (const Option& option : role.options) {
    if (option.among) formula::visit(option.among->tree, add_term);
  }
  return terms;
}

bool is_for_each_target(const Expr& term) {
  return has_node(term, [](const Expr& node) { return node.kind == Kind::actor && node.id == who::target; });
}

std::vector<Pin> pins_of(const Story& story, RoleRef role) {
  const World& world = story.world;
  const std::vector<Expr> terms = terms_of(role.in(world));
  std::vector<Pin> pins;
  for (const Expr& term : terms) {
    if (term.kind != Kind::variable) {
      pins.push_back({term, "never", term.kind == Kind::since ? never : 0});
      pins.push_back({term, "once", 1});
      continue;
    }
    const Variable& variable = world.variables[term.id];
    if (const Names* const names = world.names.names_of(world.names.sort_of(term.id))) {
      for (int value = 0; value < std::min(names->size(), most_named_levels); ++value)
        pins.push_back({term, (*names)[value], static_cast<double>(value), true});
      continue;
    }
    if (!variable.has_finite_range()) continue;
    pins.push_back({term, "min", conformed(variable, variable.low)});
    if (variable.type != Variable::Type::flag) {
      pins.push_back({term, "mid", conformed(variable, variable.low / 2 + variable.high / 2)});
    }
    pins.push_back({term, "max", conformed(variable, variable.high)});
  }
  for (const Expr& term : terms) {
    if (term.kind != Kind::count && term.kind != Kind::since) continue;
    for (const int number : turning_points(story, role, term)) {
      pins.push_back({term, fmt::format("{} {}", number, term.kind == Kind::count ? "times" : "ago"),
                      static_cast<double>(number)});
    }
  }
  return pins;
}

std::vector<std::size_t> first_slices(const World& world, const Role& role) {
  std::vector<std::size_t> firsts = {0};
  for (const Option& option : role.options)
    firsts.push_back(firsts.back() + (option.among ? world.cast_size() : 1));
  return firsts;
}

RoleTally::RoleTally(const World& world, RoleRef tested, std::size_t pins)
    : role(tested), slices(first_slices(world, role.in(world)).back() + 2), counts(slices * (1 + pins)) {}

std::vector<std::uint64_t> RoleTally::by_option(const World& world, std::size_t i) const {
  std::vector<std::size_t> ends = first_slices(world, role.in(world));
  ends.insert(ends.end(), {slices - 1, slices});
  std::vector<std::uint64_t> sums;
  for (std::size_t k = 1; k < ends.size(); ++k)
    sums.push_back(std::reduce(pie(i).data() + ends[k - 1], pie(i).data() + ends[k]));
  return sums;
}

void RoleTally::add_faults(std::size_t source, const Sighting& sighting) {
  if (sighting.count == 0) return;
  faults.resize(std::max(faults.size(), source + 1));
  faults[source].merge(sighting);
}

void RoleTally::merge(const RoleTally& other) {
  samples += other.samples;
  counts.resize(std::min(counts.size(), other.counts.size()));
  for (std::size_t i = 0; i < counts.size(); ++i) counts[i] += other.counts[i];
  for (std::size_t source = 0; source < other.faults.size(); ++source)
    add_faults(source, other.faults[source]);
}

}  // namespace oddsmith::story
