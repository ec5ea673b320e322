#include "oddsmith/story/pies.h"

#include <algorithm>

#include "oddsmith/story/rules.h"

namespace oddsmith::story {

std::vector<Pin> pins_of(const World& world, const Role& role) {
  std::vector<Pin> pins;
  const auto add_pins = [&](const Expr& term) {
    if (term.kind != Kind::variable && !formula::is_history(term.kind)) return;
    if (std::ranges::find(pins, term, &Pin::term) != pins.end()) return;
    if (term.kind != Kind::variable) {
      pins.push_back({term, "never", term.kind == Kind::since ? never : 0});
      pins.push_back({term, "once", 1});
      return;
    }
    const Variable& variable = world.variables[term.id];
    if (!variable.has_finite_range()) return;
    pins.push_back({term, "min", variable.low});
    if (variable.type != Variable::Type::flag) {
      pins.push_back({term, "mid", conformed(variable, variable.low / 2 + variable.high / 2)});
    }
    pins.push_back({term, "max", variable.high});
  };
  for_each_deciding_rule(role, [&](const Rule& rule) { formula::visit(rule.tree, add_pins); });
  return pins;
}

std::vector<std::size_t> first_slices(const World& world, const Role& role) {
  std::vector<std::size_t> firsts = {0};
  for (const Option& option : role.options)
    firsts.push_back(firsts.back() + (option.among ? world.cast_size() : 1));
  return firsts;
}

RoleTally::RoleTally(const World& world, RoleRef tested, std::size_t pins)
    : role(tested),
      slices(first_slices(world, role.in(world)).back() + 2),
      counts(slices * (1 + pins)),
      faults(world.sources.size()) {}

void RoleTally::merge(const RoleTally& other) {
  samples += other.samples;
  add_into(counts, other.counts);
  merge_into(faults, other.faults);
}

}  // namespace oddsmith::story
