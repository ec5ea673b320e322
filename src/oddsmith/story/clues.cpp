#include "oddsmith/story/clues.h"

#include <deque>

#include "oddsmith/base/error.h"
#include "oddsmith/formula/maths.h"

namespace oddsmith::story {
namespace {

using threads::Guard;
using Tie = threads::Clue::Tie;

// The director is the node after the last verb.
std::vector<std::vector<int>> flow_sources(const World& world) {
  const int director = world.place_count();
  std::vector<std::vector<int>> sources(director + 1);
  for (int id = 0; const Verb& verb : world.verbs) {
    for (const Role& role : verb.roles) {
      for (const Option& option : role.options) sources[option.verb.value_or(director)].push_back(id);
    }
    if (verb.asks_director && !verb.is_ending) sources[director].push_back(id);
    if (verb.scene) sources[id].push_back(director);
    ++id;
  }
  return sources;
}

class ClueFinder {
 public:
  ClueFinder(const World& world, threads::Terrain& terrain)
      : world_(world),
        terrain_(terrain),
        sources_(flow_sources(world)),
        is_wanted_(sources_.size()),
        is_read_(world.variables.size()) {}

  void add_progress(const std::string& text) {
    World scratch = world_;
    const Rule rule = scratch.add_rule({{"--progress"}, "the formula", text}, {});
    if (formula::involves_chance(rule.tree))
      throw Error(Location{"--progress"}, "\"{}\" draws a random number, so it cannot measure progress",
                  text);
    clue_of(rule.tree, Tie::given, text);
  }

  void follow(const threads::Expectation& goal) {
    std::vector<int> goals;
    for (const Outcome& outcome : world_.outcomes) {
      if (goal.is_about(outcome) && outcome.verb != start_verb) goals.push_back(outcome.verb);
    }
    terrain_.distances = threads::distances_to(goals, sources_);
    for (const int verb : goals) {
      want(verb, Tie::direct);
      if (goal.kind == Outcome::Kind::threadkiller) add_dead_end(verb);
    }
    for (; !wanted_.empty() && !is_full(); wanted_.pop_front())
      add_ways_to(wanted_.front().first, wanted_.front().second);
  }

  std::vector<Rule> with_the_other_variables() {
    for (int id = 0; id < world_.names.variables.size(); ++id) {
      for (int cell = 0; cell < world_.cell_count(world_.names.arities[id]) && !is_full(); ++cell) {
        const Expr term = world_.cell_term(id, cell);
        clue_of(term, is_read_[id] ? Tie::indirect : Tie::none, formula::term_text(term, world_.names));
      }
    }
    return std::move(rules_);
  }

 private:
  bool is_full() const { return rules_.size() >= threads::Terrain::most_clues; }

  std::optional<std::size_t> clue_of(const Expr& tree, Tie tie, const std::string& name) {
    const auto known = std::ranges::find(rules_, tree, &Rule::tree);
    if (known != rules_.end()) {
      Tie& known_tie = terrain_.clues[known - rules_.begin()].tie;
      known_tie = std::max(known_tie, tie);
      return known - rules_.begin();
    }
    if (is_full() || !can_peek(tree)) return std::nullopt;
    rules_.push_back({tree});
    terrain_.clues.push_back(
        {name, tie,
         tree.kind == Kind::happened ||
             (tree.kind == Kind::variable && world_.variables[tree.id].type == Variable::Type::flag)});
    return rules_.size() - 1;
  }

  static bool can_peek(const Expr& tree) {
    return !formula::has_node(tree, [](const Expr& node) {
      return formula::is_random(node.kind) || (node.kind == Kind::actor && node.id <= who::picked);
    });
  }

  static bool reads_state(const Expr& tree) {
    return formula::has_node(
        tree, [](const Expr& node) { return node.kind == Kind::variable || formula::is_history(node.kind); });
  }

  static bool has_plain_indices(const Expr& term) {
    return std::ranges::all_of(term.args, [](const Expr& index) { return index.kind == Kind::actor; });
  }

  void want(int node, Tie tie) {
    if (!is_wanted_[node]) wanted_.emplace_back(node, tie);
    is_wanted_[node] = true;
  }

  // A cooldown's since() says nothing of progress, and a deck has one for each card.
  void add_terms(const Expr& tree, Tie tie) {
    std::vector<int> variables;
    formula::visit(tree, [&](const Expr& node) {
      const bool is_count = node.kind == Kind::count || node.kind == Kind::happened;
      if (node.kind != Kind::variable && !is_count) return;
      if (has_plain_indices(node)) clue_of(node, tie, formula::term_text(node, world_.names));
      if (is_count && node.id >= 0) want(node.id, Tie::indirect);
      if (!is_count && !is_read_[node.id]) variables.push_back(node.id);
      if (!is_count) is_read_[node.id] = true;
    });
    for (const int variable : variables) add_writers(variable);
  }

