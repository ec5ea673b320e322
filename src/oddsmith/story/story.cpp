#include "oddsmith/story/story.h"

#include <cmath>
#include <utility>

#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"
#include "oddsmith/story/exact/exact.h"
#include "oddsmith/story/precision.h"
#include "oddsmith/story/unstated_ranges.h"
#include "oddsmith/story/vector/compiled_stories.h"
#include "oddsmith/story/vector/wavefront.h"

namespace oddsmith::story {
namespace {

Context chosen_context(const World& world, const Setup& setup) {
  if (setup.theoretical || (setup.context.empty() && world.contexts.empty())) return {};
  if (setup.context.empty()) return world.contexts.front();
  Names names;
  for (const Context& context : world.contexts) names.add(context.name);
  return world.contexts[names.require(setup.context, "context")];
}

Rule both_rules(World& world, Rule first, Rule second) {
  const Source a = world.sources[first.source], b = world.sources[second.source];
  return world.add_tree({b.location, b.what, fmt::format("({}) and ({})", a.text, b.text)},
                        {.kind = Kind::logical_and, .args = {std::move(first.tree), std::move(second.tree)}});
}

Context asked_context(World& world, const Setup& setup) {
  Context asked;
  for (const std::string& text : setup.given)
    world.add_effect(asked.given, {{"--given"}, "the assignment", text}, {});
  if (!setup.subject.empty())
    asked.subject = world.add_filter({{"--subject"}, "the filter", setup.subject}, subject_scope);
  if (!setup.object.empty())
    asked.object = world.add_filter({{"--object"}, "the filter", setup.object}, object_scope);
  for (const std::string& text : setup.require) {
    Rule rule = world.add_rule({{"--require"}, "the condition", text}, {}, formula::truth_sort);
    asked.require = asked.require ? both_rules(world, *asked.require, std::move(rule)) : std::move(rule);
  }
  return asked;
}

Context with_what_is_asked(World& world, Context opening, const Context& asked) {
  opening.given = asked.given;
  if (asked.subject) opening.subject = asked.subject;
  if (asked.object) opening.object = asked.object;
  if (asked.require)
    opening.require = opening.require ? both_rules(world, *opening.require, *asked.require) : *asked.require;

  // What is given comes last, so that it changes no other draw.
  std::uint32_t site = Story::object_site + 1;
  for (std::optional<Rule>* rule : {&opening.subject, &opening.object, &opening.require}) {
    if (*rule) formula::number_sites((*rule)->tree, site);
  }
  number_sites(opening.set, site);
  number_sites(opening.given, site);
  return opening;
}

}  // namespace

Compiled::Compiled() : stories(std::make_shared<vector::CompiledStories>()) {}

Story::Story(World linked, const Setup& setup)
    : world(std::move(linked)),
      asked(asked_context(world, setup)),
      opening(with_what_is_asked(world, chosen_context(world, setup), asked)),
      max_events(setup.max_events > 0 ? setup.max_events : world.max_events),
      theoretical(setup.theoretical) {
  if (max_events > max_events_limit)
    throw Error("the most events must be from 1 to {}, not {}", max_events_limit, max_events);
  if (!setup.from.empty()) opening.verb = world.names.verbs.require(setup.from, "verb");
  std::uint32_t site = 0;
  for (const std::string& text : setup.measures) {
    measures.push_back(world.add_rule({{"--measure"}, "the formula", text}, {}));
    formula::number_sites(measures.back().tree, site);
    world.name_values(text, formula::sort_of(measures.back().tree, world.names));
  }
  set_constants(setup.constants);
}

void Story::set_constants(const threads::Constants& constants) {
  for (const auto& [name, value, typed] : constants) {
    // Only a script takes words, and this says what is wrong with them.
    if (std::isnan(value) && !typed.empty()) within({}, "--set", [&text = typed] { parse_number(text); });
    if (world.names.variables.find(name))
      throw Error("'{}' is a variable, not a constant; set it with --given", name);
    if (!std::isfinite(static_cast<float>(value)))
      throw Error("'{}' must be a finite number within ±3.4e38", name);
    world.constants[world.names.constants.require(name, "constant")] = value;
  }
  check_unstated_ranges(*this);
  plan_precision(*this, Odds::sampled);
}

threads::Setting Story::setting() const {
  threads::Setting setting = {max_events, {}, opening.name, opening.verb, theoretical};
  for (int id = 0; id < world.names.constants.size(); ++id)
    setting.constants.push_back({world.names.constants[id], world.constants[id]});
  // An effect on each actor is several from one source.
  for (std::uint32_t latest = ~0U; const Effect& effect : asked.given) {
    if (std::exchange(latest, effect.value.source) != effect.value.source)
      setting.given.push_back(world.sources[latest].text);
  }
  if (asked.subject) setting.subject = world.sources[asked.subject->source].text;
  if (asked.object) setting.object = world.sources[asked.object->source].text;
  if (asked.require) setting.require = world.sources[asked.require->source].text;
  for (const Rule& measure : measures) setting.measures.push_back(world.sources[measure.source].text);
  return setting;
}

std::unique_ptr<threads::Playable> Story::with_constants(const threads::Constants& constants) const {
  auto changed = std::make_unique<Story>(*this);
  changed->set_constants(constants);
  changed->compiled.stories = compiled.stories;
  for (const threads::Reading& constant : constants)
    compiled.stories->vary(*world.names.constants.find(constant.term));
  return changed;
}

threads::Adjustable Story::adjustable(const std::string& constant) const {
  if (world.names.variables.find(constant))
    throw Error("'{}' is a variable; only a constant can be tuned", constant);
  return {world.constants[world.names.constants.require(constant, "constant")]};
}

std::optional<threads::Solution> Story::solve(std::uint64_t max_states,
                                              const parallel::Control& control) const {
  if (steering) throw Error("a player who follows a strategy has no exact odds");
  return exact::solve(*this, max_states, control);
}

ThreadTally Story::play(std::uint64_t seed, parallel::Range threads, const parallel::Control& control) const {
  return vector::play(*this, *compiled.stories->to_play(*this, threads.size()), seed, threads, control);
}

ThreadTally Story::play_each(std::uint64_t seed, threads::ThreadEnds& ends,
                             const parallel::Control& control) const {
  return vector::play(*this, *compiled.stories->to_play(*this, ends.threads.size()), seed, ends.threads,
                      control, &ends);
}

std::vector<int> Story::entrances() const {
  std::vector<int> verbs = world.scenes;
  if (opening.verb) verbs.push_back(*opening.verb);
  return verbs;
}

std::unique_ptr<threads::Playable> Story::with_random_player() const {
  return std::make_unique<Story>(with_player_at_random());
}

Story Story::with_player_at_random() const {
  Story changed = *this;
  changed.steering.reset();
  for (Verb& verb : changed.world.verbs) {
    for (Role& role : verb.roles) {
      if (!role.is_player) continue;
      role.choose = Choose::uniform;
      role.temperature.reset();
    }
  }
  plan_precision(changed, Odds::sampled);
  return changed;
}

Story Story::as_played() const {
  Story real = *this;
  if (!theoretical) return real;
  real.theoretical = false;
  real.opening = with_what_is_asked(real.world, chosen_context(world, {}), asked);
  plan_precision(real, Odds::sampled);
  return real;
}

const Rule* Story::start_of(const Variable& variable, std::optional<int> cell) const {
  if (!keeps_start(variable)) return nullptr;
  if (const auto own = variable.own_starts.find(cell.value_or(-1)); own != variable.own_starts.end())
    return &own->second;
  return variable.start ? &*variable.start : nullptr;
}

}  // namespace oddsmith::story
