#include "oddsmith/io/story_arguments.h"

#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "oddsmith/io/numbers.h"
#include "oddsmith/story/link.h"

namespace oddsmith::io {
namespace {

using story::Expectation;
using OutcomeKind = story::Outcome::Kind;

std::pair<std::string, std::string> split_at(std::string_view text, char separator, std::string_view form) {
  const std::size_t at = text.find(separator);
  if (at == std::string_view::npos || trim(text.substr(0, at)).empty()) {
    throw std::invalid_argument(fmt::format("'{}' should look like {}", text.substr(0, 80), form));
  }
  return {std::string(trim(text.substr(0, at))), std::string(trim(text.substr(at + 1)))};
}

// A name without a kind before it.
int read_bare_outcome(std::string_view name, const story::World& world,
                      const std::vector<std::string>& known) {
  const std::optional<int> verb = world.names.verbs.find(name);
  if (!verb && name.find_first_of("<>=!") != std::string_view::npos)
    throw std::invalid_argument("a claim has one comparison: <, <=, >, >=, or = as in 'flee=7%+-2%'");
  if (!verb && (world.names.variables.find(name) || name.find_first_of("[(") != std::string_view::npos))
    throw std::invalid_argument("write a formula's mean at the end like 'mean:tension<0.3'");
  if (!verb)
    throw std::invalid_argument(formula::unknown_name("outcome", name.substr(0, name.find(':')), known));
  // 'punch<5%' would hold, however many punches there are.
  const story::Verb& named = world.verbs[*verb];
  if (!named.is_ending && (!named.roles.empty() || (named.asks_director && !world.scenes.empty()))) {
    throw std::invalid_argument(
        fmt::format("'{0}' is not an ending; write threadkiller:{0} for the threads that die there, or "
                    "mean:happened({0}) for those that reach it",
                    name));
  }
  return *verb;
}

void read_subject(Expectation& expectation, std::string_view subject, const story::World& world,
                  std::vector<std::string>& measures) {
  const std::size_t colon = subject.find(':');
  const std::string word(trim(subject.substr(0, colon)));
  const std::string name(colon == std::string_view::npos ? subject : trim(subject.substr(colon + 1)));
  if (word == "mean" && colon != std::string_view::npos) {
    expectation.measure = std::ranges::find(measures, name) - measures.begin();
    if (expectation.measure == measures.size()) measures.push_back(name);
    return;
  }
  std::optional<OutcomeKind> kind;
  std::vector<std::string> known = world.names.verbs.all();
  for (const OutcomeKind each : {OutcomeKind::ending, OutcomeKind::threadkiller, OutcomeKind::loopybooby}) {
    known.emplace_back(story::kind_name(each));
    if (strcasecmp(word.c_str(), known.back().c_str()) == 0) kind = each;
  }
  if (kind &&
      (colon == std::string_view::npos || (kind == OutcomeKind::loopybooby && name == "loopybooby"))) {
    expectation.kind = *kind;
    return;
  }
  const int verb = !kind               ? read_bare_outcome(subject, world, known)
                   : name == "(start)" ? story::start_verb
                                       : world.names.verbs.require(name, "verb");
  expectation.verb = verb;
  expectation.kind = story::stopping_at(world, verb).kind;
  if (kind && kind != expectation.kind) {
    throw std::invalid_argument(fmt::format("a thread that stops at '{}' counts as {}:{}", name,
                                            story::kind_name(expectation.kind), name));
  }
}

// `read_what` fills in what stands before the relation.
template <class ReadWhat>
Expectation read_expectation(std::string_view text, ReadWhat read_what) {
  using Relation = Expectation::Relation;
  constexpr std::pair<std::string_view, Relation> relations[] = {
      {"<=", Relation::at_most}, {">=", Relation::at_least}, {"==", Relation::near},
      {"<", Relation::less},     {">", Relation::greater},   {"=", Relation::near},
      {"≤", Relation::at_most},  {"≥", Relation::at_least}};
  // The last one, since a mean's formula may compare too.
  std::string_view head = text;
  const auto ends_head = [&](const auto& each) { return head.ends_with(each.first); };
  while (!head.empty() && std::ranges::none_of(relations, ends_head)) head.remove_suffix(1);
  const auto* relation = std::ranges::find_if(relations, ends_head);
  if (relation == std::end(relations))
    throw std::invalid_argument("write it like 'threadkiller<0.1%' or 'ending:flee>=5%'");
  Expectation expectation = {.text = std::string(text), .relation = relation->second};
  read_what(expectation, trim(head.substr(0, head.size() - relation->first.size())));

  const auto parse = expectation.measure ? parse_number : parse_probability;
  std::string_view bound = text.substr(head.size());
  for (const std::string_view sign : {"+-", "+/-", "±"}) {
    const std::size_t at = bound.find(sign);
    if (at == std::string_view::npos || expectation.relation != Relation::near) continue;
    expectation.tolerance = parse(bound.substr(at + sign.size()));
    bound = bound.substr(0, at);
  }
  expectation.bound = parse(bound);
  return expectation;
}

template <class ReadWhat>
Expectation read_quoted_expectation(std::string_view text, ReadWhat read_what) {
  try {
    return read_expectation(text, read_what);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("in '{}': {}", text, error.what()));
  }
}

void read_option(story::Target& target, std::string_view name, const story::World& world) {
  std::vector<std::string> known;
  for (int verb = 0; verb < world.names.verbs.size(); ++verb) {
    for (int place = 0; const story::Role& role : world.verbs[verb].roles) {
      target.role = {verb, place++};
      for (target.option = 0; target.option < role.options.size(); ++target.option) {
        known.push_back(world.role_name(verb, role) + "/" + role.options[target.option].name);
        if (known.back() == name) return;
      }
    }
  }
  throw std::invalid_argument(formula::unknown_name("option", name, known));
}

float finite_float(std::string_view text) {
  const auto value = static_cast<float>(parse_number(text));
  if (!std::isfinite(value))
    throw std::invalid_argument(fmt::format("'{}' is not a finite 32-bit float", text));
  return value;
}

story::Role sketched_role(story::World& world, const Sketch& sketch) {
  story::Role role;
  role.who = world.add_tree({"--option", "who", "self == object"}, story::self_is(story::who::object));
  formula::Names ways;
  for (const char* way : {"best", "uniform", "weighted", "softmax"}) ways.add(way);
  if (!sketch.choose.empty())
    role.choose = static_cast<story::Choose>(ways.require(sketch.choose, "way to choose"));
  if (!sketch.temperature.empty()) {
    if (role.choose != story::Choose::weighted && role.choose != story::Choose::softmax) {
      throw std::invalid_argument("--temperature needs --choose weighted or --choose softmax");
    }
    role.temperature = world.add_rule({"--temperature", "the formula", sketch.temperature}, {});
  }
  for (const std::string& text : sketch.options) {
    const auto [name, formula] = split_at(text, '=', "fight=0.7*anger");
    if (name == "none" || name == "nobody" ||
        std::ranges::count(role.options, name, &story::Option::name) > 0) {
      throw std::invalid_argument(fmt::format("--option: there is a share called '{}' already", name));
    }
    role.options.push_back({.name = name,
                            .verb = world.names.verbs.add(name),
                            .inclination = world.add_rule({"--option", name, formula}, {})});
  }
  return role;
}

void set_range(story::World& world, std::string_view text) {
  constexpr std::string_view form = "anger=0:1";
  const auto [name, ends] = split_at(text, '=', form);
  const auto [low, high] = split_at(ends, ':', form);
  story::Variable& variable = world.variables[world.names.variables.require(name, "variable")];
  variable.low = static_cast<float>(parse_number(low));
  variable.high = static_cast<float>(parse_number(high));
  if (!(variable.has_finite_range() && variable.low <= variable.high)) {
    throw std::invalid_argument(fmt::format("--range: '{}' is reversed or not finite", text));
  }
}

}  // namespace

