#include "oddsmith/story/story.h"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

namespace oddsmith::story {
namespace {

Context chosen_context(const World& world, const Setup& setup) {
  if (setup.theoretical || (setup.context.empty() && world.contexts.empty())) return {};
  if (setup.context.empty()) return world.contexts.front();
  formula::Names names;
  for (const Context& context : world.contexts) names.add(context.name);
  return world.contexts[names.require(setup.context, "context")];
}

void set_constant(World& world, const std::string& name, float value) {
  if (world.names.variables.find(name)) {
    throw std::invalid_argument(fmt::format("'{}' is a variable, not a constant; set it with --given", name));
  }
  if (!std::isfinite(value))
    throw std::invalid_argument(fmt::format("'{}' must be a finite 32-bit float", name));
  world.constants[world.names.constants.require(name, "constant")] = value;
}

// What is given comes last, so that it changes no other draw.
void number_opening_sites(Context& opening) {
  std::uint32_t site = Story::object_site + 1;
  for (std::optional<Rule>* rule : {&opening.subject, &opening.object, &opening.require}) {
    if (*rule) formula::number_sites((*rule)->tree, site);
  }
  for (std::vector<Effect>* effects : {&opening.set, &opening.given}) {
    for (Effect& effect : *effects) formula::number_sites(effect.value.tree, site);
  }
}

}  // namespace

Story::Story(World linked, const Setup& setup)
    : world(std::move(linked)),
      opening(chosen_context(world, setup)),
      max_events(setup.max_events > 0 ? setup.max_events : world.max_events),
      theoretical(setup.theoretical) {
  if (max_events > max_events_limit) {
    throw std::invalid_argument(
        fmt::format("the most events must be from 1 to {}, not {}", max_events_limit, max_events));
  }
  for (const auto& [name, value] : setup.constants) set_constant(world, name, value);
  if (!setup.from.empty()) opening.verb = world.names.verbs.require(setup.from, "verb");
  for (const std::string& text : setup.given)
    opening.given.push_back(world.add_effect({"--given", "the assignment", text}, {}));
  number_opening_sites(opening);
  std::uint32_t site = 0;
  for (const std::string& text : setup.measures) {
    measures.push_back(world.add_rule({"--measure", "the formula", text}, {}));
    formula::number_sites(measures.back().tree, site);
  }
}

Story Story::as_played() const {
  Story real = *this;
  if (!theoretical) return real;
  real.theoretical = false;
  real.opening = chosen_context(world, {});
  real.opening.given = opening.given;
  number_opening_sites(real.opening);
  return real;
}

const Rule* Story::start_of(const Variable& variable, std::optional<int> cell) const {
  if (!keeps_start(variable)) return nullptr;
  if (const auto own = variable.own_starts.find(cell.value_or(-1)); own != variable.own_starts.end())
    return &own->second;
  return variable.start ? &*variable.start : nullptr;
}

}  // namespace oddsmith::story
