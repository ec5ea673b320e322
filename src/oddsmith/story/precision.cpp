#include "oddsmith/story/precision.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "oddsmith/formula/precision.h"
#include "oddsmith/story/rules.h"
#include "oddsmith/story/usage.h"

namespace oddsmith::story {
namespace {

using formula::Estimate;
using formula::Nature;
using formula::Planned;

// Steps that grow finer with every assignment, as those of x = 0.9 * x do, soon pass this.
constexpr std::uint64_t finest_steps = 1ULL << 40;
constexpr double most_exact_events = 0x1p22;

// Of any term but a variable, where history calls count up to `most_events`.
Estimate estimate_of_term(const World& world, const Expr& term, double most_events) {
  const auto whole_up_to = [](double most) { return Estimate::of_kept(Nature::stepped, 1, 0, most); };
  switch (term.kind) {
    case Kind::constant: return Estimate::of_number(world.constants[term.id]);
    case Kind::actor: return whole_up_to(world.cast_size());
    case Kind::is:
    case Kind::happened: return whole_up_to(1);
    case Kind::since: return one_of(whole_up_to(most_events), Estimate::of_number(never));
    case Kind::draw: {
      Estimate tokens = Estimate::of_number(world.bags[term.id].begin()->first);
      for (const auto& [token, count] : world.bags[term.id])
        tokens = one_of(tokens, Estimate::of_number(token));
      return tokens;
    }
    default: return whole_up_to(most_events);
  }
}

class StoryPlanner {
 public:
  StoryPlanner(Story& story, Odds odds)
      : story_(story),
        world_(story.world),
        most_events_(odds == Odds::exact
                         ? most_exact_events
                         : static_cast<double>(story.max_events + story.opening.history.size())),
        assignments_(world_.variables.size()),
        is_set_unread_(world_.variables.size()),
        planner_(terms_among(kept_), [this](int id) { keep_wide(id); }, odds == Odds::exact) {}

  void plan() {
    for_each_usage(story_, [this](const Usage& usage) {
      if (usage.variable != nullptr)
        assignments_[usage.variable - world_.variables.data()].push_back(&usage.rule.tree);
    });
    find_variables_set_unread();
    estimate_variables();
    for (std::size_t id = 0; id < kept_.size(); ++id) plan_assignments(id);
    plan_decisions();
    for (Rule& measure : story_.measures) plan_to_show(planner_, measure.tree);
    while (!widened_.empty()) {
      const int id = widened_.back();
      widened_.pop_back();
      plan_assignments(id);
    }
    snap_mixed_variables();
    plan_texts();
  }

 private:
  static void plan_to_show(const formula::PrecisionPlanner& planner, Expr& tree) {
    const Planned value = planner.plan(tree);
    value.estimate.is_stepped() ? planner.as_exact(value) : planner.as_term_of_sum(value);
  }

  // A text widens no variable, so that writing one changes no thread.
  void plan_texts() {
    const formula::PrecisionPlanner planner(terms_among(kept_), [](int /*variable*/) {}, false);
    const auto plan_text = [&](std::optional<Sentence>& text) {
      for (Expr& blank : text ? std::span(text->blanks) : std::span<Expr>()) plan_to_show(planner, blank);
    };
    for (Verb& verb : world_.verbs) {
      plan_text(verb.text);
      for (Role& role : verb.roles) {
        for (Option& option : role.options) plan_text(option.text);
      }
    }
  }

  formula::TermEstimates terms_among(const std::vector<Estimate>& variables) const {
    return [this, &variables](const Expr& term) {
      return term.kind == Kind::variable ? variables[term.id] : estimate_of_term(world_, term, most_events_);
    };
  }

  Estimate kept_as(std::size_t id, const Estimate& values) const {
    const Variable& variable = world_.variables[id];
    Nature nature = values.steps > finest_steps ? Nature::stepless : values.nature;
    if (nature == Nature::curved) nature = Nature::rough;
    return Estimate::of_kept(nature, values.steps, variable.low, variable.high);
  }

