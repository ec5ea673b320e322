// A storyworld with its formulas parsed. Things are numbered in file order and named in `names`.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "oddsmith/formula/parser.h"
#include "oddsmith/threads/transcript.h"

namespace oddsmith::story {

using formula::Expr;
using formula::Kind;
using threads::Event;
using threads::Outcome;
using threads::outcome_name;
using threads::Source;
using threads::start_verb;
namespace who = formula::who;

// The vector engine keeps a verb and two actors in 32 bits.
inline constexpr int max_actors = 500;
inline constexpr int max_verbs = 16'000;
inline constexpr std::size_t max_cells = 4'000'000;  // values of all variables together

struct Rule {
  Expr tree;
  std::uint32_t source = 0;
};

struct Effect {
  Expr variable;
  Rule value;
  std::optional<Rule> when = {};
  std::vector<Rule> whom = {};  // as in formula::Assignment
};

using formula::Sentence;

struct Variable {
  enum class Type { number, integer, flag };

  Type type = Type::number;
  double low = -1;
  double high = 1;
  std::optional<Location> without_range = {};  // where its range should be written, if the author gave none
  bool fixed = false;
  std::optional<Rule> start = {};       // without one, uniform over the range
  std::map<int, Rule> own_starts = {};  // by cell: the actor, or first * actors + second
  std::uint32_t site = 0;
  bool is_wide = false;  // its values have tails; set by plan_precision()

  bool has_finite_range() const;
};

// The distinct tokens and how many there are of each.
using Bag = std::map<double, int>;

struct Option {
  std::string name;
  std::optional<int> verb = {};  // without one, the director goes on
  Rule object = {Expr::of_actor(who::other)};
  std::optional<Rule> among = {};
  std::optional<Rule> when = {};
  std::optional<Rule> inclination = {};  // once linked: its own, or the attraction in the reactor's words
  std::vector<Effect> effects = {};
  std::optional<Sentence> text = {};
  std::size_t id = 0;  // among all the world's options
  Location location = {};
};

enum class Pick { random, keenest };
enum class Choose { best, uniform, weighted, softmax };

struct Chooser {
  Choose choose = Choose::best;
  std::optional<Rule> temperature = {};  // 1 if absent; read only by weighted and softmax
  std::uint32_t choice_site = 0;
};

struct Role : Chooser {
  std::string name = "reactor";
  Rule who = {};
  Pick pick = Pick::random;
  bool is_player = false;
  std::vector<Option> options = {};
  std::uint32_t cast_site = 0;

  bool has_effects() const {
    return std::ranges::any_of(options, [](const Option& option) { return !option.effects.empty(); });
  }
};

struct Director : Chooser {
  std::vector<Effect> effects = {};  // they run before it weighs the scenes
  // If the file has [director], how a quicktest sees it: an option for each scene. Its formulas only name
  // terms.
  std::optional<Role> as_role = {};
};

struct Scene {
  std::optional<Rule> when;
  std::optional<Rule> desirability;
  bool once = false;
  std::optional<Rule> cooldown = {};  // the condition that it is over
  std::optional<Rule> priority = {};
};

struct Verb {
  std::optional<Rule> attraction;
  std::vector<Effect> effects;
  std::vector<Role> roles;
  std::optional<Scene> scene;
  std::optional<Sentence> text;
  bool is_ending = false;
  bool asks_director = true;
  Location location;
};

// The subject is cast first, and then the object.
inline constexpr formula::Scope subject_scope = {.subject = false, .object = false};
inline constexpr formula::Scope object_scope = {.object = false};

struct Context {
  std::string name = {};
  Location location = {};
  std::optional<int> verb = {};  // without one, the director picks the first event
  std::optional<Rule> subject = {};
  std::optional<Rule> object = {};
  std::vector<Effect> set = {};
  std::vector<Event> history = {};  // an actor here may be who::subject or who::object
  std::vector<Effect> given = {};
  std::optional<Rule> require = {};
};

// link() fills in the outline, but for its title and sources.
struct World : threads::Outline {
  std::uint32_t max_events = 1000;
  std::vector<std::string> repairs;  // those that its import made
  formula::Vocabulary names;
  std::vector<double> constants;
  std::vector<Variable> variables;
  std::vector<Bag> bags;
  std::vector<std::vector<float>> tags;  // tags[tag][actor] is 0 or 1
  std::vector<Verb> verbs;
  Director director;
  std::vector<Context> contexts;