  void add_writers(int variable) {
    if (is_full()) return;
    const auto add = [&](const std::vector<Effect>& effects, int node, const std::optional<Rule>& when) {
      for (const Effect& effect : effects) {
        if (effect.variable.id != variable) continue;
        add_condition(when, Tie::indirect);
        add_condition(effect.when, Tie::indirect);
        add_formula(effect.value, Tie::indirect);
        want(node, Tie::indirect);
      }
    };
    for (int id = 0; const Verb& verb : world_.verbs) {
      add(verb.effects, id, {});
      for (const Role& role : verb.roles) {
        for (const Option& option : role.options) add(option.effects, id, option.when);
      }
      ++id;
    }
    add(world_.director.effects, world_.place_count(), {});
  }

  // With no parts if it says nothing of the state.
  Guard guard_of(const Expr& tree, Tie tie, const std::string& name) {
    if (tree.kind == Kind::logical_not) return guard_of(tree.args[0], tie, name).negated();
    if (tree.kind == Kind::logical_and || tree.kind == Kind::logical_or) {
      return Guard::of_parts(tree.kind == Kind::logical_and,
                             {guard_of(tree.args[0], tie, name), guard_of(tree.args[1], tie, name)});
    }
    Guard atom = {Guard::Kind::unequal};
    Expr side = tree;
    if (formula::is_comparison(tree.kind)) {
      atom.kind = static_cast<Guard::Kind>(static_cast<int>(Guard::Kind::less) + static_cast<int>(tree.kind) -
                                           static_cast<int>(Kind::less));
      const Expr& right = tree.args[1];
      const bool is_fixed = right.kind == Kind::number || right.kind == Kind::constant;
      side = is_fixed ? tree.args[0] : Expr{.kind = Kind::subtract, .args = tree.args};
      if (is_fixed) atom.bound = right.kind == Kind::number ? right.number : world_.constants[right.id];
    }
    const bool is_term = side.kind == Kind::variable || formula::is_history(side.kind);
    if (!reads_state(side) ||
        formula::has_node(side, [](const Expr& node) { return node.kind == Kind::since; }))
      return {};
    const std::optional<std::size_t> clue = clue_of(
        side, tie, is_term && has_plain_indices(side) ? formula::term_text(side, world_.names) : name);
    atom.clue = clue.value_or(0);
    return clue ? atom : Guard();
  }

  void add_condition(const std::optional<Rule>& rule, Tie tie) {
    if (!rule || !reads_state(rule->tree)) return;
    const std::string& text = world_.sources[rule->source].text;
    terrain_.add_gate(text, tie, guard_of(rule->tree, tie, text));
    add_terms(rule->tree, tie);
  }

  // An effect's value or an inclination, which may have conditions in it.
  void add_formula(const std::optional<Rule>& rule, Tie tie) {
    if (!rule || !reads_state(rule->tree)) return;
    const std::string& text = world_.sources[rule->source].text;
    if (tie == Tie::direct) clue_of(rule->tree, tie, text);
    add_tests_within(rule->tree, text, tie);
    add_terms(rule->tree, tie);
  }

  void add_tests_within(const Expr& tree, const std::string& text, Tie tie) {
    if (tree.kind >= Kind::logical_or && tree.kind <= Kind::not_equal)
      return terrain_.add_gate(text, tie, guard_of(tree, tie, text));
    for (const Expr& arg : tree.args) add_tests_within(arg, text, tie);
  }

  // The option that is wanted comes first, and then its rivals.
  void add_ways_to(int node, Tie tie) {
    const int director = world_.place_count();
    if (node != director && world_.verbs[node].scene) {
      add_condition(world_.verbs[node].scene->when, tie);
      add_formula(world_.verbs[node].scene->desirability, tie);
    }
    for (int latest = -1; const int source : sources_[node]) {
      if (std::exchange(latest, source) == source) continue;
      want(source, Tie::indirect);
      if (source == director) continue;
      for (const bool is_rival : {false, true}) {
        for (const Role& role : world_.verbs[source].roles) {
          for (const Option& option : role.options) {
            if ((option.verb.value_or(director) != node) != is_rival) continue;
            add_condition(role.who, is_rival ? Tie::indirect : tie);
            add_condition(option.when, is_rival ? Tie::indirect : tie);
            add_formula(option.inclination, is_rival ? Tie::indirect : tie);
          }
        }
      }
    }
  }

  // A thread dies where every option is closed.
  void add_dead_end(int verb) {
    std::vector<Guard> closed;
    for (const Role& role : world_.verbs[verb].roles) {
      for (const Option& option : role.options) {
        if (!option.when) continue;
        closed.push_back(
            guard_of(option.when->tree, Tie::direct, world_.sources[option.when->source].text).negated());
        add_terms(option.when->tree, Tie::direct);
      }
    }
    terrain_.add_gate("no option of " + world_.names.verbs[verb], Tie::direct, Guard::of_parts(true, closed));
  }

  const World& world_;
  threads::Terrain& terrain_;
  std::vector<std::vector<int>> sources_;
  std::vector<bool> is_wanted_, is_read_;
  std::deque<std::pair<int, Tie>> wanted_;
  std::vector<Rule> rules_;
};

}  // namespace

std::vector<Rule> find_clues(const Story& story, const threads::Expectation& goal,
                             const std::string& progress, threads::Terrain& terrain) {
  ClueFinder finder(story.world, terrain);
  if (!progress.empty()) finder.add_progress(progress);
  finder.follow(goal);
  return finder.with_the_other_variables();
}

}  // namespace oddsmith::story