  // What a clamp or a quicktest's pin can put there.
  Estimate of_range(std::size_t id) const {
    const Variable& variable = world_.variables[id];
    Estimate values;
    if (variable.type != Variable::Type::number) return kept_as(id, values);
    const auto end = [](double x) { return Estimate::of_number(std::isfinite(x) ? x : 0); };
    const Estimate sum = estimate_of(Kind::add, std::array{end(variable.low), end(variable.high)});
    const Estimate middle = estimate_of(Kind::multiply, std::array{sum, Estimate::of_number(0.5)});
    return kept_as(id, one_of(one_of(end(variable.low), end(variable.high)), middle));
  }

  bool starts_uniformly(std::size_t id) const {
    const Variable& variable = world_.variables[id];
    const bool has_every_start = variable.start || world_.has_own_start_in_every_cell(static_cast<int>(id));
    return variable.type == Variable::Type::number && !(has_every_start && story_.keeps_start(variable)) &&
           !is_set_unread_[id];
  }

  // The variables whose start nobody sees, because the context or --given sets them first.
  void find_variables_set_unread() {
    std::vector<bool> is_read(world_.variables.size());
    const auto read = [&](const Rule& rule) {
      formula::visit(rule.tree, [&](const Expr& node) {
        if (node.kind == Kind::variable) is_read[node.id] = true;
      });
    };
    for (Variable& variable : world_.variables)
      for_each_usage(variable, [&](const Usage& start) { read(start.rule); });
    const Context& opening = story_.opening;
    for (const auto* filter : {&opening.subject, &opening.object}) {
      if (*filter) read(**filter);
    }
    for (const auto* effects : {&opening.set, &opening.given}) {
      for (const Effect& effect : *effects) {
        read(effect.value);
        for_each_aiming_rule(effect, read);
        const int id = effect.variable.id;
        if (effect.variable.args.empty() && !effect.when && !is_read[id]) is_set_unread_[id] = true;
      }
    }
  }

  // Each variable's estimate grows until it holds all that is assigned to it.
  void estimate_variables() {
    std::vector<std::set<int>> readers(world_.variables.size());
    std::set<int> waiting;
    for (int id = 0; id < std::ssize(readers); ++id) {
      kept_.push_back(starts_uniformly(id) ? kept_as(id, {Nature::rough}) : of_range(id));
      if (world_.variables[id].type != Variable::Type::number || starts_uniformly(id)) continue;
      waiting.insert(id);
      for (const Expr* tree : assignments_[id]) {
        formula::visit(*tree, [&](const Expr& node) {
          if (node.kind == Kind::variable) readers[node.id].insert(id);
        });
      }
    }
    const formula::TermEstimates terms = terms_among(kept_);
    while (!waiting.empty()) {
      const int id = waiting.extract(waiting.begin()).value();
      Estimate& kept = kept_[id];
      const auto before = std::pair(kept.nature, kept.steps);
      for (const Expr* tree : assignments_[id]) {
        if (kept.nature != Nature::rough) kept = kept_as(id, one_of(kept, estimate_of(*tree, terms)));
      }
      if (before != std::pair(kept.nature, kept.steps))
        waiting.insert(readers[id].begin(), readers[id].end());
    }
    for (std::size_t id = 0; id < kept_.size(); ++id) {
      Estimate& kept = kept_[id];
      world_.variables[id].is_wide = kept.is_stepped() && kept.error > 0 && !kept.can_snap();
      // What is only ever drawn has no small digits to lose.
      if (kept.nature == Nature::rough && assignments_[id].empty()) kept.is_large = false;
    }
  }

  void keep_wide(int id) {
    if (!std::exchange(world_.variables[id].is_wide, true)) widened_.push_back(id);
  }

  void plan_assignments(std::size_t id) {
    const Variable& variable = world_.variables[id];
    for (Expr* tree : assignments_[id]) {
      const Planned value = planner_.plan(*tree);
      if (variable.type != Variable::Type::number) {
        planner_.as_rounded(value);
      } else if (variable.is_wide && kept_[id].nature != Nature::rough) {
        planner_.as_exact(value);
      } else if (kept_[id].is_stepped()) {
        planner_.as_nearest_float(value);
      } else {
        planner_.as_term_of_sum(value);
      }
    }
  }

