// [constants], [variables], [bags] and [actors].
#include <fmt/format.h>

#include <cmath>

#include "oddsmith/formula/lexer.h"
#include "oddsmith/io/world/parts.h"

namespace oddsmith::io::world_parts {
namespace {

using story::Variable;
using story::World;

constexpr std::size_t max_bag_tokens = 100'000;
constexpr std::size_t max_distinct_tokens = 1000;
constexpr double largest_whole_number = 0x1p53;

double read_finite(const TomlValue& value) {
  const double number = read_number(value);
  if (std::isinf(number)) value.fail("expected a finite number");
  return number;
}

void read_range(Variable& variable, const TomlValue& range) {
  const std::vector<TomlValue> ends = range.items();
  if (ends.size() != 2) range.fail("expected [low, high]");
  const double low = variable.low = read_number(ends[0]), high = variable.high = read_number(ends[1]);
  if (low > high) range.fail(fmt::format("the range [{}, {}] is reversed", low, high));
  if (low == high && std::isinf(low)) range.fail("the range holds no number");
  if (variable.type == Variable::Type::flag && (low != 0 || high != 1))
    range.fail("a flag's range is [0, 1]");
  for (const TomlValue& end : ends) {
    if (variable.type != Variable::Type::integer || std::isinf(end.number())) continue;
    if (std::floor(end.number()) != end.number() || std::abs(end.number()) > largest_whole_number) {
      range.fail(fmt::format("an integer's range needs whole numbers within ±{:.0f}, not {}",
                             largest_whole_number, end.number()));
    }
  }
}

formula::Sort read_values(World& world, const TomlValue& list) {
  constexpr int most_values = 1000, most_lists = 1000;
  Names values;
  for (const TomlValue& item : list.items()) {
    if (item.text().empty()) item.fail("a value needs a name");
    if (formula::is_number(item.text()))
      item.fail("a value cannot be a number; for those, write type = \"integer\" and a range");
    if (values.find(item.text())) item.fail(fmt::format("'{}' is in the list twice", item.text()));
    values.add(item.text());
  }
  if (values.size() == 0) list.fail(R"(list the names that it can hold, such as values = ["calm", "war"])");
  std::vector<Names>& lists = world.names.value_lists;
  const auto place = std::ranges::find(lists, values.all(), &Names::all) - lists.begin();
  if (values.size() > most_values || place == most_lists)
    list.fail(fmt::format("over the limit of {} lists of {} values", most_lists, most_values));
  if (place == std::ssize(lists)) lists.push_back(std::move(values));
  return static_cast<formula::Sort>(place + 1);
}

// One that is no plain name is written in quotes, and so is in nobody's way.
void declare_values(World& world, const TomlValue& entry) {
  for (const TomlValue& item : items_at(entry, "values")) {
    const std::string name = item.text();
    const bool is_plain = formula::is_name(name) && !formula::is_keyword(name);
    is_plain ? declare(world, world.names.values, item, name) : world.names.values.add(name);
  }
}

// It is an integer: a place in the cast, or in its list.
void make_named(World& world, Variable& variable, const TomlValue& entry, std::size_t cast_size) {
  const auto values = entry.find("values");
  if (values && entry.find("type")) entry.fail("a variable with values needs no type");
  if (entry.find("range")) entry.fail("a variable that holds a name has no range");
  if (!values && cast_size == 0) entry.fail("it holds an actor, but the world has none");
  const formula::Sort sort = values ? read_values(world, *values) : formula::actor_sort;
  world.names.sorts.resize(world.variables.size());
  world.names.sorts.back() = sort;
  variable.type = Variable::Type::integer;
  variable.low = 0;
  variable.high = static_cast<double>(values ? values->items().size() : cast_size) - 1;
}

void declare_variable(World& world, const TomlValue& entry, std::size_t cast_size) {
  declare(world, world.names.variables, entry, entry.key());
  if (!entry.node().is_table())
    entry.fail(fmt::format("write a table, such as {} = {{ start = 0 }}", entry.key()));
  entry.allow_keys({"per", "type", "values", "range", "start", "fixed"});
  const auto per = entry.find("per");
  world.names.arities.push_back(per ? static_cast<int>(per->one_of({"world", "actor", "pair"})) : 0);

  Variable& variable = world.variables.emplace_back();
  if (const auto fixed = entry.find("fixed")) variable.fixed = fixed->truth();
  const std::vector<std::string> types = {"number", "integer", "flag", "actor"};
  const std::size_t type = entry.find("type") ? entry.at("type").one_of(types) : 0;
  if (types[type] == "actor" || entry.find("values")) return make_named(world, variable, entry, cast_size);
  variable.type = static_cast<Variable::Type>(type);
  if (variable.type == Variable::Type::flag) variable.low = 0;
  if (const auto range = entry.find("range")) {
    read_range(variable, *range);
  } else if (variable.type != Variable::Type::flag) {
    variable.without_range = entry.location();
  }
  if (!variable.has_finite_range() && !entry.find("start"))
    entry.fail("a variable with an infinite range needs a start");
}

story::Rule read_start(World& world, int id, const TomlValue& value) {
  const int arity = world.names.arities[id];
  const formula::Sort sort = world.names.sort_of(id);
  if (sort > formula::amount_sort && value.node().is_string()) {
    if (const auto place = world.names.names_of(sort)->find(value.text()))
      return world.add_tree(source_of(value), story::Expr::of_number(*place));
  }
  story::Rule start = read_rule(
      world, value, {.self = arity > 0, .subject = arity == 2, .object = arity == 2, .history = false}, sort);
  formula::visit(start.tree, [&](const story::Expr& node) {
    if (node.kind != story::Kind::variable || node.id < id) return;
    if (node.id == id)
      value.fail("a start may read only earlier variables, not its own; a context's set can");
    value.fail(fmt::format("a start may read only earlier variables, and '{}' is not declared before '{}'",
                           world.names.variables[node.id], world.names.variables[id]));
  });
  return start;
}

void read_bag(World& world, const TomlValue& entry) {
  world.names.bags.add(entry.key());
  const std::vector<TomlValue> tokens = entry.items();
  if (tokens.empty()) entry.fail("a bag needs at least one token");
  story::Bag& bag = world.bags.emplace_back();
  for (const TomlValue& token : tokens) ++bag[read_finite(token)];
  if (tokens.size() > max_bag_tokens || bag.size() > max_distinct_tokens) {
    entry.fail(fmt::format("over the limit of {} tokens of {} kinds", max_bag_tokens, max_distinct_tokens));
  }
}

void declare_actor(World& world, const TomlValue& entry, std::size_t cast_size) {
  const int actor = declare(world, world.names.actors, entry, entry.key());
  for (const TomlValue& tag : items_at(entry, "tags")) {
    const int id = world.names.tags.add(tag.text());
    world.tags.resize(world.names.tags.size(), std::vector<float>(cast_size));
    world.tags[id][actor] = 1;
  }
}

void read_own_starts(World& world, const TomlValue& actor_entry) {
  const int actor = *world.names.actors.find(actor_entry.key());
  for (const TomlValue& entry : actor_entry.entries()) {
    if (entry.key() == "tags") continue;
    const std::optional<int> id = world.names.variables.find(entry.key());
    if (!id) {
      std::vector<std::string> keys = world.names.variables.all();
      keys.emplace_back("tags");
      entry.fail(unknown_name("key", entry.key(), keys));
    }
    const int arity = world.names.arities[*id];
    auto& own_starts = world.variables[*id].own_starts;
    if (arity == 0)
      entry.fail(fmt::format("'{}' belongs to the world; declare it with per = \"actor\"", entry.key()));
    if (arity == 1) {
      own_starts[actor] = read_start(world, *id, entry);
      continue;
    }
    if (!entry.node().is_table())
      entry.fail(fmt::format("'{0}' belongs to a pair; write {0} = {{ other_actor = 0.5 }}", entry.key()));
    for (const TomlValue& toward : entry.entries()) {
      const int other = read_name(world.names.actors, "actor", toward, toward.key());
      own_starts[actor * world.cast_size() + other] = read_start(world, *id, toward);
    }
  }
}

}  // namespace

void read_state(World& world, const TomlValue& root) {
  // Every name first, since formulas may use any of them.
  for (const TomlValue& constant : entries_at(root, "constants")) {
    declare(world, world.names.constants, constant, constant.key());
    world.constants.push_back(read_finite(constant));
  }
  const std::vector<TomlValue> variables = entries_at(root, "variables"), actors = entries_at(root, "actors");
  if (actors.size() > story::max_actors)
    root.fail(fmt::format("{} actors are over the limit of {}", actors.size(), story::max_actors));
  for (const TomlValue& variable : variables) declare_variable(world, variable, actors.size());
  for (const TomlValue& actor : actors) declare_actor(world, actor, actors.size());
  for (const TomlValue& bag : entries_at(root, "bags")) read_bag(world, bag);
  const std::vector<TomlValue> definitions = entries_at(root, "define");
  for (const TomlValue& definition : definitions) declare_definition(world, definition);
  for (const TomlValue& variable : variables) declare_values(world, variable);
  check_definitions(world, definitions);

  for (int id = 0; id < world.names.variables.size(); ++id) {
    if (const auto start = variables[id].find("start"))
      world.variables[id].start = read_start(world, id, *start);
  }
  for (const TomlValue& actor : actors) read_own_starts(world, actor);
}

}  // namespace oddsmith::io::world_parts
