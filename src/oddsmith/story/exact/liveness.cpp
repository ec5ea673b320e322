#include "oddsmith/story/exact/liveness.h"

#include <algorithm>
#include <deque>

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
  explicit Liveness(Plan& plan)
      : plan_(plan),
        world_(plan.story.world),
        director_(world_.verbs.size()),
        after_effects_(director_ + 1, Items(plan.item_count())),
        before_(after_effects_),
        comes_after_(director_ + 1) {}

  std::vector<Items> prune() && {
    for (std::size_t verb = 0; verb < director_; ++verb) add_verb(verb);
    spread();
    for (std::size_t verb = 0; verb < director_; ++verb)
      prune_effects(world_.verbs[verb].effects, after_effects_[verb]);
    prune_opening();
    before_.pop_back();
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

  void add_verb(std::size_t id) {
    Verb& verb = world_.verbs[id];
    for (Role& role : verb.roles) {
      for_each_usage(role, reader_into(after_effects_[id]));
      for (const Option& option : role.options) {
        if (!is_always(option.when, false)) comes_after_[option.verb].push_back(id);
      }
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
    // An assignment of NaN, or to one cell of several, leaves an old value in place.
    const auto [overwrites, is_new] = overwrites_.try_emplace(effect.value.source);
    if (is_new) overwrites->second = effect.variable.args.empty() && !bounds_in(world_, value).maybe_nan;
    if (overwrites->second) live.reset(effect.variable.id);
    add_reads(value, live);
    return true;
  }

  void spread() {
    std::deque<std::size_t> queue;
    std::vector<bool> is_queued(director_ + 1, true);
    for (std::size_t id = 0; id <= director_; ++id) queue.push_front(id);
    for (; !queue.empty(); queue.pop_front()) {
      const std::size_t id = queue.front();
      is_queued[id] = false;
      before_[id] = after_effects_[id];
      for (std::size_t i = id == director_ ? 0 : world_.verbs[id].effects.size(); i-- > 0;)
        step_back(world_.verbs[id].effects[i], before_[id]);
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
  std::size_t director_;  // it stands after the verbs, as one without effects
  std::vector<Items> after_effects_, before_;
  std::vector<std::vector<std::size_t>> comes_after_;
  std::map<std::uint32_t, bool> overwrites_;  // by the effect's source
};

}  // namespace

std::vector<Items> prune_to_what_matters(Plan& plan) { return Liveness(plan).prune(); }

}  // namespace oddsmith::story::exact