std::pair<std::string, float> parse_constant(std::string_view text) {
  const auto [name, value] = split_at(text, '=', "tiring=0.25");
  if (value == "true" || value == "false") return {name, value == "true" ? 1 : 0};
  return {name, static_cast<float>(parse_number(value))};
}

Expectation parse_expectation(std::string_view text, const story::World& world,
                              std::vector<std::string>& measures) {
  return read_quoted_expectation(text, [&](Expectation& expectation, std::string_view subject) {
    read_subject(expectation, subject, world, measures);
  });
}

story::Target parse_target(std::string_view text, const story::World& world,
                           std::vector<std::string>& measures) {
  constexpr std::string_view prefix = "option:";
  if (!trim(text).starts_with(prefix)) return {parse_expectation(text, world, measures)};
  story::Target target;
  target.claim = read_quoted_expectation(text, [&](Expectation& /*claim*/, std::string_view subject) {
    read_option(target, trim(subject.substr(prefix.size())), world);
  });
  return target;
}

story::Dial parse_dial(std::string_view text, const story::World& world) {
  constexpr std::string_view form = "tiring=0:1";
  const auto [name, ends] = split_at(text, '=', form);
  const auto [low, high] = split_at(ends, ':', form);
  if (world.names.variables.find(name))
    throw std::invalid_argument(fmt::format("'{}' is a variable; only a constant can be tuned", name));
  if (finite_float(low) >= finite_float(high))
    throw std::invalid_argument(fmt::format("in '{}': the range must run from low to high", text));
  return {world.names.constants.require(name, "constant"), {parse_number(low), parse_number(high)}};
}

