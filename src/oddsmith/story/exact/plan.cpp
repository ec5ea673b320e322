#include "oddsmith/story/exact/plan.h"

#include <algorithm>

#include "oddsmith/base/error.h"
#include "oddsmith/story/exact/cuts.h"
#include "oddsmith/story/exact/folding.h"
#include "oddsmith/story/exact/liveness.h"
#include "oddsmith/story/exact/recency.h"
#include "oddsmith/story/exact/tables.h"
#include "oddsmith/story/precision.h"

namespace oddsmith::story::exact {
namespace {

void number_counters(Plan& plan) {
  plan.counters.clear();
  std::map<Counter, int> numbers;
  const auto number_of = [&](const Counter& counter) {
    const auto [entry, is_new] = numbers.try_emplace(counter, numbers.size());
    if (is_new) plan.counters.push_back(counter);
    return entry->second;
  };
  for_each_usage_and_measure(plan.story, [&](const Usage& usage) {
    formula::visit(usage.rule.tree, [&](Expr& node) {
      if (is_counted(node.kind))
        node.site = number_of(node.kind == Kind::events ? Counter{} : Counter::of(node));
    });
  });
  plan.once_counters.assign(plan.story.world.verbs.size(), -1);
  for (const int verb : plan.story.world.scenes) {
    if (plan.story.world.verbs[verb].scene->once) plan.once_counters[verb] = number_of({verb});
  }
}

void check_counter_cells(const Plan& plan) {
  std::size_t cells = 0;
  for (const Counter& counter : plan.counters) cells += plan.cells_of(counter);
  if (cells > max_cells)
    throw Error("exact odds would need {} history counters, over the limit of {}", cells, max_cells);
}

void cap_counters(Plan& plan) {
  plan.caps.assign(plan.counters.size(), 0);
  for (const int counter : plan.once_counters) {
    if (counter >= 0) plan.caps[counter] = 1;
  }
  for_each_usage_and_measure(plan.story, [&](const Usage& usage) {
    formula::visit(usage.rule.tree, [&](const Expr& node) {
      if (is_counted(node.kind))
        plan.caps[node.site] = std::max(plan.caps[node.site], cap_of(plan.story.world, usage, node));
    });
  });
}

// All but the variables that start alike in every thread and never change.
Items varying_items(Plan& plan) {
  World& world = plan.story.world;
  Items varying(plan.item_count());
  varying.set();
  for (std::size_t id = 0; id < world.variables.size(); ++id) {
    Variable& variable = world.variables[id];
    varying[id] = !variable.start && variable.type != Variable::Type::number;
    for_each_usage(variable, [&](const Usage& start) {
      if (differs_between_threads(start.rule)) varying.set(id);
    });
  }
  const auto add_written = [&](const std::vector<Effect>& effects) {
    for (const Effect& effect : effects) varying.set(effect.variable.id);
  };
  add_written(plan.story.opening.set);
  add_written(plan.story.opening.given);
  for_each_effect_list(world, add_written);
  return varying;
}

}  // namespace

void for_each_usage_at(Story& story, int point, const UsageVisitor& visitor) {
  World& world = story.world;
  if (point == std::ssize(world.verbs)) {
    for (const int verb : world.scenes) for_each_usage(*world.verbs[verb].scene, visitor);
    for_each_usage(world, world.director.effects, visitor);
    return for_each_usage(world.director, visitor);
  }
  for_each_usage(world, world.verbs[point].effects, visitor);
  for (Role& role : world.verbs[point].roles) {
    for_each_usage(role, visitor);
    for (Option& option : role.options) for_each_usage(world, option.effects, visitor);
  }
}

Story with_exact_precision(Story story) {
  plan_precision(story, Odds::exact);
  return story;
}

Plan::Plan(Story precise, bool leaves_choices_open)
    : story(std::move(precise)), has_open_choices(leaves_choices_open) {
  fold(story);
  continues_table = split_tables(story.world);
  number_counters(*this);
  cap_counters(*this);
  if (drop_stale_counters(*this)) {
    fold(story);
    number_counters(*this);
  }
  check_counter_cells(*this);
  const Flow flow(story.world);
  kept = prune_to_what_matters(*this, flow);
  cap_counters(*this);
  const Items varying = varying_items(*this);
  for (Items& items : kept) items &= varying;
  until_read = events_until_read(*this, flow);
  is_cut = cut_points(*this, flow);
  may_lack_scenes = flow.may_stop[director()];
  probed_scenes = scenes_to_probe(story.world);
  for_each_usage_and_measure(story, [this](const Usage& usage) { extract_pools(usage.rule.tree, pools); });
}

std::string Plan::item_name(std::size_t item) const {
  const formula::Vocabulary& names = story.world.names;
  if (item < bag_item(0)) return names.variables[item];
  if (item < counter_item(0)) return "the bag " + names.bags[item - bag_item(0)];
  const Counter& counter = counters[item - counter_item(0)];
  if (counter == Counter{}) return "events";
  return fmt::format("{}({}{})", counter.is_latest ? "since" : "count",
                     counter.verb == who::any ? "any" : names.verbs[counter.verb],
                     counter.by_subject || counter.by_object ? ", ..." : "");
}

}  // namespace oddsmith::story::exact
