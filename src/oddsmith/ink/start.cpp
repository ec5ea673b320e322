#include "oddsmith/ink/start.h"

#include <cmath>
#include <ranges>

#include "oddsmith/base/numbers.h"
#include "oddsmith/ink/plain/player.h"

namespace oddsmith::ink {
namespace {

using VariableKind = Script::Variable::Kind;

int place_named(std::string_view name, const Script& script) {
  Names names;
  for (const Script::Place& place : script.places | std::views::drop(1)) names.add(place.name);
  const std::string& found = names[names.require(name, "knot")];
  return static_cast<int>(std::ranges::find(script.places, found, &Script::Place::name) -
                          script.places.begin());
}

std::string_view within_pair(std::string_view text, char first, char last) {
  return text.size() >= 2 && text.front() == first && text.back() == last ? text.substr(1, text.size() - 2)
                                                                          : text;
}

// "red", "(red, colours.green)" or "()"
Value list_as_typed(std::string_view text, Heap& heap) {
  std::vector<ItemId> items;
  for (const auto& part : std::views::split(trim(within_pair(text, '(', ')')), ',')) {
    const std::string_view name = trim({part.begin(), part.end()});
    const std::vector<ItemId>& named = heap.catalogue().named(name);
    if (named.empty()) throw Error("no list has an item named '{}'", name);
    if (named.size() > 1)
      throw Error("'{}' is in several lists; put the list's name and a dot before it", name);
    if (std::ranges::count(items, named[0]) == 0) items.push_back(named[0]);
  }
  return heap.list(items);
}

// A float stays one, as dividing it does not round.
Value number_as_typed(const threads::Reading& given, Type old) {
  const double number = given.value;
  if (!std::isfinite(static_cast<float>(number)))
    throw Error("'{}' is not a finite number, true or false", given.text);
  const bool is_whole = number == std::floor(number) && given.text.find('.') == std::string::npos;
  if (old == Type::real || !is_whole) return Value::of(static_cast<float>(number));
  if (number < INT32_MIN || number > INT32_MAX)
    throw Error("{} does not fit in ink's whole numbers of 32 bits", number);
  const bool is_truth =
      given.text == "true" || given.text == "false" || (old == Type::boolean && (number == 0 || number == 1));
  return is_truth ? Value::of(number != 0) : Value::of(static_cast<std::int32_t>(number));
}

// What the variable holds says how to read it. An external holds nothing, so there the spelling says.
Value as_typed(const threads::Reading& given, Value old, bool is_external, const Script& script, Heap& heap) {
  const std::string typed =
      given.text.empty() && !std::isnan(given.value) ? fmt::format("{}", given.value) : given.text;
  const bool is_words = std::isnan(given.value);
  const bool is_list = typed.starts_with('(') || !heap.catalogue().named(typed).empty();
  if (old.type == Type::string || typed.starts_with('"') || (is_external && is_words && !is_list))
    return heap.string(within_pair(typed, '"', '"'));
  if (old.type == Type::list || (is_words && is_list)) return heap.assigned(old, list_as_typed(typed, heap));
  if (old.type != Type::target) return number_as_typed(given, old.type);
  const std::string_view name = trim(std::string_view(typed).substr(typed.starts_with("->") ? 2 : 0));
  return {Type::target, script.places[place_named(name, script)].container};
}

void set_variables(Start& start, const Script& script, const threads::Constants& constants,
                   bool are_globals) {
  for (const threads::Reading& given : constants) {
    const std::size_t id = variable_named(given.term, script);
    const VariableKind kind = script.variables[id].kind;
    if ((kind == VariableKind::global) != are_globals) continue;
    start.variables[id] = within({}, fmt::format("the value of '{}'", given.term), [&] {
      return as_typed(given, start.variables[id], kind == VariableKind::external, script, start.heap);
    });
    start.is_guess[id] = false;
  }
}

void declare_globals(Start& start, const Script& script) {
  if (!script.declarations) return;
  plain::Player player(script, start);
  player.evaluate(*script.declarations);
  if (player.run().kind != Question::Kind::none || player.stop().kind != threads::Outcome::Kind::ending)
    throw Error(script.sources[0].location, "its variables cannot be given their first values. {}",
                player.error());
  start.variables = player.variables();
  start.heap = player.heap();
}

}  // namespace

std::size_t variable_named(const std::string& name, const Script& script) {
  const auto found = std::ranges::find(script.variables, name, &Script::Variable::name);
  if (found != script.variables.end()) return found - script.variables.begin();
  std::vector<std::string> known(script.variables.size());
  std::ranges::transform(script.variables, known.begin(), &Script::Variable::name);
  const bool is_compiled = script.sources[0].location.line == 0;
  throw Error(
      unknown_name("VAR, CONST or EXTERNAL", name, known) +
      (is_compiled ? " (a compiled story has no CONSTs left; to set one, give the .ink source)" : ""));
}

Start start_of(const Script& script, const Setup& setup) {
  Start start = {.heap = script.heap, .is_shipped = setup.is_shipped};
  for (const Script::Variable& variable : script.variables) {
    start.variables.push_back(variable.start);
    start.is_guess.push_back(variable.kind == VariableKind::external && variable.start.type != Type::unset);
  }
  // A VAR may start as a CONST.
  set_variables(start, script, setup.constants, false);
  declare_globals(start, script);
  set_variables(start, script, setup.constants, true);
  start.heap.keeps_order = script.has(Op::list_random) && (setup.is_shipped || script.has(Op::seed_random));
  start.max_steps = setup.max_steps;
  if (setup.from.empty()) return start;
  const Script::Place& first = script.places[place_named(setup.from, script)];
  if (first.is_function || first.parameters > 0)
    throw Error("a thread cannot start at '{}', which {}", setup.from,
                first.is_function ? "is a function" : "takes arguments");
  start.container = first.container;
  return start;
}

threads::Reading reading_of(std::string name, Value value, const Script& script, const Heap& heap) {
  const double number = value.is_number() ? value.number() : std::numeric_limits<double>::quiet_NaN();
  const std::string text = script.text_of(value, heap);
  switch (value.type) {
    case Type::real:
      return {std::move(name), number,
              text.find_first_not_of("-0123456789") == text.npos ? text + ".0" : text};
    case Type::string: return {std::move(name), number, '"' + text + '"'};
    case Type::list: return {std::move(name), number, '(' + text + ')'};
    case Type::target: return {std::move(name), number, "-> " + script.path_of(value.bits)};
    default: return {std::move(name), number, text};
  }
}

}  // namespace oddsmith::ink
