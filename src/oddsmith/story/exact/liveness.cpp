#include "oddsmith/story/exact/liveness.h"

#include <algorithm>
#include <deque>
#include <ranges>

#include "oddsmith/story/exact/folding.h"

namespace oddsmith::story::exact {
namespace {

bool is_always(const std::optional<Rule>& condition, bool truth) {
  if (!condition) return truth;
  return condition->tree.kind == Kind::number && (condition->tree.number != 0) == truth;
}

bool always_reacts(const Role& role) {
  return (sole_actor(role.who.tree) || is_always(role.who, true)) &&
         std::ranges::any_of(role.options, [](const Option& option) {
           return is_always(option.when, true) && !option.among && !option.inclination;
         });
}

class Liveness {
 public:
  explicit Liveness(Plan& plan) : plan_(plan), world_(plan.story.world), director_(world_.verbs.size()) {}

  std::vector<Items> prune() && {
    for (Verb& verb : world_.verbs) add_stop(verb.effects);
    add_stop(world_.director.effects);
    for_each_usage(world_.director, reader_into(after_effects_[director_]));
    for (std::size_t verb = 0; verb < director_; ++verb) add_verb(verb);
    spread();
    for (std::size_t id = 0; id < effects_.size(); ++id) prune_effects(*effects_[id], after_effects_[id]);
    prune_opening();
    before_.resize(director_);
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

  void add_option(std::size_t verb, Option& option) {
    if (is_always(option.when, false)) return;
    const std::size_t stop = option.effects.empty() ? verb : add_stop(option.effects);
    if (stop != verb) comes_after_[stop].push_back(verb);
    comes_after_[option.verb.value_or(director_)].push_back(stop);
  }

  void add_verb(std::size_t id) {
    Verb& verb = world_.verbs[id];
    for (Role& role : verb.roles) {
      for_each_usage(role, reader_into(after_effects_[id]));
      for (Option& option : role.options) add_option(id, option);
    }
    if (!verb.is_ending && verb.asks_director && std::ranges::none_of(verb.roles, always_reacts))
      comes_after_[director_].push_back(id);
    if (!verb.scene) return;
    for_each_usage(*verb.scene, reader_into(after_effects_[director_]));
    if (verb.scene->once) after_effects_[director_].set(plan_.counter_item(plan_.once_counters[id]));
    if (!is_always(verb.scene->when, false)) comes_after_[id].push_back(director_);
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
  World& world_;
  // The stops on a thread's way are the verbs, the director, and the options that have effects.
  std::size_t director_;
  std::vector<std::vector<Effect>*> effects_;
  std::vector<Items> after_effects_, before_;
  std::vector<std::vector<std::size_t>> comes_after_;
  std::map<const Effect*, bool> overwrites_;
};

}  // namespace

std::vector<Items> prune_to_what_matters(Plan& plan) { return Liveness(plan).prune(); }

}  // namespace oddsmith::story::exact