  // The steps of what a variable is given.
  std::optional<Estimate> steps_given(std::size_t id, const formula::TermEstimates& terms) const {
    std::optional<Estimate> steps;
    for (const Expr* tree : assignments_[id]) {
      const Estimate joined = one_of(steps.value_or(of_range(id)), estimate_of(*tree, terms));
      if (joined.is_stepped() && joined.steps <= most_mixed_steps) steps = kept_as(id, joined);
    }
    return steps;
  }

  // By variable. One without steps of its own gets those that its assignments keep it on, or else those of
  // the values that are stated for it.
  std::vector<Estimate> steps_of_mixed_variables(const std::vector<std::size_t>& mixed) const {
    std::vector<Estimate> on_steps = kept_;
    const formula::TermEstimates terms = terms_among(on_steps);
    for (const std::size_t id : mixed) on_steps[id] = steps_given(id, terms).value_or(kept_[id]);
    for (const std::size_t id : mixed) {
      const Estimate as_stated = std::exchange(on_steps[id], of_range(id));
      on_steps[id] = steps_given(id, terms).value_or(as_stated);
      const auto keeps_steps = [&](const Expr* tree) { return stays_on_steps(*tree, on_steps[id], terms); };
      if (std::ranges::none_of(assignments_[id], keeps_steps)) on_steps[id] = as_stated;
    }
    return on_steps;
  }

  // A variable that may hold anything is still exact in tenths while tenths are all that it has been given.
  void snap_mixed_variables() {
    std::vector<std::size_t> mixed;
    for (std::size_t id = 0; id < kept_.size(); ++id) {
      if (!kept_[id].is_stepped()) mixed.push_back(id);
    }
    std::vector<Estimate> on_steps = steps_of_mixed_variables(mixed);
    if (std::ranges::none_of(mixed, [&](std::size_t id) { return on_steps[id].is_stepped(); })) return;
    snap_assignments(on_steps);
    // Checking one that soon leaves its steps for good would only cost time.
    std::erase_if(mixed, [&](std::size_t id) { return !drifts_off_steps(id, on_steps); });
    for (const std::size_t id : mixed) on_steps[id] = kept_[id];
    snap_comparisons(terms_among(on_steps));
  }

  void snap_assignments(const std::vector<Estimate>& on_steps) {
    const formula::TermEstimates terms = terms_among(on_steps);
    for (std::size_t id = 0; id < kept_.size(); ++id) {
      for (Expr* tree : assignments_[id]) {
        if (world_.variables[id].type != Variable::Type::number || stays_on_steps(*tree, on_steps[id], terms))
          planner_.snap_when_on_steps(*tree, terms);
      }
    }
  }

  void snap_comparisons(const formula::TermEstimates& terms) {
    for_each_usage(story_, [&](const Usage& usage) {
      formula::visit(usage.rule.tree, [&](Expr& node) {
        if (node.kind != Kind::floor && node.kind != Kind::best && !formula::is_comparison(node.kind)) return;
        for (Expr& arg : node.args) planner_.snap_when_on_steps(arg, terms);
      });
    });
  }

  // As x = nudge(x, 0.1) does.
  bool drifts_off_steps(std::size_t id, const std::vector<Estimate>& on_steps) const {
    const formula::TermEstimates terms = terms_among(on_steps);
    const auto is_itself = [id](const Expr& node) {
      return node.kind == Kind::variable && std::cmp_equal(node.id, id);
    };
    return std::ranges::any_of(assignments_[id], [&](const Expr* tree) {
      return has_node(*tree, is_itself) && !stays_on_steps(*tree, on_steps[id], terms);
    });
  }

  static bool stays_on_steps(const Expr& tree, const Estimate& variable,
                             const formula::TermEstimates& terms) {
    const Estimate value = estimate_of(tree, terms);
    return variable.is_stepped() && value.is_stepped() && variable.steps % value.steps == 0;
  }

  void plan_condition(Rule& rule) { planner_.as_condition(planner_.plan(rule.tree)); }

  void plan_condition(std::optional<Rule>& rule) {
    if (rule) plan_condition(*rule);
  }

