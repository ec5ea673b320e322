#include "oddsmith/io/sweepweave/scripts.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "oddsmith/base/numbers.h"

namespace oddsmith::io::sweepweave {
namespace {

// Letter case and spaces tell no two elements apart, and the dialects vary them.
std::string type_key(std::string_view type) { return lower_case(type, " _"); }

struct Relation {
  std::string_view official, in_words;
  Kind kind;
};

std::optional<Relation> relation_called(const std::string& key) {
  static constexpr Relation relations[] = {
      {"gt", "greaterthan", Kind::greater}, {"gte", "greaterthanorequalto", Kind::greater_equal},
      {"lt", "lessthan", Kind::less},       {"lte", "lessthanorequalto", Kind::less_equal},
      {"equals", "equalto", Kind::equal},   {"equals", "eq", Kind::equal},
      {"", "notequalto", Kind::not_equal},  {"", "neq", Kind::not_equal}};
  for (const Relation& relation : relations) {
    if (!key.empty() && (key == relation.official || key == relation.in_words)) return relation;
  }
  return std::nullopt;
}

enum class Shape { plain, chain, mean, nudge, desideratum, distance, comparator, logic, equals, choice };

struct OperatorForm {
  std::string_view key;
  Shape shape;
  Kind kind;
  std::size_t operands;  // 0: one or more
  bool is_official;
};

constexpr OperatorForm operator_forms[] = {
    {"absolutevalue", Shape::plain, Kind::abs, 1, true},
    {"arithmeticnegation", Shape::plain, Kind::negate, 1, true},
    {"arithmeticmean", Shape::mean, Kind::add, 0, true},
    {"maximumof", Shape::plain, Kind::max, 0, true},
    {"minimumof", Shape::plain, Kind::min, 0, true},
    {"blend", Shape::plain, Kind::blend, 3, true},
    {"nudge", Shape::nudge, Kind::nudge, 2, true},
    {"desideratum", Shape::desideratum, Kind::subtract, 2, true},
    {"arithmeticcomparator", Shape::comparator, Kind::greater, 2, true},
    {"booleancomparator", Shape::logic, Kind::logical_and, 0, true},
    {"not", Shape::plain, Kind::logical_not, 1, true},
    {"equals", Shape::equals, Kind::equal, 0, true},
    {"ifthen", Shape::choice, Kind::if_else, 0, true},
    {"addition", Shape::chain, Kind::add, 0, false},
    {"sum", Shape::chain, Kind::add, 0, false},
    {"subtraction", Shape::plain, Kind::subtract, 2, false},
    {"multiplication", Shape::chain, Kind::multiply, 0, false},
    {"and", Shape::chain, Kind::logical_and, 0, false},
    {"logicaland", Shape::chain, Kind::logical_and, 0, false},
    {"or", Shape::chain, Kind::logical_or, 0, false},
    {"logicalor", Shape::chain, Kind::logical_or, 0, false},
    {"clamp", Shape::plain, Kind::clamp, 3, false},
    {"absolutedifference", Shape::distance, Kind::subtract, 2, false}};

std::optional<OperatorForm> form_called(const std::string& key) {
  const auto* form = std::ranges::find(operator_forms, key, &OperatorForm::key);
  if (form != std::end(operator_forms)) return *form;
  if (const auto relation = relation_called(key))
    return OperatorForm{"", Shape::plain, relation->kind, 2, false};
  return std::nullopt;
}

Expr chained(Kind kind, std::vector<Expr> operands) {
  Expr result = std::move(operands[0]);
  for (Expr& next : std::span(operands).subspan(1)) result = call(kind, std::move(result), std::move(next));
  return result;
}

Expr within(Expr tree, float limit) {
  return call(Kind::clamp, std::move(tree), Expr::of_number(-limit), Expr::of_number(limit));
}

// The value after the first condition that holds, else the last operand.
Expr first_that_holds(std::vector<Expr> operands) {
  Expr result = std::move(operands.back());
  for (std::size_t pair = operands.size() / 2; pair-- > 0;)
    result = call(Kind::if_else, std::move(operands[2 * pair]), std::move(operands[2 * pair + 1]),
                  std::move(result));
  return result;
}

Expr negated_if(const Json& pointer, Expr condition) {
  if (!truth_of(member(pointer, "negated")).value_or(false)) return condition;
  return call(Kind::logical_not, std::move(condition));
}

}  // namespace

std::nullopt_t Scripts::dropped(const std::string& what) {
  journal_.repair(what + " is dropped, as SweepWeave drops it");
  return std::nullopt;
}

Expr Scripts::constant(double value) {
  const double kept = std::clamp(value, -0.99, 0.99);
  if (kept != value) journal_.repair(fmt::format("the constant {} is clamped to {}", value, kept));
  return Expr::of_number(static_cast<float>(kept) + 0.0F);
}

std::optional<Expr> Scripts::pointer(const Json& json, const std::string& type) {
  const std::string key = type_key(type);
  const Json &value = member(json, "value"), &coefficient = member(json, "coefficient");
  if (key == "booleanconstant" || key == "boundednumberproperty" || key == "property")
    journal_.repair(fmt::format("the pointer \"{}\" is not SweepWeave's, and is taken at face value", type));

  if (key == "boundednumberconstant") {
    if (const auto number = journal_.number_in(value)) return constant(*number);
    const std::optional<double> number = journal_.number_in(coefficient);
    if (!number) return dropped("a constant without a number");
    journal_.repair("a constant without a value takes its coefficient");
    return constant(*number);
  }
  if (key == "booleanconstant") {
    if (const auto truth = truth_of(value)) return Expr::of_number(*truth ? 1 : 0);
    return dropped("a Boolean Constant that is neither true nor false");
  }
  if (key == "boundednumberpointer" || key == "boundednumberproperty" || key == "property") {
    const std::optional<int> slot = pointers_.number_slot(json);
    if (!slot) return dropped("a pointer without a character or a property");
    const std::optional<float> given = journal_.float_in(coefficient);
    if (!given && !coefficient.is_null()) journal_.repair("a coefficient that is not a number is 1");
    const float factor = given.value_or(1);
    const Expr number = {.kind = Kind::variable, .id = *slot};
    return factor == 1    ? number
           : factor == -1 ? call(Kind::negate, number)
                          : call(Kind::multiply, Expr::of_number(factor), number);
  }
  if (key == "eventpointer") return negated_if(json, pointers_.event(json));
  if (key == "spoolstatuspointer") {
    const std::string spool = id_text(member(json, "spool"));
    if (const auto slot = pointers_.spool_slot(spool))
      return negated_if(json, {.kind = Kind::variable, .id = *slot});
    return dropped(fmt::format("a pointer to \"{}\", which is no spool,", spool));
  }
  if ((key == "stringconstant" || key == "string") && compares_text_)
    return Expr::of_number(static_cast<float>(texts_.add(id_text(value))));
  return dropped(fmt::format("the pointer \"{}\", which has no meaning here,", type));
}

Kind Scripts::comparison(const Json& json) {
  const std::string subtype = id_text(member(json, "operator_subtype"));
  const std::optional<Relation> relation = relation_called(type_key(subtype));
  if (!relation) {
    journal_.repair(
        fmt::format("the unknown comparison \"{}\" becomes >, as it does in SweepWeave", subtype));
  } else if (type_key(subtype) != relation->official) {
    journal_.repair(
        fmt::format("the comparison \"{}\" is not SweepWeave's, and is taken at face value", subtype));
  }
  return relation ? relation->kind : Kind::greater;
}

Expr Scripts::all_equal(std::vector<Expr> operands) {
  if (operands.size() == 1) return Expr::of_number(1);
  std::vector<Expr> pairs;
  for (std::size_t i = 1; i < operands.size(); ++i) {
    // An operand between two others is written twice, which doubles the size at each level of nesting.
    if (i > 1) formula::visit(operands[i - 1], [this](const Expr&) { ++repeated_elements_; });
    if (repeated_elements_ > max_repeated_elements)
      journal_.fail(fmt::format("Equals repeats over the limit of {} elements", max_repeated_elements));
    pairs.push_back(call(Kind::equal, std::move(operands[i - 1]), operands[i]));
  }
  return chained(Kind::logical_and, std::move(pairs));
}

std::optional<Expr> Scripts::operation(const Json& json, const std::string& type, int depth) {
  const Json& listed = member(json, "operands");
  if (type_key(type) == "concatenate" && compares_text_) {
    std::string joined;
    for (const Json& part : listed) {
      if (!member(part, "value").is_string()) return dropped("a Concatenate of anything but constants");
      joined += id_text(member(part, "value"));
    }
    return Expr::of_number(static_cast<float>(texts_.add(joined)));
  }
  const std::optional<OperatorForm> form = form_called(type_key(type));
  if (!form) return dropped(fmt::format("the operator \"{}\", which has no meaning here,", type));
  if (!form->is_official)
    journal_.repair(fmt::format("the operator \"{}\" is not SweepWeave's, and is taken at face value", type));

  std::vector<Expr> operands;
  const bool compared_text = std::exchange(compares_text_, compares_text_ || form->shape == Shape::equals);
  for (const Json& item : listed) {
    if (auto operand = element(item, depth + static_cast<int>(listed.size())))
      operands.push_back(std::move(*operand));
  }
  compares_text_ = compared_text;

  std::size_t wanted = form->operands > 0 ? form->operands : std::max<std::size_t>(operands.size(), 1);
  if (form->shape == Shape::choice) wanted = std::max<std::size_t>(wanted, 2) | 1;
  if (operands.size() != wanted) {
    const std::string misfit =
        fmt::format("\"{}\" with {} operand{}", type, operands.size(), operands.size() == 1 ? "" : "s");
    if (form->kind == Kind::blend || form->shape == Shape::nudge || form->shape == Shape::desideratum)
      return dropped(misfit);
    const bool is_logic = form->kind >= Kind::logical_or && form->kind <= Kind::logical_not;
    journal_.repair(fmt::format("{} is {} to {}", misfit,
                                operands.size() > wanted ? "cut"
                                : is_logic               ? "padded with true"
                                                         : "padded with 0",
                                wanted));
    operands.resize(wanted, Expr::of_number(is_logic ? 1 : 0));
  }

  const auto applied = [&operands](Kind kind) { return Expr{.kind = kind, .args = std::move(operands)}; };
  switch (form->shape) {
    case Shape::plain: return applied(form->kind);
    case Shape::chain: return chained(form->kind, std::move(operands));
    case Shape::mean:
      return call(Kind::divide, chained(Kind::add, std::move(operands)),
                  Expr::of_number(static_cast<float>(wanted)));
    case Shape::nudge:
      return nudge_ == Nudge::additive ? within(applied(Kind::add), 1)
                                       : within(applied(Kind::nudge), bounded_limit);
    case Shape::desideratum:
      journal_.warn_of_player("Desideratum");
      return within(
          call(Kind::subtract, Expr::of_number(bounded_limit), call(Kind::abs, applied(Kind::subtract))),
          bounded_limit);
    case Shape::distance: return call(Kind::abs, applied(Kind::subtract));
    case Shape::comparator: return applied(comparison(json));
    case Shape::equals: return all_equal(std::move(operands));
    case Shape::choice: journal_.warn_of_player("If Then"); return first_that_holds(std::move(operands));
    case Shape::logic: break;
  }
  const std::string subtype = id_text(member(json, "operator_subtype")), key = type_key(subtype);
  if (key == "not") return call(Kind::logical_not, std::move(operands[0]));
  if (key != "and" && key != "or")
    return dropped(fmt::format("the unknown Boolean Comparator \"{}\"", subtype));
  return chained(key == "and" ? Kind::logical_and : Kind::logical_or, std::move(operands));
}

std::optional<Expr> Scripts::element(const Json& json, int depth) {
  if (depth > max_script_depth)
    journal_.fail(
        fmt::format("a script is over the limit of {} operands along one branch", max_script_depth));
  if (json.is_number()) {
    journal_.repair("a bare number is read as a constant");
    return constant(json.get<double>());
  }
  if (const std::optional<bool> truth = truth_of(json)) {
    if (json.is_string()) journal_.repair("\"true\" or \"false\" in quotes is taken at face value");
    return Expr::of_number(*truth ? 1 : 0);
  }
  if (json.contains("operator_type")) return operation(json, id_text(member(json, "operator_type")), depth);
  if (json.contains("pointer_type")) return pointer(json, id_text(member(json, "pointer_type")));
  return dropped(fmt::format("a bare {} in a script", json.type_name()));
}

Expr Scripts::read(const Json& owner, const char* key, float if_absent) {
  const Json& script = member(owner, key);
  if (script.is_null()) {
    journal_.repair(fmt::format("a missing {} is {}", key, if_absent == 0 ? "0" : "true"));
    return Expr::of_number(if_absent);
  }
  std::optional<Expr> tree = element(script, 0);
  if (!tree)
    journal_.repair(
        fmt::format("nothing is left of \"{}\", so it is {}", key, if_absent == 0 ? "0" : "false"));
  return std::move(tree).value_or(Expr());
}

std::optional<std::pair<int, Expr>> Scripts::read_effect(const Json& effect) {
  const std::string type = id_text(member(effect, "effect_type"));
  const Json& target = member(effect, "Set");
  if (type != "Bounded Number Effect" && type != "Spool Effect")
    journal_.repair(
        fmt::format("the effect type \"{}\" is not SweepWeave's, and is read as an assignment", type));
  if (member(effect, "to").is_null()) return dropped("an effect without \"to\"");

  if (target.is_string() || target.contains("spool")) {
    const std::string spool = id_text(target.is_string() ? target : member(target, "spool"));
    const std::optional<int> slot = pointers_.spool_slot(spool);
    if (!slot) return dropped(fmt::format("an effect on \"{}\", which is no spool,", spool));
    Expr on = read(effect, "to", 0);
    const bool is_flag = (on.kind >= Kind::logical_or && on.kind <= Kind::not_equal) ||
                         on.kind == Kind::happened || on == Expr::of_number(0) || on == Expr::of_number(1);
    return std::pair(*slot, is_flag ? std::move(on) : call(Kind::not_equal, std::move(on), Expr()));
  }
  const std::optional<int> slot = pointers_.number_slot(target);
  if (!slot) return dropped("an effect whose \"Set\" names no number");
  if (const Json& coefficient = member(target, "coefficient"); !coefficient.is_null() && coefficient != 1)
    journal_.repair("the coefficient on an effect's target is ignored");
  return std::pair(*slot, read(effect, "to", 0));
}

}  // namespace oddsmith::io::sweepweave