Sweep parse_sweep(std::string_view text) {
  constexpr std::string_view form = "tiring=0,0.1,0.25 or tiring=0:1:0.05";
  auto [name, list] = split_at(text, '=', form);
  Sweep sweep = {name, {}};
  if (list.find(':') == std::string::npos) {
    std::istringstream values(list);
    for (std::string value; std::getline(values, value, ',');) sweep.values.push_back(finite_float(value));
    if (sweep.values.empty())
      throw std::invalid_argument(fmt::format("'{}' should look like {}", text, form));
    return sweep;
  }
  const auto [low, rest] = split_at(list, ':', form);
  const std::size_t colon = rest.find(':');
  const std::string high = rest.substr(0, colon);
  const double first = parse_number(low), span = parse_number(high) - first;
  const double step = colon == std::string::npos ? span / 10 : parse_number(rest.substr(colon + 1));
  const std::vector<double> values = stepped_values(first, parse_number(high), step, Sweep::most_runs);
  if (finite_float(low) >= finite_float(high) || values.empty()) {
    throw std::invalid_argument(
        fmt::format("'{}' must be LOW:HIGH:STEP, with 2 to {} values", text, Sweep::most_runs));
  }
  for (const double value : values) sweep.values.push_back(static_cast<float>(value));
  return sweep;
}

story::World sketched_world(const Sketch& sketch,
                            const std::vector<std::pair<std::string, float>>& constants) {
  story::World world;
  for (const auto& [name, value] : constants) world.names.constants.add(name);
  world.constants.resize(world.names.constants.size());
  const int verb = world.names.verbs.add("choice");
  world.names.grows = true;
  story::Role role = sketched_role(world, sketch);
  world.names.grows = false;

  // A misspelt constant would otherwise leave the real name a variable.
  std::vector<std::string> unused = world.names.constants.all();
  bool needs_actors = false;
  story::for_each_deciding_rule(role, [&](const story::Rule& rule) {
    formula::visit(rule.tree, [&](const story::Expr& node) {
      if (node.kind == story::Kind::constant) std::erase(unused, world.names.constants[node.id]);
      needs_actors = needs_actors || node.kind == story::Kind::actor;
    });
  });
  if (!unused.empty())
    throw std::invalid_argument(formula::unknown_name("name", unused[0], world.names.variables.all()));
  while (needs_actors && world.names.actors.size() < 2)
    world.names.actors.add(fmt::format("({})", world.names.actors.size() + 1));
  if (world.names.actors.size() > story::max_actors || world.names.verbs.size() > story::max_verbs) {
    throw std::invalid_argument(
        fmt::format("over the limit of {} actors or {} verbs", story::max_actors, story::max_verbs));
  }

  world.variables.resize(world.names.variables.size());
  for (const std::string& range : sketch.ranges) set_range(world, range);
  world.verbs.resize(world.names.verbs.size());
  world.verbs[verb].roles.push_back(std::move(role));
  story::link(world);
  return world;
}

}  // namespace oddsmith::io