  // Set by link().
  std::vector<int> scenes;
  bool has_priorities = false;

  // A world without actors has one nameless stand-in, who fills every role.
  int cast_size() const { return std::max(1, names.actors.size()); }
  int cell_count(int arity) const {
    return arity == 0 ? 1 : arity == 1 ? cast_size() : cast_size() * cast_size();
  }
  // The variable with the actors of one of its cells.
  Expr cell_term(int variable, int cell) const;
  bool has_own_start_in_every_cell(int variable) const {
    return std::ssize(variables[variable].own_starts) == cell_count(names.arities[variable]);
  }
  std::string role_name(int verb, const Role& role) const {
    return verb == start_verb ? role.name : names.verbs[verb] + "/" + role.name;
  }
  bool is_director(const Role& role) const { return director.as_role && &role == &*director.as_role; }
  // An ending if the verb is one, else a threadkiller.
  const Outcome& stopping_at(int verb) const { return outcomes[verb + 1]; }

  // Lets reports call the term's values by their names, if its sort has any.
  void name_values(const std::string& term, formula::Sort sort) {
    name_list_of[term] = sort == formula::actor_sort ? name_lists.size() - 1 : sort;
  }

  // Takes each default range as meant.
  void trust_ranges() {
    for (Variable& variable : variables) variable.without_range.reset();
  }

  // These note the source, and throw Error with it for a mistake.
  Rule add_rule(Source source, const formula::Scope& scope, formula::Sort wanted = formula::amount_sort);
  void add_effect(std::vector<Effect>& effects, Source source, const formula::Scope& scope);
  // A condition on self, where an actor alone stands for `self == actor`.
  Rule add_filter(Source source, const formula::Scope& scope);
  int parse_actor(const Source& source, const formula::Scope& scope);
  Rule add_tree(Source source, Expr tree);
};

// `self == actor`, as a role's `who` or a context's filter.
Expr self_is(int actor);
// The actor, if the condition has just that form.
std::optional<int> sole_actor(const Expr& condition);

// Of a start: whether it draws, or reads a variable.
bool differs_between_threads(const Rule& start);

// Calls `visitor` on each formula that decides an option: what a quicktest takes its terms from.
template <class RoleType, class Visitor>
void for_each_deciding_rule(RoleType& role, Visitor visitor) {
  for (auto& option : role.options) {
    if (option.when) visitor(*option.when);
    if (option.inclination) visitor(*option.inclination);
  }
  if (role.temperature) visitor(*role.temperature);
}

template <class RoleType, class Visitor>
void for_each_rule(RoleType& role, Visitor visitor) {
  for_each_deciding_rule(role, visitor);
  for (auto& option : role.options) {
    if (option.among) visitor(*option.among);
  }
  visitor(role.who);
}

// Calls `visitor` on each formula that says whether an effect runs, and on whom.
template <class EffectType, class Visitor>
void for_each_aiming_rule(EffectType& effect, Visitor visitor) {
  if (effect.when) visitor(*effect.when);
  for (auto& index : effect.whom) visitor(index);
}

template <class SceneType, class Visitor>
void for_each_scene_rule(SceneType& scene, Visitor visitor) {
  for (auto* rule : {&scene.when, &scene.desirability, &scene.cooldown, &scene.priority}) {
    if (*rule) visitor(**rule);
  }
}

// Calls `visitor` on each list of effects that can run once a thread has begun.
template <class WorldType, class Visitor>
void for_each_effect_list(WorldType& world, Visitor visitor) {
  for (auto& verb : world.verbs) {
    visitor(verb.effects);
    for (auto& role : verb.roles) {
      for (auto& option : role.options) visitor(option.effects);
    }
  }
  visitor(world.director.effects);
}

// Gives each random call of the effects the next free site.
void number_sites(std::vector<Effect>& effects, std::uint32_t& next_site);

}  // namespace oddsmith::story