  // A value that several actors or targets have is entered twice.
  void enter(std::vector<Planned>& contest, std::optional<Rule>& value, bool is_for_many) {
    contest.insert(contest.end(), is_for_many ? 2 : 1, planner_.plan(value ? value->tree : zero_));
  }

  // Values that are on paper either equal or not come out so. The others only need their digits.
  void plan_contest(std::vector<Planned> contest, bool can_tie) {
    const auto loose = std::ranges::partition(contest, [can_tie](const Planned& value) {
      return can_tie && value.estimate.nature <= Nature::stepless;
    });
    const std::size_t tying = contest.size() - loose.size() > 1 ? contest.size() - loose.size() : 0;
    planner_.as_compared(std::span(contest).first(tying));
    for (const Planned& value : std::span(contest).subspan(tying)) planner_.as_term_of_sum(value);
  }

  // Returns whether a tie would show in its choices.
  bool plan_chooser(Chooser& chooser) {
    if (!chooser.temperature) return chooser.choose == Choose::best;
    const Planned temperature = planner_.plan(chooser.temperature->tree);
    planner_.as_amount(temperature);
    return temperature.estimate.low < coldest_without_ties;
  }

  void plan_role(Role& role) {
    plan_condition(role.who);
    const bool can_tie = plan_chooser(role) || role.pick == Pick::keenest;
    std::vector<Planned> contest;
    for (Option& option : role.options) {
      plan_condition(option.among);
      plan_condition(option.when);
      planner_.plan(option.object.tree);
      enter(contest, option.inclination, option.among || role.pick == Pick::keenest);
    }
    plan_contest(std::move(contest), can_tie);
  }

  void plan_decisions() {
    Context& opening = story_.opening;
    for (auto* rule : {&opening.subject, &opening.object, &opening.require}) plan_condition(*rule);
    const auto plan_aims = [this](std::vector<Effect>& effects) {
      for (Effect& effect : effects)
        for_each_aiming_rule(effect, [this](Rule& rule) { plan_condition(rule); });
    };
    plan_aims(opening.set);
    plan_aims(opening.given);
    for_each_effect_list(world_, plan_aims);
    std::vector<Planned> scenes, priorities;
    for (Verb& verb : world_.verbs) {
      for (Role& role : verb.roles) plan_role(role);
      if (!verb.scene) continue;
      plan_condition(verb.scene->when);
      plan_condition(verb.scene->cooldown);
      enter(scenes, verb.scene->desirability, false);
      enter(priorities, verb.scene->priority, false);
    }
    plan_contest(std::move(scenes), plan_chooser(world_.director));
    plan_contest(std::move(priorities), true);
  }

  // Finer steps would be met by chance.
  static constexpr std::uint64_t most_mixed_steps = 10'000;
  // Below this temperature a float's rounding would show in the odds.
  static constexpr double coldest_without_ties = 1e-3;

  Story& story_;
  World& world_;
  double most_events_;
  std::vector<std::vector<Expr*>> assignments_;  // by variable, starts too
  std::vector<bool> is_set_unread_;              // by variable
  std::vector<Estimate> kept_;                   // by variable
  std::vector<int> widened_;                     // variables whose assignments are to be planned again
  Expr zero_;
  formula::PrecisionPlanner planner_;
};

// Whatever is not a plain float, by its place among all variables and nodes.
std::vector<double> listed_plan(Story& story) {
  std::vector<double> plan;
  double place = 0;
  const auto note = [&](const formula::Precision& precision) {
    ++place;
    if (precision.width == formula::Precision::Width::narrow &&
        precision.snap == formula::Precision::Snap::none)
      return;
    plan.insert(plan.end(), {place, static_cast<double>(precision.width), static_cast<double>(precision.snap),
                             precision.steps});
  };
  for (const Variable& variable : story.world.variables)
    note({variable.is_wide ? formula::Precision::Width::wide : formula::Precision::Width::narrow});
  for_each_usage_and_measure(story, [&](const Usage& usage) {
    formula::visit(usage.rule.tree, [&](const Expr& node) { note(node.precision); });
  });
  return plan;
}

}  // namespace

void plan_precision(Story& story, Odds odds) {
  StoryPlanner(story, odds).plan();
  story.precision = listed_plan(story);
}

}  // namespace oddsmith::story
