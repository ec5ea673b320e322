#include "oddsmith/story/exact/liveness.h"

#include <algorithm>
#include <deque>
#include <ranges>

#include "oddsmith/story/exact/folding.h"
#include "oddsmith/story/exact/temporaries.h"

namespace oddsmith::story::exact {
namespace {

class Liveness {
 public:
  Liveness(Plan& plan, const Flow& flow)
      : plan_(plan), flow_(flow), world_(plan.story.world), director_(world_.verbs.size()) {}

  std::vector<Items> prune() && {
    for (Verb& verb : world_.verbs) add_stop(verb.effects);
    add_stop(world_.director.effects);
    for_each_usage(world_.director, reader_into(after_effects_[director_]));
    for (std::size_t verb = 0; verb < director_; ++verb) add_verb(verb);
    for (std::size_t point = 0; point <= director_; ++point) add_exits(point);
    spread();
    for (std::size_t id = 0; id < effects_.size(); ++id) {
      Items live = after_effects_[id];
      prune_effects(*effects_[id], live);
      inline_temporaries(world_, *effects_[id], after_effects_[id]);
    }
    prune_opening();
    before_.resize(director_ + 1);
    return std::move(before_);
  }

 private:
  void add_reads(const Expr& tree, Items& live) const {
    formula::visit(tree, [&](const Expr& node) {
      if (node.kind == Kind::variable) live.set(node.id);
      if (node.kind == Kind::draw) live.set(plan_.bag_item(node.id));
      if (is_counted(node.kind)) live.set(plan_.counter_item(node.site));
    });
  }

  UsageVisitor reader_into(Items& live) const {
    return [this, &live](const Usage& usage) { add_reads(usage.rule.tree, live); };
  }

  std::size_t add_stop(std::vector<Effect>& effects) {
    effects_.push_back(&effects);
    before_.push_back(after_effects_.emplace_back(plan_.item_count()));
    comes_after_.emplace_back();
    return effects_.size() - 1;
  }

  void add_exits(std::size_t point) {
    for (const Rule& measure : plan_.story.measures) {
      if (flow_.may_stop[point]) add_reads(measure.tree, after_effects_[point]);
    }
    for (const auto& [to, option] : flow_.exits[point]) {
      const std::size_t stop =
          option != nullptr && !option->effects.empty() ? add_stop(option->effects) : point;
      if (stop != point) comes_after_[stop].push_back(point);
      if (option != nullptr) add_reads(option->object.tree, after_effects_[stop]);
      comes_after_[to].push_back(stop);
    }
  }

  void add_verb(std::size_t id) {
    Verb& verb = world_.verbs[id];
    for (Role& role : verb.roles) for_each_usage(role, reader_into(after_effects_[id]));
    if (!verb.scene) return;
    for_each_usage(*verb.scene, reader_into(after_effects_[director_]));
    if (verb.scene->once) after_effects_[director_].set(plan_.counter_item(plan_.once_counters[id]));
  }

  // Takes `live` from just after the effect to just before it, and returns whether the effect matters.
  bool step_back(const Effect& effect, Items& live) {
    const Expr& value = effect.value.tree;
    if (!live[effect.variable.id] && !(value.kind == Kind::draw && live[plan_.bag_item(value.id)]))
      return false;
    // An assignment of NaN, to one cell of several, or with a condition may leave an old value in place.
    const auto [overwrites, is_new] = overwrites_.try_emplace(&effect);
    if (is_new)
      overwrites->second =
          effect.variable.args.empty() && !effect.when && !bounds_in(world_, value).maybe_nan;
    if (overwrites->second) live.reset(effect.variable.id);
    add_reads(value, live);
    for_each_aiming_rule(effect, [&](const Rule& rule) { add_reads(rule.tree, live); });
    return true;
  }

  void spread() {
    std::deque<std::size_t> queue;
    std::vector<bool> is_queued(effects_.size(), true);
    for (std::size_t id = 0; id < effects_.size(); ++id) queue.push_front(id);
    for (; !queue.empty(); queue.pop_front()) {
      const std::size_t id = queue.front();
      is_queued[id] = false;
      before_[id] = after_effects_[id];
      for (const Effect& effect : *effects_[id] | std::views::reverse) step_back(effect, before_[id]);
      for (const std::size_t earlier : comes_after_[id]) {
        if (before_[id].is_subset_of(after_effects_[earlier])) continue;
        after_effects_[earlier] |= before_[id];
        if (!is_queued[earlier]) queue.push_back(earlier);
        is_queued[earlier] = true;
      }
    }
  }

  void prune_effects(std::vector<Effect>& effects, Items& live) {
    std::vector<Effect> needed;
    for (std::size_t i = effects.size(); i-- > 0;) {
      if (step_back(effects[i], live)) needed.push_back(std::move(effects[i]));
      overwrites_.erase(&effects[i]);
    }
    std::ranges::reverse(needed);
    effects = std::move(needed);
  }

  void prune_opening() {
    Context& opening = plan_.story.opening;
    Items live = before_[opening.verb.value_or(director_)];
    if (opening.require) add_reads(opening.require->tree, live);
    prune_effects(opening.given, live);
    prune_effects(opening.set, live);
    for (const auto* filter : {&opening.subject, &opening.object}) {
      if (*filter) add_reads((*filter)->tree, live);
    }
    for (std::size_t id = world_.variables.size(); id-- > 0;) {
      Variable& variable = world_.variables[id];
      if (!live[id]) {
        variable.start = Rule{};
        variable.own_starts.clear();
      }
      for_each_usage(variable, reader_into(live));
    }
  }

  Plan& plan_;
  const Flow& flow_;
  World& world_;
  // The stops on a thread's way are the verbs, the director, and the options that have effects.
  std::size_t director_;
  std::vector<std::vector<Effect>*> effects_;
  std::vector<Items> after_effects_, before_;
  std::vector<std::vector<std::size_t>> comes_after_;
  std::map<const Effect*, bool> overwrites_;
};

}  // namespace

std::vector<Items> prune_to_what_matters(Plan& plan, const Flow& flow) {
  return Liveness(plan, flow).prune();
}

}  // namespace oddsmith::story::exact
